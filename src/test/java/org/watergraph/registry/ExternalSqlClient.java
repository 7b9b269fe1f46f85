package org.watergraph.registry;

import java.nio.file.Path;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.watergraph.registry.schema.Migrations;
import org.watergraph.registry.schema.SqlDialect;

/** Another program, writing to the registry in plain SQL. */
public final class ExternalSqlClient extends JdbcTemplate {
  ExternalSqlClient(String url, String user, String password) {
    super(new DriverManagerDataSource(url, user, password));
  }

  public static ExternalSqlClient forDirectory(Path dataDirectory) {
    return new ExternalSqlClient(
        "jdbc:sqlite:" + dataDirectory.resolve("registry.db") + "?busy_timeout=30000", null, null);
  }

  /** Runs the output of {@code watergraph schema --sqlite-triggers}. */
  public void restoreSqliteTriggers() {
    Migrations migrations = Migrations.BUNDLED;
    update(
        migrations
            .getSchema(SqlDialect.SQLITE, migrations.getLatestVersion())
            .buildSqliteRepairSql());
  }

  public void addAsset(String id, String type, Object lng, Object lat) {
    update(
        "INSERT INTO ASSET_DETAIL (asset_id, asset_type, lng, lat) VALUES (?, ?, ?, ?)",
        id,
        type,
        lng,
        lat);
  }

  public void addPipe(String id, String from, String to) {
    update(
        "INSERT INTO ASSET_FEEDS (pipe_id, from_asset, to_asset) VALUES (?, ?, ?)", id, from, to);
  }

  public void updateAsset(String id, String assignments) {
    update("UPDATE ASSET_DETAIL SET " + assignments + " WHERE asset_id = ?", id);
  }

  public void updatePipe(String id, String assignments) {
    update("UPDATE ASSET_FEEDS SET " + assignments + " WHERE pipe_id = ?", id);
  }

  public int countRows(String table) {
    return queryForObject("SELECT COUNT(*) FROM " + table, Integer.class);
  }
}

package org.watergraph.registry.schema;

import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.sqlite.SQLiteOpenMode;
import org.watergraph.common.InvalidRequestException;

/** The differences between the two databases. All other SQL is common to both. */
public enum SqlDialect {
  SQLITE {
    @Override
    Map<String, String> getDriverProperties() {
      return Map.of(
          // The driver already locks each connection, and SQLite's own lock adds a third to a scan.
          "open_mode",
          ""
              + (SQLiteOpenMode.READWRITE.flag
                  | SQLiteOpenMode.CREATE.flag
                  | SQLiteOpenMode.NOMUTEX.flag),
          "synchronous",
          "FULL",
          "busy_timeout",
          "60000",
          "journal_size_limit",
          "4194304",
          "jdbc.get_generated_keys",
          "false");
    }

    // The driver's getString allocates a direct buffer per value, which slows a scan by 25%.
    @Override
    public @Nullable String readText(ResultSet row, int column) throws SQLException {
      byte[] utf8 = row.getBytes(column);
      return utf8 == null ? null : new String(utf8, StandardCharsets.UTF_8);
    }

    @Override
    public String buildLimitClause(int maxRows) {
      return " LIMIT " + maxRows;
    }

    @Override
    public void lockForImport(JdbcTemplate jdbc) {
      RegistryState.lockRow(jdbc);
    }

    @Override
    public void ensureRepeatableRead(JdbcTemplate jdbc, List<RecordTable> tables) {
      // A transaction already sees the file as it was at its first read.
    }
  },

  DB2 {
    @Override
    Map<String, String> getDriverProperties() {
      return Map.of(
          "retrieveMessagesFromServerOnGetMessage",
          "true",
          // The default is the pool's connection timeout, too short to activate an idle database.
          "loginTimeout",
          "60",
          // Without it, a host that fails in mid-query blocks replication until TCP times out.
          "blockingReadConnectionTimeout",
          "300");
    }

    @Override
    public String buildLimitClause(int maxRows) {
      return " FETCH FIRST " + maxRows + " ROWS ONLY";
    }

    @Override
    public void lockForImport(JdbcTemplate jdbc) {
      jdbc.execute("LOCK TABLE IMPORT_LOCK IN EXCLUSIVE MODE");
    }

    @Override
    public void ensureRepeatableRead(JdbcTemplate jdbc, List<RecordTable> tables) {
      for (RecordTable table : tables) {
        jdbc.execute("LOCK TABLE " + table + " IN SHARE MODE");
      }
    }
  };

  /** Derby, which stands in for Db2 in tests, uses the Db2 dialect. */
  static SqlDialect fromUrl(String url) {
    if (url.startsWith(SQLITE.getUrlPrefix())) {
      return SQLITE;
    }
    if (url.startsWith(DB2.getUrlPrefix()) || url.startsWith("jdbc:derby:")) {
      return DB2;
    }
    throw InvalidRequestException.forBadInput(
        "SPRING_DATASOURCE_URL must start with jdbc:db2: or jdbc:sqlite:");
  }

  public String getUrlPrefix() {
    return "jdbc:" + name().toLowerCase(Locale.ROOT) + ":";
  }

  public @Nullable String readText(ResultSet row, int column) throws SQLException {
    return row.getString(column);
  }

  abstract Map<String, String> getDriverProperties();

  /** Returns the clause that limits a query to {@code maxRows}. */
  public abstract String buildLimitClause(int maxRows);

  /** Blocks other imports until the transaction ends. */
  public abstract void lockForImport(JdbcTemplate jdbc);

  /** Makes reads of {@code tables} repeatable until the transaction ends. */
  public abstract void ensureRepeatableRead(JdbcTemplate jdbc, List<RecordTable> tables);
}

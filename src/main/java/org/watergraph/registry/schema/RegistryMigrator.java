package org.watergraph.registry.schema;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.util.DriverDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.watergraph.common.InvalidRequestException;

/**
 * Reads the registry's schema version, and upgrades it. The version is in {@code REGISTRY_STATE},
 * so that an administrator can run the scripts without Flyway.
 */
public final class RegistryMigrator {
  private final RegistrySettings settings;
  private final Migrations migrations;

  /** Unpooled: Db2 may take longer to activate a database than the pool's connection timeout. */
  private final DataSource dataSource;

  public RegistryMigrator(RegistrySettings settings, Migrations migrations) {
    this.settings = settings;
    this.migrations = migrations;
    HikariConfig pool = settings.pool();
    this.dataSource =
        new DriverDataSource(
            pool.getJdbcUrl(),
            null,
            pool.getDataSourceProperties(),
            pool.getUsername(),
            pool.getPassword());
  }

  /** Opens an unpooled connection. Db2 keeps the database active until it is closed. */
  public Connection openConnection() throws SQLException {
    return dataSource.getConnection();
  }

  /** Returns the schema as it is, which may be older than the latest. */
  public RegistrySchema readSchema() {
    int version = readSupportedVersion();
    if (version == 0) {
      throw settings.owned()
          ? createConflict("The registry has no tables yet. `serve` and `import` create them.")
          : createNotOwnedException(version);
    }
    return migrations.getSchema(settings.getDialect(), version);
  }

  /** Creates or upgrades the schema in one transaction, if it is not the latest, and returns it. */
  public RegistrySchema migrateSchema() {
    int version = readSupportedVersion();
    if (version < migrations.getLatestVersion()) {
      if (!settings.owned()) {
        throw createNotOwnedException(version);
      }
      switch (settings.getDialect()) {
        case SQLITE -> upgradeSqlite(version);
        case DB2 ->
            new FlywayRunner(migrations.getPendingScripts(SqlDialect.DB2, version))
                .runScripts(dataSource, settings.pool().getSchema());
      }
    }
    return migrations.getSchema(settings.getDialect(), migrations.getLatestVersion());
  }

  /** Returns the stored version, or 0 if the registry has no tables. */
  public static int readVersion(DataSource dataSource) {
    try {
      return JdbcClient.create(dataSource)
          .sql("SELECT schema_version FROM REGISTRY_STATE")
          .query((row, rowIndex) -> row.getInt(1))
          .optional()
          .orElse(0);
    } catch (DataAccessException e) {
      if (SqlErrors.isMissingTable(e)) {
        return 0;
      }
      throw e;
    }
  }

  private int readSupportedVersion() {
    try (Connection connection = dataSource.getConnection()) {
      if (settings.pool().getSchema() != null) {
        connection.setSchema(settings.pool().getSchema());
      }
      int version = readVersion(new SingleConnectionDataSource(connection, true));
      if (version > migrations.getLatestVersion()) {
        throw createConflict(
            "Registry schema_version is %d; this release supports up to %d. Use a newer release."
                .formatted(version, migrations.getLatestVersion()));
      }
      return version;
    } catch (SQLException | DataAccessException e) {
      throw SqlErrors.translateException(e);
    }
  }

  /** Bypasses Flyway, which has no lock on SQLite and adds most of a second to an import. */
  private void upgradeSqlite(int fromVersion) {
    try (Connection connection = dataSource.getConnection();
        Statement statement = connection.createStatement()) {
      if (fromVersion == 0) {
        statement.execute("PRAGMA page_size = 16384");
        statement.execute("PRAGMA journal_mode = WAL");
      }
      statement.executeUpdate(
          "BEGIN IMMEDIATE;\n%s\nCOMMIT;"
              .formatted(migrations.getUpgradeSql(SqlDialect.SQLITE, fromVersion)));
    } catch (SQLException e) {
      throw SqlErrors.translateException(e);
    }
  }

  private InvalidRequestException createNotOwnedException(int version) {
    return createConflict(
        version == 0
            ? "The database at SPRING_DATASOURCE_URL lacks WaterGraph's tables. Give its administrator the output of `watergraph schema`, or let WaterGraph create them with WATERGRAPH_REGISTRY_OWNED=true."
            : "Registry schema_version is %1$d; this release requires %2$d. Give its administrator the output of `watergraph schema --from-version %1$d`, or let WaterGraph upgrade it with WATERGRAPH_REGISTRY_OWNED=true."
                .formatted(version, migrations.getLatestVersion()));
  }

  private static InvalidRequestException createConflict(String message) {
    return new InvalidRequestException(InvalidRequestException.Kind.CONFLICT, message);
  }
}

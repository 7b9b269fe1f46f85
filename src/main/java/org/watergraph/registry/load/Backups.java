package org.watergraph.registry.load;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.sqlite.SQLiteConfig;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.common.ServiceUnavailableException;
import org.watergraph.registry.jdbc.RegistryDatabase;
import org.watergraph.registry.schema.Migrations;
import org.watergraph.registry.schema.RecordTable;
import org.watergraph.registry.schema.RegistryMigrator;
import org.watergraph.registry.schema.RegistrySettings;
import org.watergraph.registry.schema.RegistryState;
import org.watergraph.registry.schema.SqlDialect;
import org.watergraph.registry.schema.SqlErrors;

/** Copies of a registry. Each is one SQLite file, whichever database it came from. */
public final class Backups {
  private static final DateTimeFormatter TIMESTAMP =
      DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss.SSS'Z'").withZone(ZoneOffset.UTC);

  private final RegistrySettings settings;
  private final Migrations migrations;

  public Backups(RegistrySettings settings, Migrations migrations) {
    this.settings = settings;
    this.migrations = migrations;
  }

  /** Copies the committed rows. The transaction of {@code registry} must lock out other writers. */
  Path createBackup(JdbcTemplate registry) {
    Path directory = settings.getBackupDirectory().toAbsolutePath();
    try {
      Path partial = createPartialFile();
      try {
        switch (settings.getDialect()) {
          case SQLITE -> copyDatabase(partial);
          case DB2 -> copyTables(registry, partial);
        }
        return Files.move(
            partial, directory.resolve("registry-" + TIMESTAMP.format(Instant.now()) + ".db"));
      } finally {
        Files.deleteIfExists(partial);
      }
    } catch (IOException | SQLException | DataAccessException e) {
      throw new ServiceUnavailableException(
          "The registry is unchanged, because its backup could not be written in %s: %s"
              .formatted(directory, e instanceof IOException ? e : SqlErrors.getDatabaseMessage(e)),
          e);
    }
  }

  /**
   * Passes {@code reader} the backup {@code file} at the latest schema version. The file is never
   * written: an older one is migrated in a temporary copy.
   */
  <T> T readBackup(Path file, Function<JdbcTemplate, T> reader) {
    if (!Files.isRegularFile(file)) {
      throw InvalidRequestException.forBadInput("There is no backup file " + file);
    }
    SQLiteConfig config = new SQLiteConfig();
    config.setReadOnly(true);
    try (Connection connection = config.createConnection(toUrl(file))) {
      JdbcTemplate backup = RegistryDatabase.createTemplate(connection);
      if (readBackupVersion(file, backup) < migrations.getLatestVersion()) {
        return readMigratedCopy(backup, reader);
      }
      connection.setAutoCommit(false);
      return reader.apply(backup);
    } catch (SQLException | DataAccessException e) {
      throw InvalidRequestException.forBadInput(
          "Cannot read the backup " + file + ": " + SqlErrors.getDatabaseMessage(e));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private int readBackupVersion(Path file, JdbcTemplate backup) {
    try {
      RegistryState.readState(backup);
    } catch (DataAccessException e) {
      throw InvalidRequestException.forBadInput(
          file + " is not a backup of a registry: " + SqlErrors.getDatabaseMessage(e));
    }
    int version = RegistryMigrator.readVersion(Objects.requireNonNull(backup.getDataSource()));
    if (version > migrations.getLatestVersion()) {
      throw InvalidRequestException.forBadInput(
          "The schema_version of %s is %d; this release supports up to %d. Use a newer release."
              .formatted(file, version, migrations.getLatestVersion()));
    }
    return version;
  }

  private <T> T readMigratedCopy(JdbcTemplate backup, Function<JdbcTemplate, T> reader)
      throws IOException {
    Path copy = createPartialFile();
    try {
      backup.update("VACUUM INTO ?", copy.toString());
      migrateFile(copy);
      return readBackup(copy, reader);
    } finally {
      Files.deleteIfExists(copy);
    }
  }

  /** The file is readable by its owner only, and its suffix marks it as incomplete. */
  private Path createPartialFile() throws IOException {
    Path directory = Files.createDirectories(settings.getBackupDirectory().toAbsolutePath());
    return Files.createTempFile(directory, "registry", ".partial");
  }

  private void migrateFile(Path file) {
    RegistrySettings fileSettings =
        new RegistrySettings(RegistrySettings.createPoolConfig(toUrl(file)), true, false);
    new RegistryMigrator(fileSettings, migrations).migrateSchema();
  }

  /** VACUUM cannot run in a transaction, so it has a connection of its own. */
  private void copyDatabase(Path file) throws SQLException {
    try (Connection connection = DriverManager.getConnection(settings.pool().getJdbcUrl())) {
      RegistryDatabase.createTemplate(connection).update("VACUUM INTO ?", file.toString());
    }
  }

  private void copyTables(JdbcTemplate registry, Path file) throws SQLException {
    migrateFile(file);
    try (Connection connection = DriverManager.getConnection(toUrl(file))) {
      JdbcTemplate backup = RegistryDatabase.createTemplate(connection);
      backup.execute("PRAGMA journal_mode = DELETE");
      connection.setAutoCommit(false);
      for (RecordTable table : RecordTable.values()) {
        Set<String> customColumns = TableCopy.readColumnTypes(registry, table.name()).keySet();
        customColumns.removeAll(TableCopy.readColumnTypes(backup, table.name()).keySet());
        for (String column : customColumns) {
          backup.execute("ALTER TABLE " + table + " ADD COLUMN " + TableCopy.quoteName(column));
        }
      }
      new SqliteLoader().copyFrom(backup, registry);
      RegistryState.beginGeneration(backup, RegistryState.readState(registry).provenance());
      connection.commit();
    }
  }

  private static String toUrl(Path file) {
    return SqlDialect.SQLITE.getUrlPrefix() + file.toAbsolutePath().toUri();
  }
}

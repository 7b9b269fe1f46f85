package org.watergraph.cli;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.registry.schema.Migrations;
import org.watergraph.registry.schema.SqlDialect;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "schema",
    description = "Prints the SQL that creates or upgrades a registry in Db2.")
final class SchemaCommand implements Runnable {
  /** Every command accepts {@code --data}, so that a script can always pass it. */
  @Mixin private final DataOption data = new DataOption();

  @Option(
      names = "--from-version",
      paramLabel = "N",
      description = "The registry's schema_version. Prints only the migrations after it.")
  private @Nullable Integer fromVersion;

  @Option(
      names = "--sqlite-triggers",
      description =
          "Prints instead the SQL that restores a SQLite registry's triggers and indexes.")
  private boolean sqliteTriggers;

  @Override
  public void run() {
    data.checkUrlConflict();
    Migrations migrations = Migrations.BUNDLED;
    int latestVersion = migrations.getLatestVersion();
    if (fromVersion != null && (fromVersion < 1 || fromVersion > latestVersion)) {
      throw InvalidRequestException.forBadInput(
          "--from-version must be from 1 to %d, not %d".formatted(latestVersion, fromVersion));
    }
    System.out.print(
        sqliteTriggers
            ? migrations
                .getSchema(
                    SqlDialect.SQLITE, Objects.requireNonNullElse(fromVersion, latestVersion))
                .buildSqliteRepairSql()
            : migrations.getUpgradeSql(SqlDialect.DB2, Objects.requireNonNullElse(fromVersion, 0)));
  }
}

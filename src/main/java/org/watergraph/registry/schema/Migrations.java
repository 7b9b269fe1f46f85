package org.watergraph.registry.schema;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.core.io.ClassPathResource;

/**
 * The SQL scripts that create and upgrade a registry. They are the only description of each schema
 * version: {@link RegistrySchema} is derived from them.
 */
public record Migrations(Map<SqlDialect, List<Script>> scriptsByDialect) {

  /** The files in {@code db/}, in execution order. Never edit a released one. */
  public static final Migrations BUNDLED =
      new Migrations(
          Map.of(
              SqlDialect.SQLITE,
              readScripts(
                  "db/sqlite/", "V1__registry.sql", "V2__hydraulics.sql", "V3__customers.sql"),
              SqlDialect.DB2,
              readScripts(
                  "db/db2/",
                  "V1__registry.sql",
                  "V1_1__triggers.sql",
                  "V2__hydraulics.sql",
                  "V3__customers.sql")));

  /** One file. {@code fileName} starts with its schema version, as in {@code V2__name.sql}. */
  public record Script(String fileName, String sql) {
    public int getVersion() {
      return Integer.parseInt(fileName.substring(1, fileName.indexOf('_')));
    }

    /** Returns the SQL, with the statement that records the version. V1 inserts its own. */
    String toVersionedSql() {
      return getVersion() == 1
          ? sql
          : sql + "\nUPDATE REGISTRY_STATE SET schema_version = " + getVersion() + ";\n";
    }
  }

  public int getLatestVersion() {
    return getScripts(SqlDialect.SQLITE).getLast().getVersion();
  }

  /** Returns the SQL that upgrades {@code fromVersion}, or creates a registry if it is 0. */
  public String getUpgradeSql(SqlDialect dialect, int fromVersion) {
    return getPendingScripts(dialect, fromVersion).stream()
        .map(Script::toVersionedSql)
        .collect(Collectors.joining("\n"));
  }

  public RegistrySchema getSchema(SqlDialect dialect, int version) {
    return new RegistrySchema(getScripts(dialect), version);
  }

  List<Script> getPendingScripts(SqlDialect dialect, int fromVersion) {
    return getScripts(dialect).stream()
        .filter(script -> script.getVersion() > fromVersion)
        .toList();
  }

  private List<Script> getScripts(SqlDialect dialect) {
    return Objects.requireNonNull(scriptsByDialect.get(dialect));
  }

  private static List<Script> readScripts(String directory, String... fileNames) {
    return Stream.of(fileNames).map(name -> new Script(name, readText(directory + name))).toList();
  }

  private static String readText(String path) {
    try {
      return new ClassPathResource(path).getContentAsString(StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

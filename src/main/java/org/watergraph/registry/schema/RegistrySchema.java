package org.watergraph.registry.schema;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The columns, triggers and indexes of one schema version, parsed from the migration scripts.
 *
 * <p>It recognizes upper-case {@code CREATE TABLE} with one column on each line, {@code ALTER TABLE
 * ... ADD COLUMN}, and {@code CREATE} or {@code DROP} of a trigger or an index. A column is never
 * dropped or renamed.
 */
public final class RegistrySchema {
  private static final Pattern NEW_COLUMNS =
      Pattern.compile("(?m)^(?:CREATE TABLE (\\w+) \\(|ALTER TABLE (\\w+) ADD COLUMN)([^;]*);");
  private static final Pattern COLUMN =
      Pattern.compile("(?m)^\\s*([a-z]\\w*) +(\\w+(?:\\([\\w, ]+\\))?)");

  /** A SQLite trigger has a body with semicolons, between BEGIN and END. */
  private static final Pattern TRIGGER_OR_INDEX =
      Pattern.compile(
          "(?ms)^(CREATE|DROP) (?:UNIQUE )?(TRIGGER|INDEX) (?:IF EXISTS )?(\\w+)"
              + "(?:[^;]*?\\sON (\\w+))?(?:[^;]*\\sBEGIN\\s.*?\\sEND|[^;]*);");

  private final int version;
  private final boolean isLatest;
  private final Map<String, List<Column>> columnsByTable = new HashMap<>();
  private final Map<String, Definition> definitionsByName = new LinkedHashMap<>();

  /** A trigger or an index. {@code sql} creates it, and has no final semicolon. */
  public record Definition(boolean isTrigger, String name, String table, String sql) {}

  private record Column(String name, String sqlType, int firstVersion) {}

  RegistrySchema(List<Migrations.Script> scripts, int version) {
    this.version = version;
    this.isLatest = version == scripts.getLast().getVersion();
    for (Migrations.Script script : scripts) {
      String sql = script.sql().replaceAll("(?m)^\\s*--.*$", "");
      NEW_COLUMNS.matcher(sql).results().forEach(match -> addColumns(match, script.getVersion()));
      if (script.getVersion() <= version) {
        TRIGGER_OR_INDEX.matcher(sql).results().forEach(this::applyDefinition);
      }
    }
  }

  public int getVersion() {
    return version;
  }

  boolean isLatest() {
    return isLatest;
  }

  /**
   * Returns the columns of {@code table}, in order of creation; none if a later version adds it.
   */
  public List<String> getColumnNames(RecordTable table) {
    return getColumnNames(table, version);
  }

  /** Returns the columns that {@code table} has in {@code schemaVersion}. */
  public List<String> getColumnNames(RecordTable table, int schemaVersion) {
    return streamColumns(table)
        .filter(column -> column.firstVersion <= schemaVersion)
        .map(Column::name)
        .toList();
  }

  /** Returns the record tables that exist in this version. */
  public List<RecordTable> getTables() {
    return Stream.of(RecordTable.values())
        .filter(table -> !getColumnNames(table).isEmpty())
        .toList();
  }

  /**
   * Returns a FROM clause item with every column of the latest version. A column that a later
   * version adds is null, and a table that it adds is empty.
   */
  public String buildTableExpression(RecordTable table) {
    if (isLatest) {
      return table.name();
    }
    String selectList =
        streamColumns(table)
            .map(
                column ->
                    column.firstVersion <= version
                        ? column.name
                        : "CAST(NULL AS %s) AS %s".formatted(column.sqlType, column.name))
            .collect(joining(", "));
    String source = getColumnNames(table).isEmpty() ? "REGISTRY_STATE WHERE 1 = 0" : table.name();
    return "(SELECT %s FROM %s) AS %s".formatted(selectList, source, table);
  }

  public List<Definition> getTriggers() {
    return definitionsByName.values().stream().filter(Definition::isTrigger).toList();
  }

  /** Returns the SQLite statements that restore the triggers and indexes after a table rebuild. */
  public String buildSqliteRepairSql() {
    return definitionsByName.values().stream()
        .map(
            definition ->
                definition.isTrigger
                    ? "DROP TRIGGER IF EXISTS " + definition.name + ";\n" + definition.sql
                    : definition.sql.replace("INDEX ", "INDEX IF NOT EXISTS "))
        .collect(joining(";\n", "BEGIN IMMEDIATE;\n", ";\nCOMMIT;\n"));
  }

  private Stream<Column> streamColumns(RecordTable table) {
    return columnsByTable.getOrDefault(table.name(), List.of()).stream();
  }

  private void addColumns(MatchResult statement, int firstVersion) {
    String table = statement.group(1) != null ? statement.group(1) : statement.group(2);
    List<Column> columns = columnsByTable.computeIfAbsent(table, name -> new ArrayList<>());
    COLUMN
        .matcher(statement.group(3))
        .results()
        .forEach(column -> columns.add(new Column(column.group(1), column.group(2), firstVersion)));
  }

  private void applyDefinition(MatchResult statement) {
    String name = statement.group(3);
    if (statement.group(1).equals("DROP")) {
      definitionsByName.remove(name);
    } else {
      String sql = statement.group().substring(0, statement.group().length() - 1);
      definitionsByName.put(
          name,
          new Definition(statement.group(2).equals("TRIGGER"), name, statement.group(4), sql));
    }
  }
}

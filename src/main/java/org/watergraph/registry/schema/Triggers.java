package org.watergraph.registry.schema;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.jdbc.core.JdbcTemplate;

/** The triggers that fill the change logs, as the database's catalog lists them. */
public final class Triggers {
  // Each query selects a trigger's name, its table, and a value that changes when it is recreated.
  // SQLite has no creation time, but counts every schema change.
  private static final String SQLITE_QUERY =
      """
      SELECT upper(name), upper(tbl_name), schema_version
      FROM sqlite_master, pragma_schema_version WHERE type = 'trigger'""";
  private static final String DB2_QUERY =
      """
      SELECT TRIGNAME, TABNAME, CREATE_TIME FROM SYSCAT.TRIGGERS
      WHERE TABSCHEMA = CURRENT SCHEMA AND VALID <> 'X'""";
  private static final String DERBY_QUERY =
      """
      SELECT g.TRIGGERNAME, t.TABLENAME, g.TRIGGERID
      FROM SYS.SYSTRIGGERS g, SYS.SYSTABLES t, SYS.SYSSCHEMAS s
      WHERE g.TABLEID = t.TABLEID AND t.SCHEMAID = s.SCHEMAID AND s.SCHEMANAME = CURRENT SCHEMA""";

  private final String catalogQuery;
  private final String repairCommand;
  private final List<String> expectedTriggers;

  public Triggers(RegistrySettings settings, RegistrySchema schema) {
    boolean sqlite = settings.getDialect() == SqlDialect.SQLITE;
    boolean derby = settings.pool().getJdbcUrl().startsWith("jdbc:derby:");
    catalogQuery = sqlite ? SQLITE_QUERY : derby ? DERBY_QUERY : DB2_QUERY;
    repairCommand =
        sqlite
            ? "watergraph schema --sqlite-triggers"
                + (schema.isLatest() ? "" : " --from-version " + schema.getVersion())
            : "watergraph schema";
    expectedTriggers =
        schema.getTriggers().stream()
            .map(trigger -> formatTrigger(trigger.name(), trigger.table()))
            .toList();
  }

  /** Changes whenever a trigger is dropped or recreated, so whenever the logs may have a gap. */
  public int readFingerprint(JdbcTemplate jdbc) {
    return readCatalog(jdbc).toString().hashCode();
  }

  public void requireAll(JdbcTemplate jdbc) {
    Map<String, String> catalog = readCatalog(jdbc);
    List<String> missing =
        expectedTriggers.stream().filter(trigger -> !catalog.containsKey(trigger)).toList();
    if (!missing.isEmpty()) {
      throw new PermanentSqlException(
          "triggers are missing, so changes do not reach the graph: %s. `%s` prints their SQL."
              .formatted(String.join(", ", missing), repairCommand));
    }
  }

  private Map<String, String> readCatalog(JdbcTemplate jdbc) {
    Map<String, String> catalog = new TreeMap<>();
    jdbc.query(
        catalogQuery,
        row -> {
          catalog.put(formatTrigger(row.getString(1), row.getString(2)), row.getString(3));
        });
    catalog.keySet().retainAll(expectedTriggers);
    return catalog;
  }

  private static String formatTrigger(String name, String table) {
    return name + " on " + table;
  }
}

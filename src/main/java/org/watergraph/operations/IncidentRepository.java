package org.watergraph.operations;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.jdbc.core.SqlParameterValue;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.watergraph.incident.Action;
import org.watergraph.incident.Author;
import org.watergraph.incident.Incident;
import org.watergraph.incident.IncidentInterruptions;
import org.watergraph.incident.Interruption;
import org.watergraph.incident.LogEntry;
import org.watergraph.incident.OperationLog;
import org.watergraph.trace.Element;
import org.watergraph.trace.ElementId;

/** The SQL statements on incidents. An instance is valid for one transaction. */
public final class IncidentRepository {
  /**
   * All entries of every element that has field state, or that was operated since the earliest
   * entry of an unfinished incident. Older elements affect no current query and no open report.
   */
  private static final String LIVE_ENTRIES_SQL =
      """
      SELECT * FROM INCIDENT_LOG WHERE item_id IN (
        SELECT item_id FROM FIELD_STATE
        UNION ALL
        SELECT item_id FROM INCIDENT_LOG WHERE at_ms >= ?)
      """;

  private static final String LAST_OPERATIONS_SQL =
      """
      SELECT item_id, MAX(at_ms) FROM INCIDENT_LOG logged
      WHERE item_kind = 'ASSET' AND item_action IN ('CLOSE', 'OPEN') AND NOT EXISTS (
        SELECT 1 FROM INCIDENT_LOG correction
        WHERE correction.incident_id = logged.incident_id
          AND correction.voided_number = logged.entry_number)
      GROUP BY item_id
      """;

  /** Grouped, because SQLite answers a plain MIN by scanning the whole index on at_ms. */
  private static final String UNFINISHED_STARTS_SQL =
      """
      SELECT MIN(at_ms) FROM INCIDENT_LOG
      WHERE incident_id IN (SELECT incident_id FROM INCIDENT WHERE finished_ms IS NULL)
      GROUP BY incident_id
      """;

  private final JdbcClient jdbc;

  IncidentRepository(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  /** Returns a number that increases with every committed write. */
  public long getDataVersion() {
    return jdbc.sql("SELECT data_version FROM OPERATIONS_STATE").query(Long.class).single();
  }

  public long getNextIncidentId() {
    return jdbc.sql("SELECT COALESCE(MAX(incident_id), 0) + 1 FROM INCIDENT")
        .query(Long.class)
        .single();
  }

  public boolean hasIncidents() {
    return getNextIncidentId() > 1;
  }

  public IncidentArchive readArchive() {
    return IncidentArchive.readTables(jdbc, getDataVersion());
  }

  public void replaceWithArchive(IncidentArchive archive) {
    archive.replaceTables(jdbc);
  }

  public Optional<Incident> findIncident(long id) {
    return queryIncidents("WHERE incident_id = ?", id).stream().findFirst();
  }

  /** Returns the incidents that are finished, or those that are not, newest first. */
  public List<Incident> findIncidents(boolean finished) {
    return queryIncidents("WHERE finished_ms IS " + (finished ? "NOT NULL" : "NULL"));
  }

  public void saveIncident(Incident incident) {
    Incident.Closure closure = incident.closure();
    jdbc.sql("DELETE FROM INCIDENT WHERE incident_id = ?").param(incident.id()).update();
    jdbc.sql("INSERT INTO INCIDENT VALUES (?, ?, ?)")
        .param(incident.id())
        .param(
            new SqlParameterValue(
                Types.BIGINT, closure == null ? null : closure.at().toEpochMilli()))
        .param(DocumentCodec.writeIncident(incident))
        .update();
  }

  /** Returns the complete log of an incident, in order of arrival. */
  public List<LogEntry> findLog(long incidentId) {
    return queryEntries(
        "SELECT * FROM INCIDENT_LOG WHERE incident_id = ? ORDER BY entry_number", incidentId);
  }

  public List<LogEntry> findEntries(ElementId element) {
    return queryEntries(
        "SELECT * FROM INCIDENT_LOG WHERE item_kind = ? AND item_id = ? ORDER BY data_version",
        element.kind().name(),
        element.id());
  }

  /** Returns, by asset id, when a crew last closed or opened it, ignoring voided entries. */
  public Map<String, Instant> findLastOperations() {
    Map<String, Instant> times = new HashMap<>();
    RowCallbackHandler handler =
        row -> times.put(row.getString(1), Instant.ofEpochMilli(row.getLong(2)));
    jdbc.sql(LAST_OPERATIONS_SQL).query(handler);
    return times;
  }

  /** Returns the part of the log that field state and unfinished incidents depend on. */
  public OperationLog findLiveLog() {
    long sinceMillis =
        jdbc.sql(UNFINISHED_STARTS_SQL).query(Long.class).list().stream()
            .mapToLong(millis -> Objects.requireNonNull(millis))
            .min()
            .orElse(Long.MAX_VALUE);
    return OperationLog.fromEntries(queryEntries(LIVE_ENTRIES_SQL, sinceMillis));
  }

  public void appendEntry(LogEntry entry) {
    ElementId element = entry.element();
    jdbc.sql("INSERT INTO INCIDENT_LOG VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")
        .params(
            entry.incidentId(),
            entry.number(),
            entry.sequence(),
            entry.at().toEpochMilli(),
            entry.author().name(),
            entry.author().selfDeclared() ? 1 : 0,
            element.kind().name(),
            element.id(),
            entry.action().name(),
            entry.normallyClosed() ? 1 : 0,
            entry.voidedNumber(),
            new SqlParameterValue(Types.VARCHAR, entry.note()),
            new SqlParameterValue(Types.VARCHAR, entry.key()))
        .update();
    List<String> key = List.of(element.kind().name(), element.id());
    jdbc.sql("DELETE FROM FIELD_STATE WHERE item_kind = ? AND item_id = ?").params(key).update();
    if (!OperationLog.fromEntries(findEntries(element)).getFieldState().lastEntries().isEmpty()) {
      jdbc.sql("INSERT INTO FIELD_STATE VALUES (?, ?)").params(key).update();
    }
  }

  /** Stores the final interruptions of an incident. */
  public void saveInterruptions(IncidentInterruptions report) {
    List<Interruption> interruptions = report.interruptions();
    if (!interruptions.isEmpty()) {
      jdbc.sql("INSERT INTO INCIDENT_REPORT VALUES (?, ?, ?, ?)")
          .params(
              report.id(),
              interruptions.stream()
                  .mapToLong(each -> each.off().toEpochMilli())
                  .min()
                  .orElseThrow(),
              interruptions.stream()
                  .mapToLong(each -> each.end().toEpochMilli())
                  .max()
                  .orElseThrow(),
              DocumentCodec.writeInterruptions(report))
          .update();
    }
  }

  public List<Interruption> findInterruptions(long incidentId) {
    return queryInterruptions("incident_id = ?", incidentId).stream()
        .flatMap(report -> report.interruptions().stream())
        .toList();
  }

  /** Returns the stored interruptions of the incidents that touch a period. */
  public List<IncidentInterruptions> findInterruptions(Instant from, Instant to) {
    return queryInterruptions(
        "end_ms >= ? AND start_ms <= ?", from.toEpochMilli(), to.toEpochMilli());
  }

  private List<IncidentInterruptions> queryInterruptions(String condition, Object... values) {
    return jdbc.sql("SELECT document FROM INCIDENT_REPORT WHERE " + condition)
        .params(values)
        .query((row, index) -> DocumentCodec.readInterruptions(row.getString(1)))
        .list();
  }

  private List<Incident> queryIncidents(String where, Object... values) {
    return jdbc.sql("SELECT document FROM INCIDENT " + where + " ORDER BY incident_id DESC")
        .params(values)
        .query((row, index) -> DocumentCodec.readIncident(row.getString(1)))
        .list();
  }

  private List<LogEntry> queryEntries(String sql, Object... values) {
    return jdbc.sql(sql).params(values).query((row, index) -> readEntry(row)).list();
  }

  private static LogEntry readEntry(ResultSet row) throws SQLException {
    return new LogEntry(
        row.getLong("data_version"),
        row.getLong("incident_id"),
        row.getInt("entry_number"),
        Instant.ofEpochMilli(row.getLong("at_ms")),
        new Author(row.getString("user_name"), row.getInt("self_declared") == 1),
        new ElementId(Element.Kind.valueOf(row.getString("item_kind")), row.getString("item_id")),
        Action.valueOf(row.getString("item_action")),
        row.getInt("normally_closed") == 1,
        row.getInt("voided_number"),
        row.getString("note"),
        row.getString("request_key"));
  }
}

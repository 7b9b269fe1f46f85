package org.watergraph.operations;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.support.JdbcUtils;
import org.watergraph.common.InvalidRequestException;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

/**
 * Every row of the operations database, for an export or a backup. It is stored as one JSON object,
 * so its component names must not change.
 *
 * @param tables for each table, its rows with their values in column order
 */
public record IncidentArchive(
    int schemaVersion, long dataVersion, Map<String, List<List<@Nullable Object>>> tables) {
  private static final List<String> TABLES =
      List.of("INCIDENT", "INCIDENT_LOG", "INCIDENT_REPORT", "FIELD_STATE");
  private static final JsonMapper JSON =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
                  .build())
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .build();

  /**
   * Throws {@link InvalidRequestException} unless {@code json} is a complete, supported archive.
   */
  public static IncidentArchive parseArchive(byte[] json) {
    try {
      IncidentArchive archive = JSON.readValue(json, IncidentArchive.class);
      if (archive.schemaVersion != OperationsDatabase.SCHEMA_VERSION) {
        throw InvalidRequestException.forBadInput(
            "The incidents file has schema_version %d; this release supports %d"
                .formatted(archive.schemaVersion, OperationsDatabase.SCHEMA_VERSION));
      }
      if (archive.tables == null || !archive.tables.keySet().equals(Set.copyOf(TABLES))) {
        throw InvalidRequestException.forBadInput(
            "The incidents file must have the tables " + TABLES);
      }
      return archive;
    } catch (JacksonException e) {
      throw InvalidRequestException.forBadInput(
          "The incidents file is damaged: " + e.getOriginalMessage());
    }
  }

  public int countIncidents() {
    return tables.getOrDefault("INCIDENT", List.of()).size();
  }

  public String toJson() {
    return JSON.writeValueAsString(this);
  }

  static IncidentArchive readTables(JdbcClient jdbc, long dataVersion) {
    Map<String, List<List<@Nullable Object>>> tables = new LinkedHashMap<>();
    for (String table : TABLES) {
      List<List<@Nullable Object>> rows = new ArrayList<>();
      RowCallbackHandler handler =
          row -> {
            List<@Nullable Object> values = new ArrayList<>();
            for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
              values.add(JdbcUtils.getResultSetValue(row, column));
            }
            rows.add(values);
          };
      jdbc.sql("SELECT * FROM " + table + " ORDER BY 1, 2").query(handler);
      tables.put(table, rows);
    }
    return new IncidentArchive(OperationsDatabase.SCHEMA_VERSION, dataVersion, tables);
  }

  void replaceTables(JdbcClient jdbc) {
    for (String table : TABLES) {
      jdbc.sql("DELETE FROM " + table).update();
      for (List<@Nullable Object> row : tables.getOrDefault(table, List.of())) {
        String markers = String.join(", ", Collections.nCopies(row.size(), "?"));
        jdbc.sql("INSERT INTO " + table + " VALUES (" + markers + ")")
            .params(row.toArray())
            .update();
      }
    }
    // New entries must sort after the archived ones, whose sequence is a data version.
    jdbc.sql(
            "UPDATE OPERATIONS_STATE SET data_version = data_version + " + Math.max(0, dataVersion))
        .update();
  }
}

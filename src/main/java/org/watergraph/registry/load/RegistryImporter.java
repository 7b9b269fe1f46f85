package org.watergraph.registry.load;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.util.DigestUtils;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.common.ServiceUnavailableException;
import org.watergraph.model.Provenance;
import org.watergraph.model.RecordStream;
import org.watergraph.registry.jdbc.RegistryDatabase;
import org.watergraph.registry.schema.RecordTable;
import org.watergraph.registry.schema.RegistryState;

/** Runs imports one at a time and atomically, and guards a user's data against overwriting. */
public final class RegistryImporter {
  /** More than the demo has in any table. */
  private static final int MAX_DIGEST_ROWS = 500;

  private final RegistryDatabase database;
  private final RegistryLoader loader;

  public RegistryImporter(RegistryDatabase database, RegistryLoader loader) {
    this.database = database;
    this.loader = loader;
  }

  public void replaceRecords(RecordStream records) {
    runWithImportLock(jdbc -> replaceRecords(jdbc, records));
  }

  public void importIfEmpty(RecordStream records) {
    runWithImportLock(
        jdbc -> {
          if (readContents(jdbc) == RegistryContents.DATA) {
            throw new InvalidRequestException(
                InvalidRequestException.Kind.CONFLICT,
                "The registry already holds a network. Add --replace or --merge.");
          }
          replaceRecords(jdbc, records);
        });
  }

  public void importDemoIfEmpty(RecordStream demo) {
    runWithImportLock(
        jdbc -> {
          if (readContents(jdbc) == RegistryContents.EMPTY) {
            replaceRecords(jdbc, demo);
            jdbc.update("UPDATE REGISTRY_STATE SET demo_digest = ?", computeDigest(jdbc));
          }
        });
  }

  public void mergeRecords(RecordStream records) {
    runWithImportLock(
        jdbc -> {
          Provenance before = RegistryState.readState(jdbc).provenance();
          Provenance after =
              isEmpty(jdbc) ? records.provenance() : mergeProvenance(before, records.provenance());
          database.ensureRepeatableRead(jdbc);
          if (!loader.mergeRecords(jdbc, database.getDialect(), records) || !after.equals(before)) {
            RegistryState.beginGeneration(jdbc, after);
          }
        });
  }

  public RegistryContents readContents(JdbcTemplate jdbc) {
    String demo = RegistryState.readState(jdbc).demoDigest();
    if (demo != null && demo.equals(computeDigest(jdbc))) {
      return RegistryContents.DEMO;
    }
    return isEmpty(jdbc) ? RegistryContents.EMPTY : RegistryContents.DATA;
  }

  private void replaceRecords(JdbcTemplate jdbc, RecordStream records) {
    loader.replaceRecords(jdbc, records, false);
    RegistryState.beginGeneration(jdbc, records.provenance());
  }

  void runWithImportLock(Consumer<JdbcTemplate> work) {
    database.runInTransaction(
        jdbc -> {
          database.getDialect().lockForImport(jdbc);
          database.requireSameVersion(jdbc);
          work.accept(jdbc);
        });
    try {
      loader.cleanUp();
    } catch (ServiceUnavailableException e) {
      LoggerFactory.getLogger(RegistryImporter.class)
          .warn(
              "The import committed; the next import will clear the staging tables. {}",
              e.getMessage());
    }
  }

  private static Provenance mergeProvenance(Provenance stored, Provenance incoming) {
    if (incoming.schematic() && !stored.schematic()) {
      throw new InvalidRequestException(
          InvalidRequestException.Kind.CONFLICT,
          "A schematic network cannot be merged into one that is on the map. Place it with --crs.");
    }
    return new Provenance(
        Collections.max(List.of(stored.direction(), incoming.direction())), stored.schematic());
  }

  private boolean isEmpty(JdbcTemplate jdbc) {
    return Stream.of(RecordTable.values())
        .allMatch(
            table ->
                jdbc.queryForList(
                        database.buildSelect(table, "1")
                            + database.getDialect().buildLimitClause(1))
                    .isEmpty());
  }

  /**
   * Returns a digest that changes with any edit to a network as small as the demo. A column added
   * after schema version 1 counts only where it has a value, so a migration changes no digest.
   */
  private String computeDigest(JdbcTemplate jdbc) {
    List<String> rows = new ArrayList<>();
    for (RecordTable table : database.getSchema().getTables()) {
      List<String> columns = database.getSchema().getColumnNames(table);
      int firstVersionColumnCount = database.getSchema().getColumnNames(table, 1).size();
      jdbc.query(
          table.buildSelect(String.join(", ", columns))
              + database.getDialect().buildLimitClause(MAX_DIGEST_ROWS),
          row -> {
            List<String> values = new ArrayList<>();
            for (int index = 0; index < columns.size(); index++) {
              String value = row.getString(index + 1);
              if (index < firstVersionColumnCount) {
                values.add(value);
              } else if (value != null) {
                values.add(columns.get(index) + "=" + value);
              }
            }
            rows.add(values.toString());
          });
    }
    Collections.sort(rows);
    return DigestUtils.md5DigestAsHex(rows.toString().getBytes(StandardCharsets.UTF_8));
  }
}

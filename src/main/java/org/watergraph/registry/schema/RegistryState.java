package org.watergraph.registry.schema;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.support.DataAccessUtils;
import org.springframework.jdbc.core.JdbcTemplate;
import org.watergraph.model.FlowDirectionSource;
import org.watergraph.model.Provenance;
import org.watergraph.replication.ReplicationPosition;

/**
 * The one row of {@code REGISTRY_STATE}, and the last batch in the log at the same moment.
 *
 * @param demoDigest of the records as the demo left them; null if the demo is not the last import
 */
public record RegistryState(
    ReplicationPosition position, Provenance provenance, @Nullable String demoDigest) {

  public static RegistryState readState(JdbcTemplate jdbc) {
    return DataAccessUtils.requiredSingleResult(
        jdbc.query(
            """
            SELECT registry_id, generation, (SELECT MAX(batch) FROM GRAPH_CHANGE),
                   direction, schematic, demo_digest
            FROM REGISTRY_STATE""",
            (row, rowNumber) ->
                new RegistryState(
                    new ReplicationPosition(row.getString(1), row.getLong(2), row.getLong(3)),
                    new Provenance(
                        FlowDirectionSource.valueOf(
                            row.getString(4).strip().toUpperCase(Locale.ROOT)),
                        row.getInt(5) != 0),
                    row.getString(6))));
  }

  /** Locks the row until the transaction ends. In SQLite that blocks every other writer. */
  public static void lockRow(JdbcTemplate jdbc) {
    jdbc.update("UPDATE REGISTRY_STATE SET generation = generation");
  }

  /**
   * Makes every replica reseed. The generation comes from the clock, so that a registry restored
   * from a backup never reuses one.
   */
  public static void beginGeneration(JdbcTemplate jdbc, Provenance provenance) {
    jdbc.update(
        "UPDATE REGISTRY_STATE SET generation = ?, direction = ?, schematic = ?, demo_digest = NULL",
        Math.max(readState(jdbc).position().generation() + 1, System.currentTimeMillis()),
        provenance.direction().getExternalName(),
        provenance.schematic() ? 1 : 0);
    jdbc.update("INSERT INTO GRAPH_CHANGE (kind, item_id) VALUES ('G', 'import')");
  }
}

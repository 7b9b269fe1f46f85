package org.watergraph.store.cassandra;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.watergraph.geo.BoundingBox;
import org.watergraph.graph.GraphSummary;
import org.watergraph.model.Provenance;
import org.watergraph.replication.GraphProjection;
import org.watergraph.replication.ReplicationPosition;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.json.JsonMapper;

/**
 * The state of the tables, stored as JSON under its component names. It is written before and after
 * every change, so a reader that finds it unchanged after reading, and {@linkplain #isStable
 * stable}, has read exactly one version.
 *
 * @param seed the timestamp at which the seed began, which identifies it
 * @param totals null until the seed is complete
 * @param target the highest version that a writer has started
 * @param stamp increases with each write of the state. It is the write timestamp of the rows that
 *     follow, so a later writer wins regardless of clock skew.
 * @param schemaVersion the version of the tables that were seeded; 1 if the JSON has none
 * @param expectedTotals what was exported for a bulk load, until an instance has counted the rows
 */
record GraphState(
    ReplicationPosition position,
    Provenance provenance,
    int precision,
    long seed,
    @Nullable Totals totals,
    long target,
    long stamp,
    Integer schemaVersion,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Totals expectedTotals) {

  private static final JsonMapper JSON =
      JsonMapper.builder().enable(MapperFeature.INFER_RECORD_GETTERS_FROM_COMPONENTS_ONLY).build();

  /** The graph's counts and extent. {@code supplies} counts sources and tanks. */
  record Totals(long assets, long pipes, long supplies, BoundingBox extent) {}

  GraphState {
    schemaVersion = Objects.requireNonNullElse(schemaVersion, 1);
  }

  static GraphState startSeed(
      GraphProjection projection, ClusterSettings settings, @Nullable GraphState previous) {
    long stamp = nextTimestamp(previous == null ? 0 : previous.stamp);
    ReplicationPosition position = projection.position();
    return new GraphState(
        position,
        projection.provenance(),
        settings.precision(),
        stamp,
        null,
        position.version(),
        stamp,
        settings.schemaVersion(),
        null);
  }

  static GraphState fromJson(String json) {
    return JSON.readValue(json, GraphState.class);
  }

  GraphState withExpectedTotals(Totals exported) {
    return new GraphState(
        position, provenance, precision, seed, totals, target, stamp, schemaVersion, exported);
  }

  GraphState startBatch(long version) {
    return new GraphState(
        position,
        provenance,
        precision,
        seed,
        totals,
        Math.max(target, version),
        nextTimestamp(stamp),
        schemaVersion,
        null);
  }

  GraphState finishWrite(ReplicationPosition reached, Totals newTotals) {
    return new GraphState(
        reached,
        provenance,
        precision,
        seed,
        newTotals,
        target,
        nextTimestamp(stamp),
        schemaVersion,
        null);
  }

  boolean isComplete() {
    return totals != null;
  }

  /** Returns false while changes are being written, and after their writer has crashed. */
  boolean isStable() {
    return target <= position.version();
  }

  Totals requireTotals() {
    return Objects.requireNonNull(totals);
  }

  GraphSummary toSummary() {
    Totals complete = requireTotals();
    Instant seededAt = Instant.EPOCH.plus(seed, ChronoUnit.MICROS);
    return new GraphSummary(
        complete.assets,
        complete.pipes,
        complete.extent,
        precision,
        provenance,
        position.version(),
        seededAt);
  }

  String toJson() {
    return JSON.writeValueAsString(this);
  }

  private static long nextTimestamp(long stamp) {
    return Math.max(stamp + 1, ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now()));
  }
}

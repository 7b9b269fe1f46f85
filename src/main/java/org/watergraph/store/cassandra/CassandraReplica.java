package org.watergraph.store.cassandra;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.replication.ChangeBatch;
import org.watergraph.replication.GraphProjection;
import org.watergraph.replication.Replica;
import org.watergraph.replication.ReplicationPosition;

/**
 * The cluster's copy of the graph, shared by all instances. The instance that acquires the lease
 * first performs a seed or applies a batch, and the others find it done.
 *
 * <p>An instance has no position until its first {@link #seedGraph}, because only the projection
 * identifies the registry that it may serve. That call adopts a graph that is already complete.
 */
final class CassandraReplica implements Replica {
  private static final Logger LOG = LoggerFactory.getLogger(CassandraReplica.class);

  private final ClusterConnection cluster;
  private final ClusterSettings settings;
  private final GraphStateRepository stateRepository;
  private final WriteLease lease;

  /** The id of the registry that this instance serves, once it has seeded or adopted a graph. */
  private volatile @Nullable String registryId;

  /** The last seed reported to the caller. A further seed request therefore needs a new seed. */
  private long knownSeed;

  private boolean hasCheckedState;

  CassandraReplica(
      ClusterConnection cluster, ClusterSettings settings, GraphStateRepository stateRepository) {
    this.cluster = cluster;
    this.settings = settings;
    this.stateRepository = stateRepository;
    this.lease = new WriteLease(stateRepository, settings.lease());
  }

  /** Returns {@code state} if this instance may serve that graph, otherwise null. */
  @Nullable GraphState filterServable(@Nullable GraphState state) {
    return state != null
            && state.isComplete()
            && state.schemaVersion() == settings.schemaVersion()
            && state.position().registry().equals(registryId)
        ? state
        : null;
  }

  @Override
  public @Nullable ReplicationPosition getPosition() {
    GraphState state = filterServable(stateRepository.readState());
    // Tombstones remain for gc_grace_seconds, unless a seed truncates them.
    if (state == null || cluster.hasTombstoneFailure()) {
      return null;
    }
    knownSeed = state.seed();
    return state.position();
  }

  @Override
  public void seedGraph(GraphProjection projection) {
    new KeyspaceSchema(cluster, settings).createStateTable();
    lease.runUnless(
        () -> tryAdoptGraph(projection.position()),
        () -> {
          if (!tryCompleteBulkLoad(projection.position())) {
            writeProjection(projection);
          }
        });
  }

  @Override
  public void applyChanges(ChangeBatch changes) {
    lease.runUnless(() -> isAlreadyApplied(changes.position()), () -> writeChanges(changes));
  }

  private void writeChanges(ChangeBatch changes) {
    GraphState before = Objects.requireNonNull(stateRepository.getLatestState());
    new ActiveReaderTracker(cluster).awaitActiveReaders();
    GraphState inProgress = before.startBatch(changes.position().version());
    lease.writeState(inProgress);
    try (BulkWriter writer = new BulkWriter(cluster, settings, lease, inProgress)) {
      GraphState.Totals totals =
          new ChangeBatchWriter(cluster, writer, before).writeChanges(changes);
      lease.writeState(inProgress.finishWrite(changes.position(), totals));
    }
  }

  /**
   * Also true for a batch read for an earlier seed, which could leave a gap after the current one.
   */
  private boolean isAlreadyApplied(ReplicationPosition position) {
    GraphState state = filterServable(stateRepository.readState());
    return state == null
        || state.seed() != knownSeed
        || state.position().version() >= position.version();
  }

  private boolean tryAdoptGraph(ReplicationPosition expected) {
    GraphState found = stateRepository.readState();
    boolean starting = registryId == null;
    if (!hasCheckedState && settings.reseed() && found != null && found.isComplete()) {
      knownSeed = found.seed();
    }
    hasCheckedState = true;
    if (found == null) {
      return false;
    }
    if (found.schemaVersion() > settings.schemaVersion()) {
      throw createVersionConflict(found);
    }
    ReplicationPosition position = found.position();
    if (!position.registry().equals(expected.registry())) {
      if (starting && settings.reseed()) {
        return false;
      }
      throw new InvalidRequestException(
          InvalidRequestException.Kind.CONFLICT,
          "The keyspace %s holds the graph of another registry. Start with RESEED=1 to replace it, or set SPRING_CASSANDRA_KEYSPACE_NAME to another keyspace"
              .formatted(settings.keyspace()));
    }
    // Precision is checked only at startup, or two differing instances would reseed alternately.
    boolean compatible =
        found.isComplete()
            && found.schemaVersion() == settings.schemaVersion()
            && found.seed() != knownSeed
            && (position.generation() == expected.generation()
                || position.version() > expected.version())
            && (!starting || found.precision() == settings.precision());
    if (compatible) {
      if (starting) {
        // The graph may be from a time when Search was off.
        createSearchIndex();
      }
      acceptState(found, "Found");
    }
    return compatible;
  }

  /** Marks a graph from dsbulk as complete, if the tables hold every row that was exported. */
  private boolean tryCompleteBulkLoad(ReplicationPosition head) {
    GraphState loaded = stateRepository.getLatestState();
    GraphState.Totals expected = loaded == null ? null : loaded.expectedTotals();
    if (loaded == null
        || expected == null
        || settings.reseed()
        || !loaded.position().isSameGeneration(head)
        || loaded.schemaVersion() != settings.schemaVersion()
        || loaded.precision() != settings.precision()) {
      return false;
    }
    CellCountAggregator aggregator = CellCountAggregator.scanTables(cluster, loaded.precision());
    GraphState.Totals actual = aggregator.getTotals();
    if (actual.assets() != expected.assets() || actual.pipes() != expected.pipes()) {
      LOG.warn(
          "The bulk load is incomplete: {} of {} assets and {} of {} pipes",
          actual.assets(),
          expected.assets(),
          actual.pipes(),
          expected.pipes());
      return false;
    }
    // The directory's load may have failed too.
    try (BulkWriter writer = new BulkWriter(cluster, settings, lease, loaded)) {
      aggregator.writeDirectory(writer);
      writer.flushBatches();
    }
    createSearchIndex();
    completeSeed(loaded, actual, "Found");
    return true;
  }

  InvalidRequestException createVersionConflict(GraphState state) {
    return new InvalidRequestException(
        InvalidRequestException.Kind.CONFLICT,
        "The keyspace %s has schema version %d; this release uses version %d. %s"
            .formatted(
                settings.keyspace(),
                state.schemaVersion(),
                settings.schemaVersion(),
                state.schemaVersion() > settings.schemaVersion()
                    ? "Use a newer release"
                    : "Start a server to upgrade it"));
  }

  private void writeProjection(GraphProjection projection) {
    LOG.info("Seeding the keyspace {} at precision {}", settings.keyspace(), settings.precision());
    GraphState seeding =
        GraphState.startSeed(projection, settings, stateRepository.getLatestState());
    lease.writeState(seeding);
    new KeyspaceSchema(cluster, settings).resetTables();
    createSearchIndex();
    GraphState.Totals totals;
    try (BulkWriter writer = new BulkWriter(cluster, settings, lease, seeding)) {
      totals = ProjectionWriter.writeProjection(projection, settings.precision(), writer);
      writer.flushBatches();
    }
    completeSeed(seeding, totals, "Seeded");
  }

  private void completeSeed(GraphState seeding, GraphState.Totals totals, String logVerb) {
    new ViewSynchronizer(cluster, settings.precision()).awaitAllViews();
    GraphState complete = seeding.finishWrite(seeding.position(), totals);
    lease.writeState(complete);
    acceptState(complete, logVerb);
  }

  private void createSearchIndex() {
    if (settings.dse()) {
      new DseGraph(cluster).createSearchIndex();
    }
  }

  private void acceptState(GraphState state, String logVerb) {
    cluster.clearTombstoneFailure();
    knownSeed = state.seed();
    registryId = state.position().registry();
    LOG.info(
        "{} {} assets and {} pipes in the keyspace {}",
        logVerb,
        state.requireTotals().assets(),
        state.requireTotals().pipes(),
        settings.keyspace());
  }
}

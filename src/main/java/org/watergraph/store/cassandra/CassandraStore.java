package org.watergraph.store.cassandra;

import com.datastax.oss.driver.api.core.CqlSession;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.Deadline;
import org.watergraph.common.ServiceUnavailableException;
import org.watergraph.graph.GraphSummary;
import org.watergraph.graph.GraphView;
import org.watergraph.replication.GraphProjection;
import org.watergraph.replication.Replica;

/**
 * Runs queries on the cluster with optimistic concurrency. Cassandra has no snapshots, so a query
 * is validated afterwards against the {@link GraphState}. A result is accepted only if nothing was
 * written meanwhile, and so describes exactly one version.
 */
public final class CassandraStore implements AutoCloseable {
  private static final int MAX_RETRIES = 3;

  /** How long a query waits for a change batch that is being written. */
  private static final Duration BATCH_WAIT_TIMEOUT = Duration.ofSeconds(3);

  private final ClusterSettings settings;
  private final ClusterConnection cluster;
  private final GraphStateRepository stateRepository;
  private final CassandraReplica replica;
  private final LongAdder rowsRead = new LongAdder();

  /** Connects lazily, and retries on each use until it succeeds. */
  public CassandraStore(Supplier<CqlSession> connector, ClusterSettings settings) {
    this.settings = settings;
    this.cluster = new ClusterConnection(connector, settings.keyspace());
    this.stateRepository = new GraphStateRepository(cluster);
    this.replica = new CassandraReplica(cluster, settings, stateRepository);
  }

  public ClusterSettings getSettings() {
    return settings;
  }

  public Replica getReplica() {
    return replica;
  }

  /** Returns the last seen summary, or null if this registry has no complete graph. Does no I/O. */
  public @Nullable GraphSummary findSummary() {
    GraphState state = replica.filterServable(stateRepository.getLatestState());
    return state == null ? null : state.toSummary();
  }

  /** Returns whether the last request to the cluster failed to get a response. */
  public boolean isUnavailable() {
    return cluster.isUnavailable();
  }

  /** Throws {@link ServiceUnavailableException} unless the cluster responds. */
  public void checkConnection() {
    stateRepository.readState();
  }

  /** Returns the total number of rows that queries have read. */
  public long getRowsRead() {
    return rowsRead.sum();
  }

  /** Runs {@code query} on the cluster, with no row budget. */
  public <T> T executeQuery(Function<GraphView, T> query) {
    return readConsistently(state -> tryQuery(query, state, ReadContext.UNLIMITED));
  }

  /**
   * Runs {@code query} on the cluster; uses {@code fallback} past the budget or on any conflict.
   */
  public <T> T executeWithinBudget(
      long rowBudget, Function<GraphView, T> query, Supplier<T> fallback) {
    Supplier<T> outcome;
    try {
      GraphState state = requireServable(stateRepository.getLatestState());
      outcome = tryQuery(query, state, rowBudget).orElse(fallback);
    } catch (ServiceUnavailableException e) {
      outcome = fallback;
    }
    return outcome.get();
  }

  /** Passes every row of one version to {@code reader}, which may be called again on a conflict. */
  public <T> T scanGraph(Function<GraphProjection, T> reader) {
    return readConsistently(
        state -> {
          T result = reader.apply(new ClusterScan(cluster, state, () -> state));
          return isUnchanged(state) ? Optional.of(() -> result) : Optional.empty();
        });
  }

  /** Opens a read-only scan of the tables, whichever registry they were seeded from. */
  public ClusterScan openScan() {
    GraphState state = stateRepository.readState();
    if (state == null || !state.isComplete()) {
      throw new ServiceUnavailableException(
          "The keyspace "
              + settings.keyspace()
              + " holds no whole graph: its seed has not run, or has not finished");
    }
    if (state.schemaVersion() != settings.schemaVersion()) {
      throw replica.createVersionConflict(state);
    }
    return new ClusterScan(cluster, state, stateRepository::readState);
  }

  @Override
  public void close() {
    cluster.close();
  }

  /** One attempt to read a version. */
  private interface ReadAttempt<T> {
    /** Returns a supplier of the result or its exception; empty if the graph changed meanwhile. */
    Optional<Supplier<T>> tryRead(GraphState state);
  }

  private <T> T readConsistently(ReadAttempt<T> attempt) {
    return attempt
        .tryRead(requireServable(stateRepository.getLatestState()))
        .orElseGet(
            () -> new ActiveReaderTracker(cluster).runAsActiveReader(() -> retryRead(attempt)))
        .get();
  }

  private <T> Supplier<T> retryRead(ReadAttempt<T> attempt) {
    for (int i = 0; i < MAX_RETRIES; i++) {
      Optional<Supplier<T>> outcome = attempt.tryRead(awaitStableState());
      if (outcome.isPresent()) {
        return outcome.get();
      }
    }
    throw createConcurrentChangeException();
  }

  private GraphState awaitStableState() {
    Instant deadline = Instant.now().plus(BATCH_WAIT_TIMEOUT);
    GraphState state = requireServable(stateRepository.readState());
    while (!state.isStable()) {
      Deadline.checkCurrent();
      requireUnchanged(Instant.now().isBefore(deadline));
      ClusterConnection.sleepFor(ClusterConnection.POLL_INTERVAL);
      state = requireServable(stateRepository.readState());
    }
    return state;
  }

  private <T> Optional<Supplier<T>> tryQuery(
      Function<GraphView, T> query, GraphState state, long rowBudget) {
    ReadContext readContext = new ReadContext(cluster, rowBudget);
    Supplier<T> outcome;
    try {
      T result = query.apply(new ClusterView(readContext, state));
      outcome = () -> result;
    } catch (RuntimeException e) {
      outcome =
          () -> {
            throw e;
          };
    } finally {
      rowsRead.add(readContext.getRowCount());
    }
    readContext.throwIfAborted();
    readContext.liftBudget(() -> requireUnchanged(isUnchanged(state)));
    return !readContext.hasReadCluster() || isUnchanged(state)
        ? Optional.of(outcome)
        : Optional.empty();
  }

  private boolean isUnchanged(GraphState state) {
    return state.isStable()
        && requireServable(stateRepository.readState()).stamp() == state.stamp();
  }

  private GraphState requireServable(@Nullable GraphState state) {
    GraphState servable = replica.filterServable(state);
    if (servable == null) {
      throw new ServiceUnavailableException(
          cluster.isUnavailable()
              ? "The cluster is not answering"
              : "The graph is still being seeded from the registry");
    }
    return servable;
  }

  private static void requireUnchanged(boolean unchanged) {
    if (!unchanged) {
      throw createConcurrentChangeException();
    }
  }

  static ServiceUnavailableException createConcurrentChangeException() {
    return new ServiceUnavailableException(
        "The cluster's graph was changing while it was read. Try again");
  }
}

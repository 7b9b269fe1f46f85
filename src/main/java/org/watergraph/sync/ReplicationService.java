package org.watergraph.sync;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.watergraph.model.UnknownValues;
import org.watergraph.registry.ChangeFeed;
import org.watergraph.replication.Replica;
import org.watergraph.replication.ReplicationPosition;

/**
 * Replicates the registry to every replica of the graph. Each has its own thread, so an unavailable
 * cluster does not block its mirror.
 */
public final class ReplicationService implements AutoCloseable {
  /** A poll that takes longer than this marks the registry as unavailable. */
  static final Duration STALL_TIMEOUT = Duration.ofSeconds(5);

  private static final Duration POLL_INTERVAL = Duration.ofMillis(100);
  private static final Duration PING_INTERVAL = Duration.ofMillis(500);
  private static final Duration PRUNE_INTERVAL = Duration.ofMinutes(10);
  private static final Duration SCAN_INTERVAL = Duration.ofMinutes(5);

  private final List<ReplicaUpdater> updaters = new ArrayList<>();
  private final List<PeriodicTask> tasks = new ArrayList<>();
  private final List<Consumer<ReplicationPosition>> listeners = new ArrayList<>();
  private final ChangeFeed feed;
  private final PeriodicTask pingTask;
  private final Runnable initializer;
  private boolean initialized;
  private @Nullable ReplicationPosition notifiedPosition;
  private volatile long pingedAtNanos = System.nanoTime();

  /**
   * Starts the replication threads.
   *
   * @param retention how long changes are kept for a lagging replica
   * @param initializer runs once before any seed, as soon as the registry is available
   */
  public ReplicationService(
      ChangeFeed feed, List<Replica> replicas, Duration retention, Runnable initializer) {
    this.feed = feed;
    this.initializer = initializer;
    for (Replica replica : replicas) {
      ReplicaUpdater updater = new ReplicaUpdater(feed, replica);
      updaters.add(updater);
      addTask(
          "sync-" + updaters.size(),
          POLL_INTERVAL,
          () -> {
            updater.updateReplica();
            notifyListeners();
          });
    }
    addTask("sync-prune", PRUNE_INTERVAL, () -> feed.pruneChangeLogs(retention));
    addTask("sync-scan", PING_INTERVAL, () -> feed.detectUnloggedChanges(SCAN_INTERVAL));
    pingTask =
        addTask(
            "sync-ping",
            PING_INTERVAL,
            () -> {
              feed.checkSchema();
              feed.readHeadPosition();
              pingedAtNanos = System.nanoTime();
            });
    tasks.forEach(PeriodicTask::start);
  }

  /** Returns the error message for a network that does not fit in the heap. */
  public static String describeHeapShortage() {
    return ("The network does not fit in a heap of %d MB. Give Java more, as in -Xmx4g:"
            + " a million assets need about 512 MB.")
        .formatted(Runtime.getRuntime().maxMemory() >> 20);
  }

  /**
   * Calls {@code listener} with the position, now and after each seed or batch. It must not block.
   */
  public synchronized void addListener(Consumer<ReplicationPosition> listener) {
    listeners.add(listener);
    if (notifiedPosition != null) {
      listener.accept(notifiedPosition);
    }
  }

  /** Returns the lag of the slowest replica; zero while all are current. */
  public Duration getLag() {
    return updaters.stream()
        .map(ReplicaUpdater::getLag)
        .max(Comparator.naturalOrder())
        .orElseThrow();
  }

  /** The statuses and flags that the graph holds a default for. */
  public UnknownValues getUnknownValues() {
    return feed.getUnknownValues();
  }

  /** Returns whether the last ping succeeded. It never blocks. */
  public boolean isRegistryAvailable() {
    return pingTask.getFailureMessage() == null
        && System.nanoTime() - pingedAtNanos < STALL_TIMEOUT.toNanos();
  }

  /** Returns a non-retryable failure, such as a missing trigger or too small a heap. */
  public Optional<String> getPermanentFailure() {
    return tasks.stream()
        .filter(PeriodicTask::hasPermanentFailure)
        .map(PeriodicTask::getFailureMessage)
        .filter(Objects::nonNull)
        .findFirst();
  }

  private PeriodicTask addTask(String name, Duration interval, Runnable action) {
    PeriodicTask task =
        new PeriodicTask(
            name,
            interval,
            () -> {
              ensureInitialized();
              action.run();
            });
    tasks.add(task);
    return task;
  }

  private void ensureInitialized() {
    synchronized (initializer) {
      if (!initialized) {
        initializer.run();
        initialized = true;
      }
    }
  }

  /** Reports the position of the slowest available replica, since any of them may serve a query. */
  private synchronized void notifyListeners() {
    ReplicationPosition position =
        updaters.stream()
            .map(ReplicaUpdater::getReachedPosition)
            .filter(Objects::nonNull)
            .min(Comparator.comparingLong(ReplicationPosition::version))
            .orElse(null);
    if (position != null && !position.equals(notifiedPosition)) {
      notifiedPosition = position;
      listeners.forEach(listener -> listener.accept(position));
    }
  }

  @Override
  public void close() {
    tasks.forEach(PeriodicTask::stop);
  }
}

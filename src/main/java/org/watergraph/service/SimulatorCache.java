package org.watergraph.service;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.Deadline;
import org.watergraph.common.ServiceUnavailableException;
import org.watergraph.registry.Registry;
import org.watergraph.replication.ReplicationPosition;
import org.watergraph.simulation.NetworkSimulator;
import org.watergraph.simulation.network.AssembledNetwork;
import org.watergraph.simulation.network.RecordCollector;
import org.watergraph.sync.ReplicationService;

/**
 * Holds the simulator of the registry's current version. It is built on first use by a thread of
 * its own, so that a request that times out leaves the work to the next.
 */
final class SimulatorCache implements AutoCloseable {
  private static final long POLL_INTERVAL_MS = 50;

  private final Registry registry;
  private final ReplicationService replication;
  private final ExecutorService executor =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().name("simulator").daemon().factory());
  private volatile @Nullable Entry cached;

  private record Entry(ReplicationPosition position, NetworkSimulator simulator) {
    boolean isCurrentAt(ReplicationPosition required) {
      return position.isSameGeneration(required) && position.version() >= required.version();
    }
  }

  SimulatorCache(Registry registry, ReplicationService replication) {
    this.registry = registry;
    this.replication = replication;
  }

  /** While the registry is unavailable, the last simulator is as current as the graph. */
  NetworkSimulator getSimulator(long graphVersion) {
    Entry entry = cached;
    if (entry != null
        && !replication.isRegistryAvailable()
        && entry.position.version() >= graphVersion) {
      return entry.simulator;
    }
    ReplicationPosition required = registry.readVersion();
    if (entry != null && entry.isCurrentAt(required)) {
      return entry.simulator;
    }
    // The outdated simulator must not stay reachable from this frame during the build.
    entry = null;
    return awaitResult(executor.submit(() -> buildIfOutdated(required)));
  }

  private NetworkSimulator buildIfOutdated(ReplicationPosition required) {
    if (cached != null && !cached.isCurrentAt(required)) {
      cached = null;
    }
    Entry entry = cached;
    if (entry == null) {
      entry = buildEntry();
      cached = entry;
    }
    return entry.simulator;
  }

  private Entry buildEntry() {
    var collector = new RecordCollector();
    ReplicationPosition position = registry.readSnapshot(collector);
    AssembledNetwork network = collector.assembleNetwork();
    return new Entry(position, new NetworkSimulator(network));
  }

  private static NetworkSimulator awaitResult(Future<NetworkSimulator> build) {
    try {
      while (true) {
        try {
          return build.get(POLL_INTERVAL_MS, TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
          Deadline.checkCurrent();
        }
      }
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause
          ? cause
          : new ServiceUnavailableException("The model could not be built: " + e.getCause(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new ServiceUnavailableException("The server is stopping", e);
    } finally {
      build.cancel(false);
    }
  }

  @Override
  public void close() {
    executor.shutdownNow();
  }
}

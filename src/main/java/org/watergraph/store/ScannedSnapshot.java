package org.watergraph.store;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.Deadline;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.common.ServiceUnavailableException;
import org.watergraph.graph.GraphSnapshot;
import org.watergraph.graph.GraphSummary;
import org.watergraph.graph.GraphView;
import org.watergraph.store.cassandra.CassandraStore;
import org.watergraph.store.memory.MemoryStore;

/**
 * The complete graph for an instance with no mirror: scanned from the cluster on demand, and cached
 * until the version changes. The scan runs on its own thread, so one that exceeds a request's
 * deadline is ready for the next request.
 */
final class ScannedSnapshot {
  private final CassandraStore cluster;
  private final long maxBytes;
  private @Nullable GraphSummary scannedSummary;
  private Future<Optional<MemoryStore>> scan = CompletableFuture.completedFuture(Optional.empty());

  ScannedSnapshot(CassandraStore cluster, long maxBytes) {
    this.cluster = cluster;
    this.maxBytes = maxBytes;
  }

  GraphSnapshot getSnapshot() {
    GraphSummary expected = cluster.executeQuery(GraphView::getSummary);
    Optional<MemoryStore> memory = awaitScan(startScan(expected));
    if (memory.isPresent()
        && memory.get().getSnapshot().getSummary().version() < expected.version()) {
      // That scan was already running, and is of an earlier version.
      memory = awaitScan(startScan(expected));
    }
    return memory
        .orElseThrow(
            () ->
                InvalidRequestException.forTooLarge(
                    "This query needs the whole network in memory, and it does not fit this server's heap. Raise -Xmx"))
        .getSnapshot();
  }

  private synchronized Future<Optional<MemoryStore>> startScan(GraphSummary expected) {
    if (scan.isDone()
        && (!expected.equals(scannedSummary) || scan.state() == Future.State.FAILED)) {
      FutureTask<Optional<MemoryStore>> task =
          new FutureTask<>(
              () ->
                  cluster.scanGraph(
                      rows ->
                          SizeLimitedProjection.loadIfFits(rows, expected.precision(), maxBytes)));
      Thread.ofPlatform().name("snapshot").daemon().start(task);
      scannedSummary = expected;
      scan = task;
    }
    return scan;
  }

  private static <T> T awaitScan(Future<T> future) {
    while (true) {
      try {
        return future.get(100, TimeUnit.MILLISECONDS);
      } catch (TimeoutException e) {
        Deadline.checkCurrent();
      } catch (ExecutionException e) {
        throw new ServiceUnavailableException("The cluster could not be scanned", e);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new ServiceUnavailableException("The server is stopping", e);
      }
    }
  }
}

package org.watergraph.sync;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.watergraph.registry.ChangeFeed;
import org.watergraph.replication.ChangeBatch;
import org.watergraph.replication.GraphProjection;
import org.watergraph.replication.Replica;
import org.watergraph.replication.ReplicationPosition;

/**
 * Keeps one replica current. The replica stores its own position, so the next update resumes
 * correctly after any failure.
 */
final class ReplicaUpdater {
  private static final Logger LOG = LoggerFactory.getLogger(ReplicaUpdater.class);

  private final ChangeFeed feed;
  private final Replica replica;
  private volatile @Nullable ReplicationPosition reachedPosition;
  private volatile long reachedAtNanos = System.nanoTime();
  private volatile boolean applying;

  ReplicaUpdater(ChangeFeed feed, Replica replica) {
    this.feed = feed;
    this.replica = replica;
  }

  /** Applies every change that was committed before this call. */
  void updateReplica() {
    long startNanos = System.nanoTime();
    ReplicationPosition head = null;
    try {
      head = catchUp();
      if (head == null) {
        reachedPosition = null;
        seedReplica();
        // A seed is not a consistent snapshot until the concurrent changes are replayed.
        startNanos = System.nanoTime();
        head = catchUp();
      }
    } finally {
      reachedAtNanos = head == null ? reachedAtNanos : startNanos;
      reachedPosition = head;
      applying = false;
    }
  }

  /** Returns the position after the last update; null if it failed or a seed is in progress. */
  @Nullable ReplicationPosition getReachedPosition() {
    return reachedPosition;
  }

  /** Returns zero while the replica is current; otherwise the time since it last was. */
  Duration getLag() {
    Duration age = Duration.ofNanos(System.nanoTime() - reachedAtNanos);
    return reachedPosition != null
            && !applying
            && age.compareTo(ReplicationService.STALL_TIMEOUT) < 0
        ? Duration.ZERO
        : age;
  }

  /** Returns the new position, or null if the replica needs a seed. */
  private @Nullable ReplicationPosition catchUp() {
    ReplicationPosition position = replica.getPosition();
    ChangeBatch changes = position == null ? null : feed.readChangesSince(position).orElse(null);
    if (changes == null) {
      return null;
    }
    feed.indexUnknownValues(changes.position());
    if (!changes.position().equals(position)) {
      applying = true;
      replica.applyChanges(changes);
    }
    return changes.position();
  }

  private void seedReplica() {
    long startNanos = System.nanoTime();
    GraphProjection projection = feed.openProjection();
    // After the position is read, so that a trigger which is dropped later changes the generation.
    feed.checkSchema();
    feed.indexUnknownValues(projection.position());
    replica.seedGraph(projection);
    LOG.info(
        "Seeded the graph in {} ms", Duration.ofNanos(System.nanoTime() - startNanos).toMillis());
  }
}

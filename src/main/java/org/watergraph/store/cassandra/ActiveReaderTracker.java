package org.watergraph.store.cassandra;

import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;

/**
 * Lets a query that was invalidated by a write make the writer wait, so that continuous changes
 * cannot starve it. This is advisory: results are still validated, so a lost registration only
 * costs a retry.
 */
final class ActiveReaderTracker {
  /** The longest that a crashed reader can block the writer. */
  private static final int READER_TTL_SECONDS = 30;

  /** Readers reuse a few slots of one map, which bounds the number of tombstones. */
  private static final int SLOT_COUNT = 256;

  private static final String WHERE_CLAUSE = " WHERE name = 'readers'";

  private final ClusterConnection cluster;
  private final String table;

  ActiveReaderTracker(ClusterConnection cluster) {
    this.cluster = cluster;
    this.table = cluster.getKeyspace() + "." + CqlTable.STATE.cqlName;
  }

  <T> T runAsActiveReader(Supplier<T> work) {
    int slot = ThreadLocalRandom.current().nextInt(SLOT_COUNT);
    String registerCql =
        "UPDATE "
            + table
            + " USING TTL "
            + READER_TTL_SECONDS
            + " SET readers[?] = ?"
            + WHERE_CLAUSE;
    PreparedStatement unregister =
        cluster.prepareStatement("DELETE readers[?] FROM " + table + WHERE_CLAUSE);
    cluster.executeStatement(cluster.prepareStatement(registerCql).bind(slot, UUID.randomUUID()));
    try {
      return work.get();
    } finally {
      cluster.getSession().executeAsync(unregister.bind(slot));
    }
  }

  /** Waits only for the readers registered so far, so that the writer cannot starve. */
  void awaitActiveReaders() {
    Set<UUID> remaining = readActiveReaders();
    while (!remaining.isEmpty()) {
      ClusterConnection.sleepFor(ClusterConnection.POLL_INTERVAL);
      remaining.retainAll(readActiveReaders());
    }
  }

  private Set<UUID> readActiveReaders() {
    Row row =
        cluster
            .executeStatement(
                cluster.prepareStatement("SELECT readers FROM " + table + WHERE_CLAUSE).bind())
            .one();
    Map<Integer, UUID> slots = row == null ? null : row.getMap(0, Integer.class, UUID.class);
    return slots == null ? new HashSet<>() : new HashSet<>(slots.values());
  }
}

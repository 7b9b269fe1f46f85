package org.watergraph.store.cassandra;

import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.servererrors.InvalidQueryException;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.ServiceUnavailableException;

/** Reads and writes the graph's row of {@link CqlTable#STATE}, and caches the last state seen. */
final class GraphStateRepository {
  static final String ROW_KEY = "graph";

  private final ClusterConnection cluster;
  private final String table;
  private final AtomicLong sequence = new AtomicLong();
  private long latestSequenceNumber;
  private volatile @Nullable GraphState latestState;

  GraphStateRepository(ClusterConnection cluster) {
    this.cluster = cluster;
    this.table = cluster.getKeyspace() + "." + CqlTable.STATE.cqlName;
  }

  @Nullable GraphState getLatestState() {
    return latestState;
  }

  /** Returns null if no seed has ever started. */
  @Nullable GraphState readState() {
    long sequenceNumber = sequence.incrementAndGet();
    Row row = selectColumn("state");
    GraphState state =
        row == null || row.isNull(0) ? null : GraphState.fromJson(CqlRowMapper.readText(row, 0));
    cacheState(state, sequenceNumber);
    return state;
  }

  /** Returns whether {@code holder} now has the lease, which expires after {@code duration}. */
  boolean acquireLease(UUID holder, Duration duration) {
    // A plain read first keeps waiting instances from contending with the holder's updates.
    Row row = selectColumn("holder");
    return (row == null || row.isNull(0) || holder.equals(row.getUuid(0)))
        && updateIfHolder(
            "USING TTL ? SET holder = ?",
            "IN (null, ?)",
            (int) duration.toSeconds(),
            holder,
            holder);
  }

  boolean renewLease(UUID holder, Duration duration) {
    return updateIfHolder(
        "USING TTL ? SET holder = ?", "= ?", (int) duration.toSeconds(), holder, holder);
  }

  boolean writeState(UUID holder, GraphState state) {
    boolean written = updateIfHolder("SET state = ?", "= ?", state.toJson(), holder);
    if (written) {
      cacheState(state, sequence.incrementAndGet());
    }
    return written;
  }

  void releaseLease(UUID holder) {
    updateIfHolder("SET holder = null", "= ?", holder);
  }

  /** The later read wins, not the later state: a restored cluster returns to an earlier state. */
  private synchronized void cacheState(@Nullable GraphState state, long sequenceNumber) {
    if (sequenceNumber > latestSequenceNumber) {
      latestSequenceNumber = sequenceNumber;
      latestState = state;
    }
  }

  private @Nullable Row selectColumn(String column) {
    try {
      String cql = "SELECT " + column + " FROM " + table + " WHERE name = ?";
      return cluster.executeStatement(cluster.prepareStatement(cql).bind(ROW_KEY)).one();
    } catch (ServiceUnavailableException e) {
      if (e.getCause() instanceof InvalidQueryException) {
        return null; // The table does not exist.
      }
      throw e;
    }
  }

  private boolean updateIfHolder(String assignment, String holderCondition, Object... values) {
    String cql =
        "UPDATE %s %s WHERE name = '%s' IF holder %s"
            .formatted(table, assignment, ROW_KEY, holderCondition);
    return cluster.executeStatement(cluster.prepareStatement(cql).bind(values)).wasApplied();
  }
}

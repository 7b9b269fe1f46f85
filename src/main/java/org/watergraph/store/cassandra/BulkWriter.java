package org.watergraph.store.cassandra;

import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.BatchableStatement;
import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.BoundStatementBuilder;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.metadata.Node;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.ServiceUnavailableException;

/**
 * Writes rows concurrently for one calling thread, which blocks while too many are in flight. Rows
 * for the same replicas are grouped into small unlogged batches, which saves most of the
 * per-request cost without coordinator forwarding.
 */
final class BulkWriter implements CqlRowMapper.Sink, AutoCloseable {
  // Past 10 partitions or 5 KB in a batch, Cassandra logs warnings.
  private static final int MAX_BATCH_ROWS = 10;
  private static final int MAX_BATCH_BYTES = 2500;
  private static final int MAX_ATTEMPTS = 3;

  private final ClusterConnection cluster;
  private final ClusterSettings settings;
  private final WriteLease lease;
  private final GraphState state;
  private final Semaphore permits;
  private final Map<CqlTable, PreparedStatement> inserts = new EnumMap<>(CqlTable.class);
  private final Map<Set<Node>, Batch> openBatches = new HashMap<>();
  private final ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor();
  private volatile @Nullable Throwable failure;

  private static final class Batch {
    final List<BatchableStatement<?>> rows = new ArrayList<>();
    int bytes;
  }

  BulkWriter(
      ClusterConnection cluster, ClusterSettings settings, WriteLease lease, GraphState state) {
    this.cluster = cluster;
    this.settings = settings;
    this.lease = lease;
    this.state = state;
    this.permits = new Semaphore(settings.parallelism());
  }

  @Override
  public void writeRow(CqlTable table, List<@Nullable Object> values) {
    BoundStatementBuilder row =
        inserts.computeIfAbsent(table, this::prepareInsert).boundStatementBuilder();
    for (int i = 0; i < row.size(); i++) {
      Object value = values.get(i);
      if (value instanceof CqlRowMapper.Point point) {
        row = row.setBytesUnsafe(i, point.toWellKnownBinary());
      } else if (value != null) {
        row = row.set(i, value, row.codecRegistry().<Object>codecFor(row.getType(i)));
      } else if (state.isComplete()) {
        // A null writes a tombstone, so a seed, which has nothing to erase, leaves it unset.
        row = row.setToNull(i);
      }
    }
    addToBatch(row.build());
  }

  void deleteRow(CqlTable table, Object... key) {
    String cql =
        "DELETE FROM %s.%s WHERE %s = ?"
            .formatted(settings.keyspace(), table.cqlName, table.key.replace(",", " = ? AND"));
    addToBatch(cluster.prepareStatement(cql).bind(key));
  }

  /** Blocks until the cluster has acknowledged every row so far. */
  void flushBatches() {
    openBatches.values().forEach(this::sendBatch);
    openBatches.clear();
    acquirePermits(settings.parallelism());
    permits.release(settings.parallelism());
  }

  /** Waits for in-flight writes, so that none lands in the next seed after a failure. */
  @Override
  public void close() {
    executor.close();
  }

  private PreparedStatement prepareInsert(CqlTable table) {
    List<String> columns = table.getColumnNames(settings.dse());
    return cluster.prepareStatement(
        "INSERT INTO %s.%s (%s) VALUES (%s)"
            .formatted(
                settings.keyspace(),
                table.cqlName,
                String.join(", ", columns),
                String.join(", ", Collections.nCopies(columns.size(), "?"))));
  }

  private void addToBatch(BoundStatement row) {
    int bytes =
        row.getValues().stream().filter(Objects::nonNull).mapToInt(ByteBuffer::remaining).sum();
    Set<Node> replicas = findReplicas(row);
    Batch batch = openBatches.get(replicas);
    if (batch == null
        || batch.rows.size() == MAX_BATCH_ROWS
        || batch.bytes + bytes > MAX_BATCH_BYTES) {
      if (batch != null) {
        sendBatch(batch);
      }
      batch = new Batch();
      openBatches.put(replicas, batch);
    }
    batch.rows.add(row);
    batch.bytes += bytes;
  }

  private Set<Node> findReplicas(BoundStatement row) {
    ByteBuffer key = Objects.requireNonNull(row.getRoutingKey());
    return cluster
        .getSession()
        .getMetadata()
        .getTokenMap()
        .map(ring -> ring.getReplicas(Objects.requireNonNull(row.getRoutingKeyspace()), key))
        .orElse(Set.of());
  }

  private void sendBatch(Batch batch) {
    acquirePermits(1);
    BatchStatement statement =
        BatchStatement.builder(BatchType.UNLOGGED)
            .addStatements(batch.rows)
            .setQueryTimestamp(state.stamp())
            .setTimeout(ClusterConnection.BACKGROUND_TIMEOUT)
            .build();
    executor.execute(() -> executeWithRetry(statement));
  }

  private void executeWithRetry(BatchStatement statement) {
    try {
      for (int attempt = 1; ; attempt++) {
        lease.checkValid();
        try {
          cluster.executeStatement(statement);
          return;
        } catch (ServiceUnavailableException e) {
          if (attempt == MAX_ATTEMPTS) {
            throw e;
          }
          ClusterConnection.sleepFor(Duration.ofMillis(250L * attempt));
        }
      }
    } catch (RuntimeException | Error e) {
      // Not wrapped: with the heap exhausted, wrapping could fail and hide the lost rows.
      failure = e;
    } finally {
      permits.release();
    }
  }

  private void acquirePermits(int permitCount) {
    try {
      permits.acquire(permitCount);
    } catch (InterruptedException e) {
      throw ClusterConnection.translateInterrupt(e);
    }
    Throwable firstFailure = failure;
    if (firstFailure != null) {
      throw new ServiceUnavailableException(
          "A write failed. " + firstFailure.getMessage(), firstFailure);
    }
  }
}

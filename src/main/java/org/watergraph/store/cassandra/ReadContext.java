package org.watergraph.store.cassandra;

import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.Deadline;
import org.watergraph.common.ServiceUnavailableException;

/**
 * The reads of one query or change batch, on one thread. It enforces the deadline, and a row budget
 * if a mirror is available as a fallback.
 */
final class ReadContext {
  static final long UNLIMITED = Long.MAX_VALUE;

  /** A round trip takes about as long as reading this many rows. */
  private static final int ROUND_TRIP_COST_ROWS = 40;

  /** The maximum number of partitions per request that DSE's guardrails recommend. */
  private static final int MAX_KEYS_PER_REQUEST = 20;

  private final ClusterConnection cluster;
  private long rowBudget;
  private long rowCount;
  private int roundTripCount;
  private @Nullable ServiceUnavailableException abortCause;
  private Runnable postReadCheck = () -> {};

  ReadContext(ClusterConnection cluster, long rowBudget) {
    this.cluster = cluster;
    this.rowBudget = rowBudget;
  }

  /** Reads these partitions of a table. */
  void readRows(CqlTable table, Collection<String> keys, Consumer<Row> consumer) {
    String column = table.getColumnNames(false).getFirst();
    readPartitions(
        table.buildSelect(cluster.getKeyspace()) + " WHERE " + column + " IN ?", keys, consumer);
  }

  /** Reads these partitions of a view. */
  void readRows(MaterializedView view, Collection<String> keys, Consumer<Row> consumer) {
    readPartitions(
        view.buildSelect(cluster.getKeyspace()) + " WHERE " + view.column + " IN ?",
        keys,
        consumer);
  }

  /** Reads the rows of a view that meet a condition, once for each list of values. */
  void readRows(
      MaterializedView view,
      String condition,
      Stream<? extends List<?>> values,
      Consumer<Row> consumer) {
    executeRequests(
        view.buildSelect(cluster.getKeyspace()) + " WHERE " + condition, values.toList(), consumer);
  }

  /** Aborts the query in favour of the mirror, if there is one. */
  void preferMirror() {
    if (rowBudget != UNLIMITED) {
      abortToMirror();
    }
  }

  /** Removes the budget for a result that retains its view, and validates each later read. */
  void liftBudget(Runnable check) {
    rowBudget = UNLIMITED;
    postReadCheck = check;
  }

  /** Rethrows the cause of an aborted read, even if the query caught it. */
  void throwIfAborted() {
    if (abortCause != null) {
      throw abortCause;
    }
  }

  boolean hasReadCluster() {
    return roundTripCount > 0;
  }

  long getRowCount() {
    return rowCount;
  }

  private void readPartitions(String cql, Collection<String> keys, Consumer<Row> consumer) {
    checkBudget(keys.size());
    List<String> validKeys = keys.stream().filter(ReadContext::canBeKey).toList();
    List<List<?>> requests = new ArrayList<>();
    for (int from = 0; from < validKeys.size(); from += MAX_KEYS_PER_REQUEST) {
      requests.add(
          List.of(
              validKeys.subList(from, Math.min(validKeys.size(), from + MAX_KEYS_PER_REQUEST))));
    }
    executeRequests(cql, requests, consumer);
  }

  private void executeRequests(
      String cql, List<? extends List<?>> requests, Consumer<Row> consumer) {
    if (requests.isEmpty()) {
      return;
    }
    Deadline.checkCurrent();
    roundTripCount++;
    checkBudget(requests.size());
    try {
      PreparedStatement query = cluster.prepareStatement(cql);
      cluster.readAllPages(
          requests.stream().map(values -> query.bind(values.toArray())).toList(),
          row -> {
            if (++rowCount % 256 == 0) {
              Deadline.checkCurrent();
              checkBudget(0);
            }
            consumer.accept(row);
          });
      postReadCheck.run();
    } catch (ServiceUnavailableException e) {
      abortCause = e;
      throw e;
    }
  }

  private void checkBudget(int additionalRows) {
    if (rowCount + (long) roundTripCount * ROUND_TRIP_COST_ROWS + additionalRows > rowBudget) {
      abortToMirror();
    }
  }

  private void abortToMirror() {
    abortCause = new ServiceUnavailableException("The query falls back to the mirror");
    throw abortCause;
  }

  /** Cassandra rejects an empty key or one of 64 KB, so no row can have one. */
  private static boolean canBeKey(String key) {
    return !key.isEmpty() && key.getBytes(StandardCharsets.UTF_8).length <= 0xFFFF;
  }
}

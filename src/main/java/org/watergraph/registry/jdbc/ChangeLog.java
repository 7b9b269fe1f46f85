package org.watergraph.registry.jdbc;

import java.time.Duration;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.watergraph.registry.schema.RegistryState;
import org.watergraph.registry.schema.SqlDialect;

/**
 * A table in which triggers log the ids of changed rows. Batches are numbered without gaps in
 * commit order, so a reader only needs to store the last number. Constants are table names.
 */
public enum ChangeLog {
  /** Changes to graph attributes. */
  GRAPH_CHANGE,
  /** Changes to names, addresses, accounts and specs, which only search reads. */
  NAME_CHANGE;

  private static final int ROWS_PER_TRANSACTION = 10_000;
  private static final DateTimeFormatter TIMESTAMP_FORMAT =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss");

  public record ChangedIds(Set<String> assets, Set<String> pipes) {
    public int size() {
      return assets.size() + pipes.size();
    }
  }

  public long readLastBatch(JdbcTemplate jdbc) {
    return queryLong(jdbc, "SELECT MAX(batch) FROM " + this);
  }

  /**
   * Returns the ids in batches {@code (afterBatch, lastBatch]}, or null if there are more than
   * {@code maxIds} or some were pruned.
   */
  public @Nullable ChangedIds readChangedIds(
      JdbcTemplate jdbc, long afterBatch, long lastBatch, int maxIds) {
    ChangedIds ids = new ChangedIds(new HashSet<>(), new HashSet<>());
    if (afterBatch >= lastBatch) {
      return afterBatch == lastBatch ? ids : null;
    }
    jdbc.query(
        "SELECT kind, item_id FROM " + this + " WHERE batch > ? AND batch <= ?",
        rows -> {
          while (ids.size() <= maxIds && rows.next()) {
            switch (rows.getString(1)) {
              case "A" -> ids.assets().add(rows.getString(2));
              case "P" -> ids.pipes().add(rows.getString(2));
              default -> {} // marks an import, or a change to the hydraulic model
            }
          }
          return true;
        },
        afterBatch,
        lastBatch);
    // Checked last, because another instance may be pruning.
    boolean isComplete = queryLong(jdbc, "SELECT MIN(batch) FROM " + this) <= afterBatch + 1;
    return isComplete && ids.size() <= maxIds ? ids : null;
  }

  /**
   * Assigns a batch to each committed row. Db2 assigns {@code seq} on insert, so a slow transaction
   * commits a low number late; a batch is assigned under a lock, after the commit.
   */
  public void assignBatches(RegistryDatabase database) {
    if (database.getDialect() == SqlDialect.SQLITE) {
      return;
    }
    boolean hasMore = !database.callInTransaction(this::findUnassignedRows).isEmpty();
    while (hasMore) {
      hasMore = database.callInTransaction(this::assignNextBatch) == ROWS_PER_TRANSACTION;
    }
  }

  private int assignNextBatch(JdbcTemplate jdbc) {
    RegistryState.lockRow(jdbc);
    long batch = readLastBatch(jdbc) + 1;
    // By key, since a searched update could wait on rows that are not yet committed.
    List<Object[]> rows =
        findUnassignedRows(jdbc).stream().map(seq -> new Object[] {batch, seq}).toList();
    jdbc.batchUpdate("UPDATE " + this + " SET batch = ? WHERE seq = ?", rows);
    return rows.size();
  }

  private List<Long> findUnassignedRows(JdbcTemplate jdbc) {
    return jdbc.query(
        "SELECT seq FROM "
            + this
            + " WHERE batch IS NULL"
            + SqlDialect.DB2.buildLimitClause(ROWS_PER_TRANSACTION),
        (row, rowNumber) -> row.getLong(1));
  }

  /**
   * Deletes batches older than {@code retention}, except the last, which preserves the numbering.
   */
  public void pruneBatches(RegistryDatabase database, Duration retention) {
    assignBatches(database);
    long lastBatch =
        database.callInTransaction(
            jdbc -> Math.min(findLastExpiredBatch(jdbc, retention), readLastBatch(jdbc) - 1));
    String nextBatchQuery =
        "SELECT MAX(batch) FROM (SELECT batch FROM %s WHERE batch <= ? ORDER BY batch%s) AS oldest"
            .formatted(this, database.getDialect().buildLimitClause(ROWS_PER_TRANSACTION));
    while (true) {
      long batch = database.callInTransaction(jdbc -> queryLong(jdbc, nextBatchQuery, lastBatch));
      if (batch == 0) {
        return;
      }
      database.runInTransaction(
          jdbc -> jdbc.update("DELETE FROM " + this + " WHERE batch <= ?", batch));
    }
  }

  /** Uses the database's clock, which also set {@code logged_at}. */
  private long findLastExpiredBatch(JdbcTemplate jdbc, Duration retention) {
    String now = jdbc.queryForObject("SELECT CURRENT_TIMESTAMP FROM REGISTRY_STATE", String.class);
    LocalDateTime cutoff =
        LocalDateTime.parse(Objects.requireNonNull(now).substring(0, 19), TIMESTAMP_FORMAT)
            .minus(retention);
    return queryLong(
        jdbc,
        "SELECT MAX(batch) FROM " + this + " WHERE logged_at < ?",
        TIMESTAMP_FORMAT.format(cutoff));
  }

  private static long queryLong(JdbcTemplate jdbc, String query, Object... arguments) {
    return Objects.requireNonNullElse(jdbc.queryForObject(query, Long.class, arguments), 0L);
  }
}

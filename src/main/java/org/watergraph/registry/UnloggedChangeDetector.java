package org.watergraph.registry;

import it.unimi.dsi.fastutil.HashCommon;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.watergraph.registry.jdbc.ChangeLog;
import org.watergraph.registry.jdbc.RegistryDatabase;
import org.watergraph.registry.schema.RecordTable;
import org.watergraph.replication.ReplicationPosition;

/**
 * Detects changes that fired no trigger, as Db2's LOAD and TRUNCATE do not. Rows are checksummed in
 * buckets by id. A bucket that differs between two scans must have an id in the change log.
 */
final class UnloggedChangeDetector {
  private static final Logger LOG = LoggerFactory.getLogger(UnloggedChangeDetector.class);
  private static final int BUCKET_COUNT = 1 << 18;
  private static final int MAX_LOGGED_IDS = 250_000;

  private final RegistryDatabase database;
  private @Nullable Scan previousScan;

  /** {@code position} was the head before the rows were read. */
  private static final class Scan {
    final ReplicationPosition position;
    final long startNanos = System.nanoTime();
    final long[] checksums = new long[BUCKET_COUNT];

    Scan(ReplicationPosition position) {
      this.position = position;
    }
  }

  UnloggedChangeDetector(RegistryDatabase database) {
    this.database = database;
  }

  /** Scans if the last scan is older than {@code scanInterval}, or of another generation. */
  synchronized void checkTables(Duration scanInterval) {
    ReplicationPosition head = readHeadPosition();
    Scan previous = previousScan;
    if (previous == null || !previous.position.isSameGeneration(head)) {
      previousScan = scanTables(head);
    } else if (System.nanoTime() - previous.startNanos >= scanInterval.toNanos()) {
      Scan current = scanTables(head);
      if (hasUnloggedChange(previous, current)) {
        LOG.warn("Rows changed with no entry in GRAPH_CHANGE, as by LOAD or TRUNCATE. Reseeding");
        database.runInTransaction(
            jdbc -> jdbc.update("UPDATE REGISTRY_STATE SET generation = generation + 1"));
      }
      previousScan = current;
    }
  }

  private Scan scanTables(ReplicationPosition head) {
    Scan scan = new Scan(head);
    for (RecordTable table : List.of(RecordTable.ASSET_DETAIL, RecordTable.ASSET_FEEDS)) {
      String query = database.buildSelect(table, table.getGraphColumns());
      database.runInTransaction(
          jdbc ->
              jdbc.query(
                  query,
                  row -> {
                    String id = row.getString(1);
                    long checksum = id.hashCode();
                    int columnCount = row.getMetaData().getColumnCount();
                    for (int column = 2; column <= columnCount; column++) {
                      checksum = HashCommon.mix(checksum) + Objects.hashCode(row.getString(column));
                    }
                    scan.checksums[getBucket(id)] += HashCommon.mix(checksum);
                  }));
    }
    return scan;
  }

  private boolean hasUnloggedChange(Scan previous, Scan current) {
    // Read after the scan, so that it includes every logged change that the scan saw.
    ReplicationPosition head = readHeadPosition();
    if (!previous.position.isSameGeneration(head)) {
      return false;
    }
    return database.callInTransaction(
        jdbc -> {
          ChangeLog.ChangedIds logged =
              ChangeLog.GRAPH_CHANGE.readChangedIds(
                  jdbc, previous.position.version(), head.version(), MAX_LOGGED_IDS);
          if (logged == null) {
            return false;
          }
          long[] expected = previous.checksums.clone();
          Stream.concat(logged.assets().stream(), logged.pipes().stream())
              .mapToInt(UnloggedChangeDetector::getBucket)
              .forEach(bucket -> expected[bucket] = current.checksums[bucket]);
          return !Arrays.equals(expected, current.checksums);
        });
  }

  private ReplicationPosition readHeadPosition() {
    ChangeLog.GRAPH_CHANGE.assignBatches(database);
    return database.callInTransaction(database::readReplicationState).position();
  }

  private static int getBucket(String id) {
    return HashCommon.mix(id.hashCode()) & (BUCKET_COUNT - 1);
  }
}

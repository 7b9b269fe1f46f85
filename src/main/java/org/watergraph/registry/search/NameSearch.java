package org.watergraph.registry.search;

import java.lang.ref.SoftReference;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.watergraph.registry.jdbc.ChangeLog;
import org.watergraph.registry.jdbc.RegistryDatabase;
import org.watergraph.registry.schema.RecordTable;
import org.watergraph.replication.ReplicationPosition;

/**
 * Finds assets and pipes by id, name, address, account or GIS id, ignoring case and accents.
 *
 * <p>Neither database can ignore accents, and a normalized column would go stale under plain SQL,
 * so the normalized text is cached in memory. The first search reads it, and later ones update it
 * from the change logs. It is softly referenced, so a low heap evicts it.
 */
public final class NameSearch {
  /** Above this many changed rows, the tables are scanned again. */
  private static final int MAX_CHANGED_ROWS = 20_000;

  private final RegistryDatabase database;
  private SoftReference<@Nullable Snapshot> cachedSnapshot = new SoftReference<>(null);

  /** An asset, or a pipe. */
  public record Hit(String id, boolean pipe) {}

  /**
   * The result of a search.
   *
   * @param more whether counting stopped early, so that {@code count} is a lower bound
   * @param best ordered by {@link MatchType}, then assets before pipes, then by id length
   */
  public record Matches(int count, boolean more, List<Hit> best) {}

  private record Snapshot(
      ReplicationPosition position, long nameBatch, NameIndex assets, NameIndex pipes) {}

  public NameSearch(RegistryDatabase database) {
    this.database = database;
  }

  public Matches findMatches(String query, int limit) {
    NameQuery parsed = new NameQuery(query);
    if (parsed.isEmpty()) {
      return new Matches(0, false, List.of());
    }
    Snapshot snapshot = refreshSnapshot();
    return MatchCollector.collectMatches(snapshot.assets, snapshot.pipes, parsed, limit);
  }

  private synchronized Snapshot refreshSnapshot() {
    Stream.of(ChangeLog.values()).forEach(log -> log.assignBatches(database));
    Snapshot snapshot =
        database.callInTransaction(
            jdbc -> {
              ReplicationPosition head = database.readReplicationState(jdbc).position();
              long nameBatch = ChangeLog.NAME_CHANGE.readLastBatch(jdbc);
              Snapshot updated = applyChanges(jdbc, cachedSnapshot.get(), head, nameBatch);
              if (updated != null) {
                return updated;
              }
              cachedSnapshot.clear();
              return new Snapshot(
                  head,
                  nameBatch,
                  new NameEntryReader(database, jdbc, RecordTable.ASSET_DETAIL).scanTable(),
                  new NameEntryReader(database, jdbc, RecordTable.ASSET_FEEDS).scanTable());
            });
    cachedSnapshot = new SoftReference<>(snapshot);
    return snapshot;
  }

  private @Nullable Snapshot applyChanges(
      JdbcTemplate jdbc, @Nullable Snapshot old, ReplicationPosition head, long nameBatch) {
    if (old == null || !old.position.isSameGeneration(head)) {
      return null;
    }
    int maxIds = MAX_CHANGED_ROWS - old.assets.changedIds().size() - old.pipes.changedIds().size();
    ChangeLog.ChangedIds ids =
        ChangeLog.GRAPH_CHANGE.readChangedIds(jdbc, old.position.version(), head.version(), maxIds);
    ChangeLog.ChangedIds names =
        ChangeLog.NAME_CHANGE.readChangedIds(jdbc, old.nameBatch, nameBatch, maxIds);
    if (ids == null || names == null) {
      return null;
    }
    ids.assets().addAll(names.assets());
    ids.pipes().addAll(names.pipes());
    return new Snapshot(
        head,
        nameBatch,
        new NameEntryReader(database, jdbc, RecordTable.ASSET_DETAIL)
            .applyChanges(old.assets, ids.assets()),
        new NameEntryReader(database, jdbc, RecordTable.ASSET_FEEDS)
            .applyChanges(old.pipes, ids.pipes()));
  }
}

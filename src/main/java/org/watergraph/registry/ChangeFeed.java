package org.watergraph.registry;

import java.sql.SQLException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.watergraph.common.ServiceUnavailableException;
import org.watergraph.model.Asset;
import org.watergraph.model.AssetAttribute;
import org.watergraph.model.Attribute;
import org.watergraph.model.AttributeType;
import org.watergraph.model.Pipe;
import org.watergraph.model.PipeAttribute;
import org.watergraph.model.Provenance;
import org.watergraph.model.UnknownValues;
import org.watergraph.registry.jdbc.ChangeLog;
import org.watergraph.registry.jdbc.InvalidValue;
import org.watergraph.registry.jdbc.RecordRowMapper;
import org.watergraph.registry.jdbc.RegistryDatabase;
import org.watergraph.registry.schema.PermanentSqlException;
import org.watergraph.registry.schema.RecordTable;
import org.watergraph.registry.schema.RegistryState;
import org.watergraph.registry.schema.SqlDialect;
import org.watergraph.replication.ChangeBatch;
import org.watergraph.replication.GraphProjection;
import org.watergraph.replication.ReplicationPosition;

/** Reads the registry for replication: the graph attributes of all rows, or of changed rows. */
public final class ChangeFeed {
  /** Above this many changed rows, a seed takes less memory than one batch. */
  private static final int MAX_CHANGED_ROWS = 250_000;

  private final RegistryDatabase database;
  private final UnknownValueIndex unknownValueIndex;
  private final UnloggedChangeDetector unloggedChangeDetector;

  ChangeFeed(RegistryDatabase database) {
    this.database = database;
    this.unknownValueIndex = new UnknownValueIndex(database);
    this.unloggedChangeDetector = new UnloggedChangeDetector(database);
  }

  /** Returns the position that includes every committed change. */
  public ReplicationPosition readHeadPosition() {
    return readCurrentState().position();
  }

  /** Throws {@link PermanentSqlException} if a table, column, grant or trigger is missing. */
  public void checkSchema() {
    database.runInTransaction(database::checkSchema);
  }

  /**
   * Starts a new generation if rows of a Db2 registry changed with no trigger. It compares scans of
   * the tables that are at least {@code scanInterval} apart.
   */
  public void detectUnloggedChanges(Duration scanInterval) {
    if (database.getDialect() == SqlDialect.DB2) {
      unloggedChangeDetector.checkTables(scanInterval);
    }
  }

  /** The unknown values as of the last {@link #indexUnknownValues}. It never blocks. */
  public UnknownValues getUnknownValues() {
    return unknownValueIndex.getValues();
  }

  /**
   * Advances {@link #getUnknownValues} to {@code head}. Call it before a graph reaches {@code
   * head}.
   */
  public void indexUnknownValues(ReplicationPosition head) {
    unknownValueIndex.advanceTo(head);
  }

  /** Opens a projection of all rows, and logs invalid values. */
  public GraphProjection openProjection() {
    return openProjection(new InvalidValueLogger());
  }

  /**
   * Opens a projection of all rows. Reading it throws {@link ServiceUnavailableException} if an
   * import has replaced them.
   */
  public GraphProjection openProjection(Consumer<InvalidValue> onInvalidValue) {
    RegistryState state = readCurrentState();
    return new GraphProjection() {
      @Override
      public ReplicationPosition position() {
        return state.position();
      }

      @Override
      public Provenance provenance() {
        return state.provenance();
      }

      @Override
      public void forEachAsset(Consumer<Asset> sink) {
        scanTable(
            RecordTable.ASSET_DETAIL, state.position(), createAssetHandler(sink, onInvalidValue));
      }

      @Override
      public void forEachPipe(Consumer<Pipe> sink) {
        scanTable(
            RecordTable.ASSET_FEEDS, state.position(), createPipeHandler(sink, onInvalidValue));
      }
    };
  }

  /** Returns the changes between {@code from} and the head, or empty if a new seed is required. */
  public Optional<ChangeBatch> readChangesSince(ReplicationPosition from) {
    ChangeLog.GRAPH_CHANGE.assignBatches(database);
    return database.callInTransaction(
        jdbc -> {
          ReplicationPosition head = database.readReplicationState(jdbc).position();
          ChangeLog.ChangedIds ids =
              from.isSameGeneration(head)
                  ? ChangeLog.GRAPH_CHANGE.readChangedIds(
                      jdbc, from.version(), head.version(), MAX_CHANGED_ROWS)
                  : null;
          if (ids == null) {
            return Optional.empty();
          }
          ChangeBatch changes = readChangedRows(jdbc, head, ids);
          return ids.size() == 0 || isCurrent(jdbc, head) ? Optional.of(changes) : Optional.empty();
        });
  }

  /** Reports the invalid values in the columns that the graph does not hold. */
  public void validateDetailColumns(Consumer<InvalidValue> onInvalidValue) {
    validateDetails(RecordTable.ASSET_DETAIL, AssetAttribute.DETAILS, onInvalidValue);
    validateDetails(RecordTable.ASSET_FEEDS, PipeAttribute.DETAILS, onInvalidValue);
    validateColumn(
        RecordTable.ASSET_HISTORY,
        "event_date",
        row -> row.readDate(2, "event_date"),
        onInvalidValue);
  }

  /**
   * Deletes changes older than {@code retention}. A graph that has not applied them is reseeded.
   */
  public void pruneChangeLogs(Duration retention) {
    for (ChangeLog log : ChangeLog.values()) {
      log.pruneBatches(database, retention);
    }
  }

  /** Any text is valid, so text columns are not read. */
  private void validateDetails(
      RecordTable table, List<? extends Attribute> details, Consumer<InvalidValue> onInvalidValue) {
    for (Attribute detail : details) {
      if (detail.getType() != AttributeType.TEXT) {
        validateColumn(table, detail.getColumn(), row -> row.readValue(2, detail), onInvalidValue);
      }
    }
    validateColumn(table, "specs", row -> row.readSpecs(2), onInvalidValue);
  }

  private void validateColumn(
      RecordTable table,
      String column,
      ColumnReader reader,
      Consumer<InvalidValue> onInvalidValue) {
    String query =
        database.buildSelect(table, table.getKeyColumn() + ", " + column)
            + " WHERE "
            + column
            + " IS NOT NULL";
    RowCallbackHandler check =
        result -> reader.readColumn(database.createRowMapper(table, result, onInvalidValue));
    database.runInTransaction(jdbc -> jdbc.query(query, check));
  }

  private RegistryState readCurrentState() {
    ChangeLog.GRAPH_CHANGE.assignBatches(database);
    return database.callInTransaction(jdbc -> database.readReplicationState(jdbc));
  }

  private void scanTable(RecordTable table, ReplicationPosition position, RowCallbackHandler sink) {
    database.runInTransaction(
        jdbc -> {
          jdbc.query(database.buildSelect(table, table.getGraphColumns()), sink);
          if (!isCurrent(jdbc, position)) {
            throw new ServiceUnavailableException(
                "An import replaced the registry while it was being read");
          }
        });
  }

  private ChangeBatch readChangedRows(
      JdbcTemplate jdbc, ReplicationPosition head, ChangeLog.ChangedIds ids) {
    InvalidValueLogger onInvalidValue = new InvalidValueLogger();
    // By id: Db2 returns one row for two logged ids that differ only in trailing spaces.
    Map<String, Asset> assets = new LinkedHashMap<>();
    Map<String, Pipe> pipes = new LinkedHashMap<>();
    database.queryByIds(
        jdbc,
        RecordTable.ASSET_DETAIL,
        RecordTable.ASSET_DETAIL.getGraphColumns(),
        ids.assets(),
        createAssetHandler(asset -> assets.put(asset.id(), asset), onInvalidValue));
    database.queryByIds(
        jdbc,
        RecordTable.ASSET_FEEDS,
        RecordTable.ASSET_FEEDS.getGraphColumns(),
        ids.pipes(),
        createPipeHandler(pipe -> pipes.put(pipe.id(), pipe), onInvalidValue));
    return new ChangeBatch(
        head,
        List.copyOf(assets.values()),
        findRemovedIds(ids.assets(), assets.keySet()),
        List.copyOf(pipes.values()),
        findRemovedIds(ids.pipes(), pipes.keySet()));
  }

  private static List<String> findRemovedIds(Set<String> loggedIds, Set<String> foundIds) {
    return loggedIds.stream().filter(id -> !foundIds.contains(id)).toList();
  }

  private RowCallbackHandler createAssetHandler(
      Consumer<Asset> sink, Consumer<InvalidValue> onInvalidValue) {
    return database.createRowHandler(
        RecordTable.ASSET_DETAIL, onInvalidValue, RecordRowMapper::readGraphAsset, sink);
  }

  private RowCallbackHandler createPipeHandler(
      Consumer<Pipe> sink, Consumer<InvalidValue> onInvalidValue) {
    return database.createRowHandler(
        RecordTable.ASSET_FEEDS, onInvalidValue, RecordRowMapper::readGraphPipe, sink);
  }

  private boolean isCurrent(JdbcTemplate jdbc, ReplicationPosition position) {
    return database.readReplicationState(jdbc).position().isSameGeneration(position);
  }

  private interface ColumnReader {
    void readColumn(RecordRowMapper row) throws SQLException;
  }
}

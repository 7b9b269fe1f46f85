package org.watergraph.registry;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.common.ServiceUnavailableException;
import org.watergraph.model.AssetRecord;
import org.watergraph.model.HydraulicRow;
import org.watergraph.model.HydraulicTable;
import org.watergraph.model.Provenance;
import org.watergraph.model.RawRows;
import org.watergraph.model.RecordStream;
import org.watergraph.registry.jdbc.InvalidValue;
import org.watergraph.registry.jdbc.RecordRowMapper;
import org.watergraph.registry.jdbc.RegistryDatabase;
import org.watergraph.registry.load.RawRowReader;
import org.watergraph.registry.schema.RecordTable;
import org.watergraph.registry.schema.RegistryState;
import org.watergraph.replication.ReplicationPosition;

/** A consistent snapshot of all records, ordered by id. */
final class StoredRecords implements RecordStream {
  private final RegistryDatabase database;
  private final RegistryState state;
  private final Consumer<InvalidValue> onInvalidValue;

  StoredRecords(RegistryDatabase database, Consumer<InvalidValue> onInvalidValue) {
    this.database = database;
    this.state = database.callInTransaction(RegistryState::readState);
    this.onInvalidValue = onInvalidValue;
  }

  @Override
  public Provenance provenance() {
    return state.provenance();
  }

  @Override
  public void writeTo(Sink sink) {
    readSnapshot(jdbc -> readTables(jdbc, sink, StoredRecords::refuseUnlocatedAsset));
  }

  /** An asset with no usable coordinates is among the raw rows only. */
  @Override
  public void writeTo(Sink sink, RawRows.Sink rawSink) {
    readSnapshot(
        jdbc -> {
          readTables(jdbc, sink, unlocated -> {});
          RawRowReader.readTables(jdbc, database, rawSink);
        });
  }

  /** Omits assets with no usable coordinates, as the graph does, and returns the position read. */
  ReplicationPosition writeLocatedTo(Sink sink) {
    return database.callInTransaction(
        jdbc -> {
          database.ensureRepeatableRead(jdbc);
          ReplicationPosition position = database.readReplicationState(jdbc).position();
          readTables(jdbc, sink, unlocated -> {});
          return position;
        });
  }

  private static void refuseUnlocatedAsset(AssetRecord record) {
    throw new InvalidRequestException(
        InvalidRequestException.Kind.CONFLICT,
        "Asset %s has no usable lng and lat. Correct it in the registry first."
            .formatted(record.asset().id()));
  }

  private void readSnapshot(Consumer<JdbcTemplate> reader) {
    database.runInTransaction(
        jdbc -> {
          database.ensureRepeatableRead(jdbc);
          if (!RegistryState.readState(jdbc).position().isSameGeneration(state.position())) {
            throw new ServiceUnavailableException(
                "An import has just replaced the registry. Try again.");
          }
          reader.accept(jdbc);
        });
  }

  private void readTables(JdbcTemplate jdbc, Sink sink, Consumer<AssetRecord> unlocatedAssets) {
    jdbc.query(
        buildOrderedSelect(RecordTable.ASSET_DETAIL),
        row -> {
          AssetRecord record =
              database
                  .createRowMapper(RecordTable.ASSET_DETAIL, row, onInvalidValue)
                  .readAssetRecord();
          if (RecordRowMapper.hasLocation(record.asset())) {
            sink.acceptAsset(record);
          } else {
            unlocatedAssets.accept(record);
          }
        });
    jdbc.query(
        buildOrderedSelect(RecordTable.ASSET_FEEDS),
        database.createRowHandler(
            RecordTable.ASSET_FEEDS,
            onInvalidValue,
            RecordRowMapper::readPipeRecord,
            sink::acceptPipe));
    jdbc.query(
        buildOrderedSelect(RecordTable.ASSET_HISTORY) + ", event_date, kind, note",
        database.createRowHandler(
            RecordTable.ASSET_HISTORY,
            onInvalidValue,
            RecordRowMapper::readHistoryEntry,
            sink::acceptHistory));
    for (HydraulicTable table : HydraulicTable.values()) {
      jdbc.query(
          buildOrderedSelect(RecordTable.forHydraulicTable(table))
              + (table.isSequenced() ? ", seq" : ""),
          row -> {
            @Nullable Object[] values = new Object[table.getColumns().size()];
            for (int index = 0; index < values.length; index++) {
              values[index] = row.getObject(index + 1);
            }
            sink.acceptHydraulicRow(HydraulicRow.createRow(table, values));
          });
    }
  }

  private String buildOrderedSelect(RecordTable table) {
    return database.buildSelect(table, table.getColumns()) + " ORDER BY " + table.getKeyColumn();
  }
}

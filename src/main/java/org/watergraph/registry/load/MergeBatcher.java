package org.watergraph.registry.load;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.watergraph.model.AssetRecord;
import org.watergraph.model.HistoryEntry;
import org.watergraph.model.HydraulicRow;
import org.watergraph.model.HydraulicTable;
import org.watergraph.model.PipeRecord;
import org.watergraph.model.RecordStream;
import org.watergraph.registry.schema.RecordTable;
import org.watergraph.registry.schema.SqlDialect;

/** Groups the changes of a merge into batches for one table each. */
final class MergeBatcher implements RecordStream.ChangeSink {
  private static final int BATCH_SIZE = 250;

  private final Consumer<Batch> writer;
  private RecordTable table = RecordTable.ASSET_DETAIL;
  private List<@Nullable Object[]> upserts = new ArrayList<>();
  private List<RowChange> changes = new ArrayList<>();

  /** Rows to upsert, and column-level changes. */
  record Batch(RecordTable table, List<@Nullable Object[]> upserts, List<RowChange> changes) {
    int countRows() {
      return upserts.size() + changes.size();
    }

    /** {@code tableName} is the table or its staging table. The caller must lock out writers. */
    void writeTo(JdbcTemplate jdbc, SqlDialect dialect, String tableName) {
      if (!upserts.isEmpty()) {
        new RowBatch(table, upserts).upsertRows(jdbc, tableName);
      }
      RowChange.applyAll(changes, jdbc, dialect, table, tableName);
    }
  }

  private MergeBatcher(Consumer<Batch> writer) {
    this.writer = writer;
  }

  static void forEachBatch(RecordStream records, Consumer<Batch> writer) {
    MergeBatcher batches = new MergeBatcher(writer);
    records.writeChangesTo(batches);
    batches.flushBatch();
  }

  @Override
  public void acceptAsset(AssetRecord asset) {
    prepareBatch(RecordTable.ASSET_DETAIL);
    upserts.add(RowBatcher.toRow(asset));
  }

  @Override
  public void acceptPipe(PipeRecord pipe) {
    prepareBatch(RecordTable.ASSET_FEEDS);
    upserts.add(RowBatcher.toRow(pipe));
  }

  @Override
  public void acceptHistory(HistoryEntry entry) {
    prepareBatch(RecordTable.ASSET_HISTORY);
    upserts.add(RowBatcher.toRow(entry));
  }

  @Override
  public void changeAsset(@Nullable AssetRecord before, @Nullable AssetRecord after) {
    prepareBatch(RecordTable.ASSET_DETAIL);
    changes.add(
        new RowChange(
            requireNonNull(after == null ? before : after).asset().id(),
            before == null ? null : RowBatcher.toRow(before),
            after == null ? null : RowBatcher.toRow(after),
            before == null || after == null));
  }

  @Override
  public void changePipe(@Nullable PipeRecord before, @Nullable PipeRecord after) {
    prepareBatch(RecordTable.ASSET_FEEDS);
    changes.add(
        new RowChange(
            requireNonNull(after == null ? before : after).pipe().id(),
            before == null ? null : RowBatcher.toRow(before),
            after == null ? null : RowBatcher.toRow(after),
            before == null
                || after == null
                || !before.pipe().from().equals(after.pipe().from())
                || !before.pipe().to().equals(after.pipe().to())));
  }

  @Override
  public void removeHydraulicRows(HydraulicTable hydraulicTable, String key) {
    prepareBatch(RecordTable.forHydraulicTable(hydraulicTable));
    changes.add(new RowChange(key, null, null, false));
  }

  @Override
  public void acceptHydraulicRow(HydraulicRow row) {
    prepareBatch(RecordTable.forHydraulicTable(row.table()));
    changes.add(new RowChange(row.getKey(), null, row.values().toArray(), false));
  }

  private void prepareBatch(RecordTable target) {
    if (target != table || upserts.size() + changes.size() == BATCH_SIZE) {
      flushBatch();
      table = target;
    }
  }

  private void flushBatch() {
    Batch batch = new Batch(table, upserts, changes);
    upserts = new ArrayList<>();
    changes = new ArrayList<>();
    if (batch.countRows() > 0) {
      writer.accept(batch);
    }
  }
}

package org.watergraph.registry.load;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.SerialExecutor;
import org.watergraph.model.AssetAttribute;
import org.watergraph.model.AssetRecord;
import org.watergraph.model.Attribute;
import org.watergraph.model.AttributeValues;
import org.watergraph.model.HistoryEntry;
import org.watergraph.model.HydraulicRow;
import org.watergraph.model.PipeAttribute;
import org.watergraph.model.PipeRecord;
import org.watergraph.model.RecordStream;
import org.watergraph.registry.schema.RecordTable;
import tools.jackson.databind.json.JsonMapper;

/** Splits records into batches, and writes each on a second thread while the next are read. */
final class RowBatcher implements RecordStream.Sink {
  private static final int ROWS_PER_BATCH = 250;
  private static final int MAX_QUEUED_BATCHES = 64;

  private final Consumer<RowBatch> writer;
  private final SerialExecutor executor = new SerialExecutor(MAX_QUEUED_BATCHES);
  private RecordTable table = RecordTable.ASSET_DETAIL;
  private List<@Nullable Object[]> rows = new ArrayList<>();

  private RowBatcher(Consumer<RowBatch> writer) {
    this.writer = writer;
  }

  /** When this returns or throws, {@code writer} is idle. It is not called again after it fails. */
  static void writeInBatches(RecordStream records, Consumer<RowBatch> writer) {
    RowBatcher batcher = new RowBatcher(writer);
    try {
      records.writeTo(batcher);
      batcher.flushBatch();
    } finally {
      batcher.executor.awaitCompletion();
    }
  }

  @Override
  public void acceptAsset(AssetRecord record) {
    addRow(RecordTable.ASSET_DETAIL, toRow(record));
  }

  @Override
  public void acceptPipe(PipeRecord record) {
    addRow(RecordTable.ASSET_FEEDS, toRow(record));
  }

  @Override
  public void acceptHistory(HistoryEntry entry) {
    addRow(RecordTable.ASSET_HISTORY, toRow(entry));
  }

  @Override
  public void acceptHydraulicRow(HydraulicRow row) {
    addRow(RecordTable.forHydraulicTable(row.table()), row.values().toArray());
  }

  static @Nullable Object[] toRow(AssetRecord record) {
    return toRow(AssetAttribute.ALL, record, record.specs());
  }

  static @Nullable Object[] toRow(PipeRecord record) {
    return toRow(PipeAttribute.ALL, record, record.specs());
  }

  static @Nullable Object[] toRow(HistoryEntry entry) {
    return new @Nullable Object[] {
      entry.assetId(), entry.date().toString(), entry.kind(), entry.note()
    };
  }

  private static <A extends Attribute> @Nullable Object[] toRow(
      List<A> attributes, AttributeValues<A> values, Map<String, String> specs) {
    @Nullable Object[] row = new Object[attributes.size() + 1];
    for (int i = 0; i < attributes.size(); i++) {
      Object value = values.getScalar(attributes.get(i));
      row[i] = value instanceof Boolean flag ? Integer.valueOf(flag ? 1 : 0) : value;
    }
    row[attributes.size()] = specs.isEmpty() ? null : JsonMapper.shared().writeValueAsString(specs);
    return row;
  }

  private void addRow(RecordTable targetTable, @Nullable Object[] row) {
    if (targetTable != table || rows.size() == ROWS_PER_BATCH) {
      flushBatch();
      table = targetTable;
    }
    rows.add(row);
  }

  private void flushBatch() {
    if (rows.isEmpty()) {
      return;
    }
    RowBatch batch = new RowBatch(table, rows);
    rows = new ArrayList<>(ROWS_PER_BATCH);
    executor.submitTask(() -> writer.accept(batch));
  }
}

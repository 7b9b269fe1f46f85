package org.watergraph.registry;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.watergraph.model.Asset;
import org.watergraph.model.AssetRecord;
import org.watergraph.model.HistoryEntry;
import org.watergraph.model.HydraulicRow;
import org.watergraph.model.Pipe;
import org.watergraph.model.PipeRecord;
import org.watergraph.model.Provenance;
import org.watergraph.model.RecordStream;

/** Records held in lists, so that tests can build and compare them. */
public record RecordLists(
    Provenance provenance,
    List<AssetRecord> assets,
    List<PipeRecord> pipes,
    List<HistoryEntry> history,
    List<HydraulicRow> hydraulicRows)
    implements RecordStream, RecordStream.Sink {

  public RecordLists(
      Provenance provenance,
      List<AssetRecord> assets,
      List<PipeRecord> pipes,
      List<HistoryEntry> history) {
    this(provenance, assets, pipes, history, new ArrayList<>());
  }

  public static RecordLists createEmpty(Provenance provenance) {
    return new RecordLists(provenance, new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
  }

  public static RecordLists copyOf(RecordStream records) {
    RecordLists copy = createEmpty(records.provenance());
    records.writeTo(copy);
    return copy;
  }

  /** Junctions in a row, each costing 1: {@code a00000 -> a00001 -> ...} for the prefix "a". */
  public static RecordLists createChain(String prefix, int size) {
    RecordLists chain = createEmpty(Provenance.SURVEYED);
    List<String> ids =
        IntStream.range(0, size).mapToObj(i -> prefix + "%05d".formatted(i)).toList();
    for (int i = 0; i < size; i++) {
      Asset asset = Asset.builder(ids.get(i), "Junction", i / 1e4, 18).cost(1.0).build();
      chain.acceptAsset(new AssetRecord(asset));
      if (i > 0) {
        chain.acceptPipe(new PipeRecord(new Pipe(ids.get(i), ids.get(i - 1), ids.get(i), false)));
      }
    }
    return chain;
  }

  /** Returns these records, and runs {@code action} before the import ends. */
  public RecordStream followedBy(Runnable action) {
    return new RecordStream() {
      @Override
      public Provenance provenance() {
        return provenance;
      }

      @Override
      public void writeTo(Sink sink) {
        RecordLists.this.writeTo(sink);
        action.run();
      }
    };
  }

  @Override
  public void writeTo(RecordStream.Sink sink) {
    assets.forEach(sink::acceptAsset);
    pipes.forEach(sink::acceptPipe);
    history.forEach(sink::acceptHistory);
    hydraulicRows.forEach(sink::acceptHydraulicRow);
  }

  @Override
  public void acceptHydraulicRow(HydraulicRow row) {
    hydraulicRows.add(row);
  }

  @Override
  public void acceptAsset(AssetRecord asset) {
    assets.add(asset);
  }

  @Override
  public void acceptPipe(PipeRecord pipe) {
    pipes.add(pipe);
  }

  @Override
  public void acceptHistory(HistoryEntry entry) {
    history.add(entry);
  }
}

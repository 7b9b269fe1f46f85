package org.watergraph.store.memory;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.time.Instant;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.watergraph.common.SerialExecutor;
import org.watergraph.geo.GeohashCell;
import org.watergraph.graph.Topology;
import org.watergraph.model.Pipe;
import org.watergraph.replication.GraphProjection;

/**
 * Builds a complete graph from a projection. Assets are numbered in geohash order, so that
 * geographic neighbours, which a query visits together, are adjacent in memory.
 */
final class SnapshotBuilder {
  private final ElementTables.TypeDictionary types = new ElementTables.TypeDictionary();
  private final CopyOnWritePages<AssetPage> assets = AssetPage.createPages();
  private final CopyOnWritePages<PipePage> pipes = PipePage.createPages();
  private final IdIndex pipeIds = new IdIndex(0);

  // Pipes and assets are read concurrently, so endpoint ids are buffered as text.
  private final CopyOnWritePages<TextPage> fromIds = TextPage.createPages();
  private final CopyOnWritePages<TextPage> toIds = TextPage.createPages();

  private record AssetIndexes(IdIndex ids, CellIndex cells) {}

  private SnapshotBuilder() {}

  static MemorySnapshot buildSnapshot(
      GraphProjection projection, int precision, long topologyVersion) {
    SnapshotBuilder builder = new SnapshotBuilder();
    AssetIndexes indexes = builder.readProjection(projection);
    ElementTables tables =
        new ElementTables(
            indexes.ids, builder.assets, builder.types, builder.pipeIds, builder.pipes);
    MemorySnapshot.Metadata metadata =
        new MemorySnapshot.Metadata(
            projection.position(),
            projection.provenance(),
            precision,
            Instant.now(),
            builder.pipeIds.getHandleLimit(),
            topologyVersion);
    return new MemorySnapshot(
        tables, indexes.cells, metadata, builder.buildAdjacency(tables), null);
  }

  private AssetIndexes readProjection(GraphProjection projection) {
    SerialExecutor executor = new SerialExecutor(1);
    try {
      executor.submitTask(() -> projection.forEachPipe(this::addPipe));
      return readAssets(projection);
    } finally {
      executor.awaitCompletion();
    }
  }

  private void addPipe(Pipe pipe) {
    int handle = pipeIds.internId(IdIndex.toUtf8(pipe.id()));
    pipes.getForWrite(handle).setPipe(CopyOnWritePages.toSlot(handle), pipe);
    fromIds
        .getForWrite(handle)
        .setText(CopyOnWritePages.toSlot(handle), IdIndex.toUtf8(pipe.from()));
    toIds.getForWrite(handle).setText(CopyOnWritePages.toSlot(handle), IdIndex.toUtf8(pipe.to()));
  }

  private AssetIndexes readAssets(GraphProjection projection) {
    CopyOnWritePages<AssetPage> rows = AssetPage.createPages();
    CopyOnWritePages<TextPage> rowIds = TextPage.createPages();
    LongArrayList rowKeys = new LongArrayList();
    projection.forEachAsset(
        asset -> {
          int row = rowKeys.size();
          rows.getForWrite(row)
              .setAsset(CopyOnWritePages.toSlot(row), asset, types.encodeType(asset.type()));
          rowIds.getForWrite(row).setText(CopyOnWritePages.toSlot(row), IdIndex.toUtf8(asset.id()));
          rowKeys.add(GeohashCell.encodeKey(asset.lng(), asset.lat()));
        });
    long[] keys = rowKeys.elements();
    long[] order = LongStream.range(0, keys.length).toArray();
    LongArrays.radixSort(keys, order, 0, rowKeys.size());

    IdIndex ids = new IdIndex(rowKeys.size());
    for (int i = 0; i < rowKeys.size(); i++) {
      int row = (int) order[i];
      int nextHandle = ids.getHandleLimit();
      // A scan can return a row twice during an update; replaying the change corrects it.
      if (ids.internId(rowIds.getForRead(row).getBytes(CopyOnWritePages.toSlot(row)))
          == nextHandle) {
        assets
            .getForWrite(nextHandle)
            .setAsset(
                CopyOnWritePages.toSlot(nextHandle),
                rows.getForRead(row),
                CopyOnWritePages.toSlot(row));
        keys[nextHandle] = keys[i];
      }
    }
    return new AssetIndexes(ids, CellIndex.fromSortedKeys(keys, ids.getHandleLimit()));
  }

  private AdjacencyBuilder buildAdjacency(ElementTables tables) {
    // Lookups are read-only and run in parallel; only a missing asset needs a write.
    IntStream.range(0, pipeIds.getHandleLimit())
        .parallel()
        .forEach(pipe -> resolveEndpoints(pipe, tables.assetIds()::findHandle));
    AdjacencyBuilder adjacencyBuilder = new AdjacencyBuilder();
    for (int pipe = 0; pipe < pipeIds.getHandleLimit(); pipe++) {
      PipePage page = pipes.getForRead(pipe);
      int slot = CopyOnWritePages.toSlot(pipe);
      if (page.getFromAsset(slot) == Topology.NONE || page.getToAsset(slot) == Topology.NONE) {
        resolveEndpoints(pipe, tables::reserveAsset);
      }
      adjacencyBuilder.addPipe(pipe, page.getFromAsset(slot), page.getToAsset(slot));
    }
    IntStream.range(0, assets.getPageCount()).forEach(adjacencyBuilder::getPipeEnds);
    return adjacencyBuilder;
  }

  private void resolveEndpoints(int pipe, ToIntFunction<byte[]> handleLookup) {
    int slot = CopyOnWritePages.toSlot(pipe);
    pipes
        .getForRead(pipe)
        .setEndpoints(
            slot,
            handleLookup.applyAsInt(fromIds.getForRead(pipe).getBytes(slot)),
            handleLookup.applyAsInt(toIds.getForRead(pipe).getBytes(slot)));
  }
}

package org.watergraph.store.memory;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Map;
import java.util.Objects;
import org.watergraph.geo.GeohashCell;
import org.watergraph.graph.StatusOverrides;
import org.watergraph.graph.Topology;
import org.watergraph.model.Asset;
import org.watergraph.model.MissingValues;
import org.watergraph.model.Pipe;
import org.watergraph.replication.ChangeBatch;
import org.watergraph.replication.ReplicationPosition;

/** Builds the next version of a graph from a change batch, copying only the affected pages. */
final class SnapshotUpdater {
  private final MemorySnapshot previous;
  private final ElementTables tables;
  private final CellIndex.Updater cellUpdater;
  private final AdjacencyBuilder adjacencyBuilder = new AdjacencyBuilder();
  private final IntSet changedPipes = new IntOpenHashSet();

  /** Assets that were removed or lost a pipe, whose handles may now be unreferenced. */
  private final IntSet releaseCandidates = new IntOpenHashSet();

  private long pipeCount;

  private SnapshotUpdater(MemorySnapshot previous) {
    this.previous = previous;
    this.tables = previous.getTables().createFork();
    this.cellUpdater = previous.getCellIndex().createUpdater();
    this.pipeCount = previous.getMetadata().pipeCount();
  }

  /** The new graph gets {@code topologyVersion} unless only scores, such as health, changed. */
  static MemorySnapshot applyChanges(
      MemorySnapshot previous, ChangeBatch changes, long topologyVersion) {
    SnapshotUpdater updater = new SnapshotUpdater(previous);
    changes.assets().forEach(updater::upsertAsset);
    changes.pipes().forEach(updater::upsertPipe);
    changes.removedAssets().forEach(updater::removeAsset);
    changes.removedPipes().forEach(updater::removePipe);
    return updater.buildSnapshot(changes.position(), topologyVersion);
  }

  /** Forks {@code base}, so that queries read the overridden statuses at full speed. */
  static MemorySnapshot applyStatuses(MemorySnapshot base, StatusOverrides overrides) {
    SnapshotUpdater updater = new SnapshotUpdater(base);
    // A hash, so that the same overrides on the same topology keep their cached analyses.
    long topologyVersion = HashCommon.murmurHash3(base.getTopologyVersion());
    for (Map.Entry<String, Boolean> entry : overrides.assets().entrySet()) {
      int asset = base.findAsset(entry.getKey());
      if (asset != Topology.NONE && entry.getValue() != base.isClosed(asset)) {
        updater.upsertAsset(overrides.applyTo(base.getAsset(asset)));
        topologyVersion += HashCommon.murmurHash3(-2L * asset - 1);
      }
    }
    for (Map.Entry<String, Boolean> entry : overrides.pipes().entrySet()) {
      int pipe = base.findPipe(entry.getKey());
      if (pipe != Topology.NONE && entry.getValue() != base.isPipeClosed(pipe)) {
        updater.upsertPipe(overrides.applyTo(base.getPipe(pipe)));
        topologyVersion += HashCommon.murmurHash3(-2L * pipe - 2);
      }
    }
    return updater.buildSnapshot(base.getMetadata().position(), topologyVersion);
  }

  private void upsertAsset(Asset asset) {
    int handle = tables.reserveAsset(IdIndex.toUtf8(asset.id()));
    AssetPage page = tables.assets().getForWrite(handle);
    int slot = CopyOnWritePages.toSlot(handle);
    if (!page.isPresent(slot) || changesTopology(asset, page, slot)) {
      clearAsset(handle);
      cellUpdater.addAsset(GeohashCell.encodeKey(asset.lng(), asset.lat()), handle);
    }
    page.setAsset(slot, asset, tables.types().encodeType(asset.type()));
  }

  private static boolean changesTopology(Asset asset, AssetPage page, int slot) {
    return asset.lng() != page.getLng(slot)
        || asset.lat() != page.getLat(slot)
        || asset.closed() != page.isClosed(slot)
        || asset.getRole() != page.getRole(slot)
        || Objects.requireNonNullElse(asset.criticality(), 0) != page.getCriticality(slot)
        || Objects.requireNonNullElse(asset.properties(), -1) != page.getProperties(slot)
        || (MissingValues.toNaN(asset.demandLps()) > 0) != (page.getDemandLps(slot) > 0);
  }

  private void removeAsset(String id) {
    int handle = tables.assetIds().findHandle(IdIndex.toUtf8(id));
    if (handle != Topology.NONE) {
      clearAsset(handle);
      releaseCandidates.add(handle);
    }
  }

  /**
   * Removes an asset from its cell. Adjacency entries copy its status, so both ends are rebuilt.
   */
  private void clearAsset(int asset) {
    AssetPage page = tables.assets().getForWrite(asset);
    int slot = CopyOnWritePages.toSlot(asset);
    if (page.isPresent(slot)) {
      cellUpdater.removeAsset(GeohashCell.encodeKey(page.getLng(slot), page.getLat(slot)), asset);
      page.clearSlot(slot);
    }
    invalidateAdjacency(asset);
    previous
        .getAdjacencyPage(asset >>> CopyOnWritePages.PAGE_SHIFT)
        .forEachNeighbour(slot, this::invalidateAdjacency);
  }

  private void upsertPipe(Pipe pipe) {
    int handle = tables.pipeIds().internId(IdIndex.toUtf8(pipe.id()));
    PipePage page = detachPipe(handle);
    int from = tables.reserveAsset(IdIndex.toUtf8(pipe.from()));
    int to = tables.reserveAsset(IdIndex.toUtf8(pipe.to()));
    page.setPipe(CopyOnWritePages.toSlot(handle), pipe);
    page.setEndpoints(CopyOnWritePages.toSlot(handle), from, to);
    pipeCount++;
  }

  private void removePipe(String id) {
    int handle = tables.pipeIds().findHandle(IdIndex.toUtf8(id));
    if (handle != Topology.NONE) {
      detachPipe(handle).clearSlot(CopyOnWritePages.toSlot(handle));
      tables.pipeIds().releaseHandle(handle);
    }
  }

  private PipePage detachPipe(int pipe) {
    PipePage page = tables.pipes().getForWrite(pipe);
    int slot = CopyOnWritePages.toSlot(pipe);
    if (page.isPresent(slot)) {
      for (int asset : new int[] {page.getFromAsset(slot), page.getToAsset(slot)}) {
        invalidateAdjacency(asset);
        releaseCandidates.add(asset);
      }
      pipeCount--;
    }
    changedPipes.add(pipe);
    return page;
  }

  private void invalidateAdjacency(int asset) {
    adjacencyBuilder.getPipeEnds(asset >>> CopyOnWritePages.PAGE_SHIFT);
  }

  private MemorySnapshot buildSnapshot(ReplicationPosition position, long topologyVersion) {
    for (int pipe : changedPipes) {
      PipePage page = tables.pipes().getForRead(pipe);
      if (page.isPresent(CopyOnWritePages.toSlot(pipe))) {
        adjacencyBuilder.addPipe(
            pipe,
            page.getFromAsset(CopyOnWritePages.toSlot(pipe)),
            page.getToAsset(CopyOnWritePages.toSlot(pipe)));
      }
    }
    int[] pages = adjacencyBuilder.getChangedPages();
    for (int page : pages) {
      previous
          .getAdjacencyPage(page)
          .collectEndsExcept(
              changedPipes,
              page << CopyOnWritePages.PAGE_SHIFT,
              adjacencyBuilder.getPipeEnds(page));
    }
    MemorySnapshot.Metadata previousMetadata = previous.getMetadata();
    long version = pages.length == 0 ? previousMetadata.topologyVersion() : topologyVersion;
    MemorySnapshot.Metadata metadata =
        new MemorySnapshot.Metadata(
            position,
            previousMetadata.provenance(),
            previousMetadata.precision(),
            previousMetadata.seededAt(),
            pipeCount,
            version);
    MemorySnapshot graph =
        new MemorySnapshot(tables, cellUpdater.buildIndex(), metadata, adjacencyBuilder, previous);
    for (int asset : releaseCandidates) {
      if (!graph.hasAsset(asset)
          && graph
              .getAdjacencyPage(asset >>> CopyOnWritePages.PAGE_SHIFT)
              .hasNoPipes(CopyOnWritePages.toSlot(asset))) {
        tables.assetIds().releaseHandle(asset);
      }
    }
    return graph;
  }
}

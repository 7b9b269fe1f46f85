package org.watergraph.store.memory;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntLists;
import java.time.Instant;
import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;
import org.watergraph.geo.BoundingBox;
import org.watergraph.geo.BoundingBoxBuilder;
import org.watergraph.geo.GeohashCell;
import org.watergraph.geo.Line;
import org.watergraph.geo.Shape;
import org.watergraph.graph.GraphSnapshot;
import org.watergraph.graph.GraphSummary;
import org.watergraph.graph.PipeCursor;
import org.watergraph.graph.StatusOverrides;
import org.watergraph.graph.TraversalMode;
import org.watergraph.model.AssetRole;
import org.watergraph.model.Provenance;
import org.watergraph.replication.GraphProjection;
import org.watergraph.replication.ReplicationPosition;

/** One immutable version of the graph in memory. */
final class MemorySnapshot implements GraphSnapshot {
  private final ElementTables tables;
  private final CopyOnWritePages<AssetPage> assets;
  private final CopyOnWritePages<PipePage> pipes;
  private final CellIndex cellIndex;
  private final AdjacencyPage[] adjacencyPages;
  private final PageSummary[] pageSummaries;
  private final IntArrayList supplies = new IntArrayList();
  private final Metadata metadata;
  private final GraphSummary summary;

  /** The properties of one version of the graph. */
  record Metadata(
      ReplicationPosition position,
      Provenance provenance,
      int precision,
      Instant seededAt,
      long pipeCount,
      long topologyVersion) {}

  /**
   * Rebuilds the adjacency and summaries of changed pages, and shares the rest with {@code
   * previous}.
   *
   * @param adjacencyBuilder all pipe ends of each changed page
   */
  MemorySnapshot(
      ElementTables tables,
      CellIndex cellIndex,
      Metadata metadata,
      AdjacencyBuilder adjacencyBuilder,
      @Nullable MemorySnapshot previous) {
    this.tables = tables;
    this.assets = tables.assets();
    this.pipes = tables.pipes();
    this.cellIndex = cellIndex;
    this.metadata = metadata;
    adjacencyPages =
        Arrays.copyOf(
            previous == null ? new AdjacencyPage[0] : previous.adjacencyPages,
            assets.getPageCount());
    pageSummaries =
        Arrays.copyOf(
            previous == null ? new PageSummary[0] : previous.pageSummaries, assets.getPageCount());
    Arrays.stream(adjacencyBuilder.getChangedPages())
        .parallel()
        .forEach(
            page -> {
              adjacencyPages[page] =
                  AdjacencyPage.buildPage(adjacencyBuilder.removePipeEnds(page), this);
              pageSummaries[page] = new PageSummary(this, page, adjacencyPages[page]);
            });
    BoundingBoxBuilder extent = new BoundingBoxBuilder();
    for (PageSummary pageSummary : pageSummaries) {
      extent.addAll(pageSummary.getExtent());
      supplies.addAll(pageSummary.getSupplies());
    }
    summary =
        new GraphSummary(
            cellIndex.getAssetCount(),
            metadata.pipeCount,
            extent.buildBox(),
            metadata.precision,
            metadata.provenance,
            metadata.position.version(),
            metadata.seededAt);
  }

  ElementTables getTables() {
    return tables;
  }

  CellIndex getCellIndex() {
    return cellIndex;
  }

  Metadata getMetadata() {
    return metadata;
  }

  AdjacencyPage getAdjacencyPage(int page) {
    return page < adjacencyPages.length ? adjacencyPages[page] : AdjacencyPage.EMPTY;
  }

  @Override
  public GraphSummary getSummary() {
    return summary;
  }

  @Override
  public int findAsset(String id) {
    int asset = tables.assetIds().findHandle(IdIndex.toUtf8(id));
    return asset != NONE && hasAsset(asset) ? asset : NONE;
  }

  @Override
  public int findPipe(String id) {
    int pipe = tables.pipeIds().findHandle(IdIndex.toUtf8(id));
    return pipe != NONE && hasPipe(pipe) ? pipe : NONE;
  }

  @Override
  public PipeCursor createCursor(TraversalMode mode) {
    return new AdjacencyPage.Cursor(adjacencyPages, mode);
  }

  @Override
  public void forEachCandidate(Shape shape, CandidateConsumer consumer) {
    cellIndex.forEachCandidate(shape, consumer);
  }

  @Override
  public void countAssetsByCell(BoundingBox box, int bits, ObjLongConsumer<GeohashCell> consumer) {
    cellIndex.countAssetsByCell(box, GeohashCell.WORLD, bits, consumer);
  }

  @Override
  public IntList getSupplies() {
    return IntLists.unmodifiable(supplies);
  }

  @Override
  public void forEachPipeIn(BoundingBox box, double minDiameterMm, IntConsumer consumer) {
    IntConsumer exactFilter =
        pipe -> {
          if ((minDiameterMm == 0 || getDiameterMm(pipe) >= minDiameterMm)
              && getGeometry(pipe).getBounds().intersects(box)) {
            consumer.accept(pipe);
          }
        };
    for (PageSummary pageSummary : pageSummaries) {
      pageSummary.forEachCandidatePipe(box, minDiameterMm, exactFilter);
    }
  }

  @Override
  public String getAssetId(int asset) {
    return tables.assetIds().getId(asset);
  }

  @Override
  public void writeAssetId(int asset, Utf8Consumer consumer) {
    tables.assetIds().writeId(asset, consumer);
  }

  @Override
  public String getType(int asset) {
    return tables
        .types()
        .decodeType(assets.getForRead(asset).getTypeCode(CopyOnWritePages.toSlot(asset)));
  }

  @Override
  public boolean hasAsset(int handle) {
    return assets.getForRead(handle).isPresent(CopyOnWritePages.toSlot(handle));
  }

  @Override
  public AssetRole getRole(int asset) {
    return assets.getForRead(asset).getRole(CopyOnWritePages.toSlot(asset));
  }

  @Override
  public boolean isClosed(int asset) {
    return assets.getForRead(asset).isClosed(CopyOnWritePages.toSlot(asset));
  }

  @Override
  public double getLng(int asset) {
    return assets.getForRead(asset).getLng(CopyOnWritePages.toSlot(asset));
  }

  @Override
  public double getLat(int asset) {
    return assets.getForRead(asset).getLat(CopyOnWritePages.toSlot(asset));
  }

  @Override
  public int getCriticality(int asset) {
    return assets.getForRead(asset).getCriticality(CopyOnWritePages.toSlot(asset));
  }

  @Override
  public int getExplicitProperties(int asset) {
    return assets.getForRead(asset).getProperties(CopyOnWritePages.toSlot(asset));
  }

  @Override
  public double getCost(int asset) {
    return assets.getForRead(asset).getCost(CopyOnWritePages.toSlot(asset));
  }

  @Override
  public double getHealth(int asset) {
    return assets.getForRead(asset).getHealth(CopyOnWritePages.toSlot(asset));
  }

  @Override
  public double getDemandLps(int asset) {
    return assets.getForRead(asset).getDemandLps(CopyOnWritePages.toSlot(asset));
  }

  @Override
  public int getFromAsset(int pipe) {
    return pipes.getForRead(pipe).getFromAsset(CopyOnWritePages.toSlot(pipe));
  }

  @Override
  public int getToAsset(int pipe) {
    return pipes.getForRead(pipe).getToAsset(CopyOnWritePages.toSlot(pipe));
  }

  @Override
  public boolean isTwoWay(int pipe) {
    return pipes.getForRead(pipe).isTwoWay(CopyOnWritePages.toSlot(pipe));
  }

  @Override
  public boolean isPipeClosed(int pipe) {
    return pipes.getForRead(pipe).isClosed(CopyOnWritePages.toSlot(pipe));
  }

  @Override
  public double getExplicitLengthM(int pipe) {
    return pipes.getForRead(pipe).getLengthM(CopyOnWritePages.toSlot(pipe));
  }

  @Override
  public double getDiameterMm(int pipe) {
    return pipes.getForRead(pipe).getDiameterMm(CopyOnWritePages.toSlot(pipe));
  }

  @Override
  public @Nullable Line getExplicitGeometry(int pipe) {
    return pipes.getForRead(pipe).getGeometry(CopyOnWritePages.toSlot(pipe));
  }

  @Override
  public String getPipeId(int pipe) {
    return tables.pipeIds().getId(pipe);
  }

  @Override
  public int getAssetHandleLimit() {
    return tables.assetIds().getHandleLimit();
  }

  @Override
  public int getPipeHandleLimit() {
    return tables.pipeIds().getHandleLimit();
  }

  @Override
  public boolean hasPipe(int handle) {
    return hasStoredPipe(handle) && hasAsset(getFromAsset(handle)) && hasAsset(getToAsset(handle));
  }

  /** Like {@link #hasPipe}, but also true for a dangling pipe. */
  boolean hasStoredPipe(int handle) {
    return pipes.getForRead(handle).isPresent(CopyOnWritePages.toSlot(handle));
  }

  @Override
  public long getTopologyVersion() {
    return metadata.topologyVersion;
  }

  @Override
  public GraphProjection toProjection() {
    return new SnapshotProjection(this);
  }

  @Override
  public GraphSnapshot withStatuses(StatusOverrides overrides) {
    return overrides.isEmpty() ? this : SnapshotUpdater.applyStatuses(this, overrides);
  }
}

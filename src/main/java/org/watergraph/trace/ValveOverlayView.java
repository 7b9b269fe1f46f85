package org.watergraph.trace;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.watergraph.geo.Line;
import org.watergraph.graph.ForwardingView;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.StatusOverrides;
import org.watergraph.trace.ValveSite.SiteId;

/**
 * A {@link ValveOverlay} with attributes. A new valve and its stub both have the id {@code
 * new:PIPE:ASSET}, and are located at the site's asset. Region searches do not find them.
 */
public final class ValveOverlayView extends ForwardingView {
  private final GraphView base;
  private final ValveOverlay overlay;
  private final List<SiteId> siteIds;
  private final List<String> addedIds;

  private ValveOverlayView(GraphView base, ValveOverlay overlay, List<SiteId> siteIds) {
    super(base, overlay);
    this.base = base;
    this.overlay = overlay;
    this.siteIds = siteIds;
    addedIds = siteIds.stream().map(id -> "new:" + id.pipeId() + ":" + id.assetId()).toList();
  }

  /** Returns {@code base} with one valve at each site. Throws for a site that it does not have. */
  public static GraphView addValves(GraphView base, List<SiteId> siteIds) {
    List<SiteId> distinctIds = siteIds.stream().distinct().toList();
    List<ValveSite> sites = distinctIds.stream().map(id -> id.requireSite(base)).toList();
    return sites.isEmpty()
        ? base
        : new ValveOverlayView(base, new ValveOverlay(base, sites), distinctIds);
  }

  /** Expresses {@code failure} in base elements: a failed new valve or stub blocks its pipe. */
  public Failure toBaseFailure(Failure failure) {
    IntList blocked =
        HandleLists.concatHandles(
            failure.getPipes(), HandleLists.filterHandles(failure.getAssets(), overlay::isAdded));
    return new Failure(
        HandleLists.filterHandles(failure.getAssets(), asset -> !overlay.isAdded(asset)),
        IntArrayList.toList(blocked.intStream().map(overlay::getBasePipe)));
  }

  @Override
  public GraphView withStatuses(StatusOverrides overrides) {
    return addValves(base.withStatuses(overrides), siteIds);
  }

  @Override
  public int findAsset(String id) {
    return findHandle(id, base.findAsset(id));
  }

  @Override
  public int findPipe(String id) {
    return findHandle(id, base.findPipe(id));
  }

  @Override
  public String getAssetId(int asset) {
    return overlay.isAdded(asset) ? getAddedId(asset) : base.getAssetId(asset);
  }

  @Override
  public String getType(int asset) {
    return overlay.isAdded(asset) ? "Valve" : base.getType(asset);
  }

  @Override
  public double getLng(int asset) {
    return base.getLng(overlay.getBaseAsset(asset));
  }

  @Override
  public double getLat(int asset) {
    return base.getLat(overlay.getBaseAsset(asset));
  }

  @Override
  public int getCriticality(int asset) {
    return overlay.isAdded(asset) ? 0 : base.getCriticality(asset);
  }

  @Override
  public double getCost(int asset) {
    return overlay.isAdded(asset) ? Double.NaN : base.getCost(asset);
  }

  @Override
  public double getHealth(int asset) {
    return overlay.isAdded(asset) ? Double.NaN : base.getHealth(asset);
  }

  @Override
  public double getDemandLps(int asset) {
    return overlay.isAdded(asset) ? Double.NaN : base.getDemandLps(asset);
  }

  @Override
  public int getExplicitProperties(int asset) {
    return overlay.isAdded(asset) ? -1 : base.getExplicitProperties(asset);
  }

  @Override
  public String getPipeId(int pipe) {
    return overlay.isAdded(pipe) ? getAddedId(pipe) : base.getPipeId(pipe);
  }

  @Override
  public double getExplicitLengthM(int pipe) {
    return overlay.isAdded(pipe) ? 0 : base.getExplicitLengthM(pipe);
  }

  @Override
  public double getDiameterMm(int pipe) {
    return base.getDiameterMm(overlay.getBasePipe(pipe));
  }

  @Override
  public @Nullable Line getExplicitGeometry(int pipe) {
    return overlay.isAdded(pipe) ? null : base.getExplicitGeometry(pipe);
  }

  private int findHandle(String id, int baseHandle) {
    int siteIndex = baseHandle == NONE ? addedIds.indexOf(id) : -1;
    return siteIndex < 0 ? baseHandle : overlay.getAddedHandle(siteIndex);
  }

  private String getAddedId(int handle) {
    return addedIds.get(handle - overlay.getAddedHandle(0));
  }
}

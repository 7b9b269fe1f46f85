package org.watergraph.graph;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import org.watergraph.model.AssetRole;
import org.watergraph.replication.GraphProjection;

/** A snapshot in which stuck valves have the role of junctions, so that they end no segment. */
public final class StuckValveSnapshot extends ForwardingView implements GraphSnapshot {
  private final GraphSnapshot base;
  private final IntSet stuckValves;
  private final long topologyVersion;

  private StuckValveSnapshot(GraphSnapshot base, IntList stuckValves) {
    super(base, base);
    this.base = base;
    this.stuckValves = new IntOpenHashSet(stuckValves);
    long stuckHash =
        stuckValves.intStream().mapToLong(valve -> HashCommon.murmurHash3(valve + 1L)).sum();
    topologyVersion = base.getTopologyVersion() + HashCommon.murmurHash3(stuckHash);
  }

  public static GraphSnapshot withStuckValves(GraphSnapshot base, IntList stuckValves) {
    return stuckValves.isEmpty() ? base : new StuckValveSnapshot(base, stuckValves);
  }

  @Override
  public GraphSnapshot withStatuses(StatusOverrides overrides) {
    return withStuckValves(base.withStatuses(overrides), new IntArrayList(stuckValves));
  }

  @Override
  public AssetRole getRole(int asset) {
    AssetRole role = base.getRole(asset);
    return role == AssetRole.VALVE && stuckValves.contains(asset) ? AssetRole.PASSAGE : role;
  }

  @Override
  public long getTopologyVersion() {
    return topologyVersion;
  }

  @Override
  public int getAssetHandleLimit() {
    return base.getAssetHandleLimit();
  }

  @Override
  public boolean hasAsset(int handle) {
    return base.hasAsset(handle);
  }

  @Override
  public int getPipeHandleLimit() {
    return base.getPipeHandleLimit();
  }

  @Override
  public boolean hasPipe(int handle) {
    return base.hasPipe(handle);
  }

  @Override
  public GraphProjection toProjection() {
    return base.toProjection();
  }
}

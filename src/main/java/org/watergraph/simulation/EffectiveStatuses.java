package org.watergraph.simulation;

import org.watergraph.model.Asset;
import org.watergraph.model.Pipe;
import org.watergraph.simulation.network.NetworkIndex;

/** Which assets and pipes carry nothing during a disruption. */
record EffectiveStatuses(NetworkIndex network, Disruption disruption) {
  boolean isAssetBlocked(int index) {
    Asset asset = network.getAsset(index);
    return disruption.failedAssetIds().contains(asset.id())
        || disruption.statuses().assets().getOrDefault(asset.id(), asset.closed());
  }

  /** Returns the pipe's own state, regardless of its assets. */
  boolean isPipeBlocked(int index) {
    Pipe pipe = network.getPipe(index);
    return disruption.failedPipeIds().contains(pipe.id())
        || disruption.statuses().pipes().getOrDefault(pipe.id(), pipe.closed());
  }
}

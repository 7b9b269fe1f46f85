package org.watergraph.simulation.network;

import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.watergraph.hydraulics.storage.HydraulicData;
import org.watergraph.hydraulics.storage.LinkParameters;
import org.watergraph.model.AssetRole;
import org.watergraph.simulation.network.RecordCollector.AssetValues;
import org.watergraph.simulation.network.RecordCollector.PipeValues;

/** The input of a model's assembly, and the gaps found in it so far. */
final class NetworkData {
  private static final Pattern CONNECTOR_ID = Pattern.compile("(pump|valve):.+:(in|out)(:\\d+)*");

  final NetworkIndex network;
  final List<AssetValues> assetValues;
  final List<PipeValues> pipeValues;
  final HydraulicData hydraulics;

  /** Whether the hydraulic tables have rows. If not, the values are a GIS's, where 0 is unknown. */
  final boolean hasStoredModel;

  final DataGapCounter missing = new DataGapCounter();
  final DataGapCounter estimated = new DataGapCounter();

  private final BitSet suppliable = new BitSet();

  NetworkData(
      NetworkIndex network,
      List<AssetValues> assetValues,
      List<PipeValues> pipeValues,
      HydraulicData hydraulics,
      boolean hasStoredModel) {
    this.hasStoredModel = hasStoredModel;
    this.network = network;
    this.assetValues = assetValues;
    this.pipeValues = pipeValues;
    this.hydraulics = hydraulics;
    network.traverseFrom(
        network.selectAssets(
            asset ->
                network.getAsset(asset).getRole().isSupply() || network.getDemandLps(asset) < 0),
        (asset, pipe) -> true,
        asset -> {
          boolean unvisited = !suppliable.get(asset);
          suppliable.set(asset);
          return unvisited;
        });
  }

  boolean hasSupply() {
    return !suppliable.isEmpty();
  }

  /** Whether any pipes join the asset to a supply. If not, none of its values affects a result. */
  boolean isSuppliable(int asset) {
    return suppliable.get(asset) || !hasSupply();
  }

  void reportAsset(DataGapCounter gaps, String field, int asset) {
    if (isSuppliable(asset)) {
      gaps.addAsset(field, network.getAsset(asset).id());
    }
  }

  void reportPipe(DataGapCounter gaps, String field, int pipe) {
    if (isSuppliable(network.getFromAsset(pipe))) {
      gaps.addPipe(field, network.getPipe(pipe).id());
    }
  }

  /** Returns the parameters of an asset that is a pump or valve in the model, or else null. */
  @Nullable LinkParameters findDevice(int asset) {
    LinkParameters parameters = hydraulics.linksById().get(network.getAsset(asset).id());
    return parameters == null || parameters.type().isPipe() || isFixedHead(asset)
        ? null
        : parameters;
  }

  /** A source with a negative demand and no head is a junction with an inflow. */
  boolean isFixedHead(int asset) {
    AssetRole role = network.getAsset(asset).getRole();
    return role == AssetRole.TANK
        || (role == AssetRole.SOURCE
            && (assetValues.get(asset).headM() != null || network.getDemandLps(asset) >= 0));
  }

  /** Whether an INP import drew it for a pump or valve. Any length it has is only a drawing's. */
  boolean isDeviceConnector(int pipe) {
    return CONNECTOR_ID.matcher(network.getPipe(pipe).id()).matches();
  }

  double getLengthM(int pipe) {
    return isDeviceConnector(pipe) ? 0 : pipeValues.get(pipe).lengthM();
  }

  /** An import may reverse a connector, so its id takes precedence over its direction. */
  boolean isInlet(int device, int pipe) {
    String pipeId = network.getPipe(pipe).id();
    String deviceId = network.getAsset(device).id();
    return pipeId.startsWith(deviceId + ":in")
        || (!pipeId.startsWith(deviceId + ":out") && network.getToAsset(pipe) == device);
  }
}

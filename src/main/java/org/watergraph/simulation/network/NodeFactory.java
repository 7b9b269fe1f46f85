package org.watergraph.simulation.network;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.watergraph.hydraulics.model.Curve;
import org.watergraph.hydraulics.model.Demand;
import org.watergraph.hydraulics.model.Node;
import org.watergraph.hydraulics.storage.LinkParameters;
import org.watergraph.hydraulics.storage.NodeParameters;
import org.watergraph.model.Asset;
import org.watergraph.model.AssetRole;
import org.watergraph.simulation.network.RecordCollector.AssetValues;

/** Creates an asset's node. A placeholder stands for a missing value, which is reported. */
final class NodeFactory {
  /** The tanks created so far, by id. */
  final Map<String, TankDescription> tanks = new TreeMap<>();

  private final NetworkData data;
  private final ElevationEstimator elevations;

  NodeFactory(NetworkData data) {
    this.data = data;
    elevations = new ElevationEstimator(data);
  }

  Node createNode(int index) {
    Asset asset = data.network.getAsset(index);
    NodeParameters parameters =
        data.hydraulics.nodesByAssetId().getOrDefault(asset.id(), NodeParameters.DEFAULT);
    if (!data.isFixedHead(index)) {
      return createJunction(index, asset, parameters);
    }
    if (data.network.getDemandLps(index) > 0) {
      data.reportAsset(data.estimated, "demand_lps", index);
    }
    if (asset.getRole() == AssetRole.TANK) {
      return createTank(index, asset, parameters);
    }
    return new Node.Reservoir(
        asset.id(),
        requireValue(data.assetValues.get(index).headM(), "head_m", index),
        parameters.headPatternId());
  }

  private Node createJunction(int index, Asset asset, NodeParameters parameters) {
    LinkParameters device = data.findDevice(index);
    if (device == null && asset.type().equals("Pump")) {
      data.reportAsset(data.missing, "pump_curve", index);
    } else if (device == null && asset.type().equals("ControlValve")) {
      data.reportAsset(data.missing, "valve_setting", index);
    } else if (asset.getRole() == AssetRole.CUSTOMER && asset.demandLps() == null) {
      data.reportAsset(data.estimated, "demand_lps", index);
    }
    List<Demand> demands = createDemands(asset.id(), data.network.getDemandLps(index));
    boolean regulatesPressure =
        device != null
            && (device.type() == LinkParameters.Type.PRV
                || device.type() == LinkParameters.Type.PSV);
    boolean affectsFlow =
        !demands.isEmpty() || parameters.emitterCoefficient() > 0 || regulatesPressure;
    return new Node.Junction(
        asset.id(),
        elevations.resolveElevationM(index, affectsFlow),
        demands,
        parameters.emitterCoefficient());
  }

  /** {@code demand_lps} may have been edited since the import, so it scales the categories. */
  private List<Demand> createDemands(String id, double totalLps) {
    List<Demand> categories = data.hydraulics.demandsByAssetId().getOrDefault(id, List.of());
    double storedLps = categories.stream().mapToDouble(Demand::baseLps).sum();
    if (Math.abs(storedLps - totalLps) <= 1e-9) {
      return categories;
    } else if (Math.abs(storedLps) <= 1e-9) {
      List<Demand> demands = new ArrayList<>(categories);
      demands.add(new Demand(totalLps, data.hydraulics.defaultPatternId(), null));
      return demands;
    }
    return categories.stream()
        .map(
            each ->
                new Demand(
                    each.baseLps() * totalLps / storedLps, each.patternId(), each.category()))
        .toList();
  }

  /** Any two of the diameter, volume and maximum level determine a cylinder. */
  private Node createTank(int index, Asset asset, NodeParameters parameters) {
    AssetValues values = data.assetValues.get(index);
    Double diameterM = values.diameterM();
    Double volumeM3 = values.volumeM3();
    Double maxLevelM = values.maxLevelM();
    if (maxLevelM == null && volumeM3 != null && diameterM != null && diameterM > 0) {
      maxLevelM = volumeM3 / computeAreaM2(diameterM);
    }
    Double levelM = values.levelM() == null ? maxLevelM : values.levelM();
    if (levelM != null && (maxLevelM == null || values.levelM() == null)) {
      data.reportAsset(data.estimated, "tank_level", index);
      maxLevelM = levelM;
    }
    if (diameterM == null && volumeM3 != null && maxLevelM != null && maxLevelM > 0) {
      diameterM = Math.sqrt(volumeM3 / maxLevelM / computeAreaM2(1));
    } else if (maxLevelM != null && parameters.volumeCurveId() != null) {
      diameterM = requireNonNullElse(diameterM, 1.0);
      volumeM3 = interpolateVolumeM3(parameters.volumeCurveId(), maxLevelM);
    } else if (maxLevelM != null && diameterM != null) {
      volumeM3 = computeAreaM2(diameterM) * maxLevelM;
    }
    double minLevelM = requireNonNullElse(values.minLevelM(), 0.0);
    tanks.put(
        asset.id(),
        new TankDescription(
            asset.id(), asset.lng(), asset.lat(), levelM, minLevelM, maxLevelM, volumeM3));
    requireValue(diameterM == null ? volumeM3 : diameterM, "tank_size", index);
    return new Node.Tank(
        asset.id(),
        requireValue(values.elevationM(), "elevation_m", index),
        requireValue(levelM, "tank_level", index),
        minLevelM,
        requireNonNullElse(maxLevelM, 0.0),
        requireNonNullElse(diameterM, 0.0),
        parameters.minVolumeM3(),
        parameters.volumeCurveId(),
        parameters.canOverflow());
  }

  private @Nullable Double interpolateVolumeM3(String curveId, double levelM) {
    List<Curve.Point> points =
        data.hydraulics.curves().stream()
            .filter(curve -> curve.id().equals(curveId))
            .flatMap(curve -> curve.points().stream())
            .toList();
    for (int i = 1; i < points.size(); i++) {
      Curve.Point lower = points.get(i - 1);
      Curve.Point upper = points.get(i);
      if (upper.x() > lower.x() && (levelM <= upper.x() || i == points.size() - 1)) {
        return lower.y() + (upper.y() - lower.y()) * (levelM - lower.x()) / (upper.x() - lower.x());
      }
    }
    return null;
  }

  private double requireValue(@Nullable Double value, String field, int asset) {
    if (value == null) {
      data.reportAsset(data.missing, field, asset);
      return 0;
    }
    return value;
  }

  private static double computeAreaM2(double diameterM) {
    return Math.PI * diameterM * diameterM / 4;
  }
}

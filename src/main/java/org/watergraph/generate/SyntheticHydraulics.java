package org.watergraph.generate;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.watergraph.hydraulics.model.Curve;
import org.watergraph.hydraulics.model.Demand;
import org.watergraph.hydraulics.model.HydraulicOptions;
import org.watergraph.hydraulics.model.LinkAction;
import org.watergraph.hydraulics.model.LinkStatus;
import org.watergraph.hydraulics.model.Premise;
import org.watergraph.hydraulics.model.Rule;
import org.watergraph.hydraulics.model.TimeOptions;
import org.watergraph.hydraulics.model.TimePattern;
import org.watergraph.hydraulics.storage.HydraulicData;
import org.watergraph.hydraulics.storage.HydraulicRowEncoder;
import org.watergraph.hydraulics.storage.LinkParameters;
import org.watergraph.model.AssetAttribute;
import org.watergraph.model.AssetRecord;
import org.watergraph.model.HydraulicRow;

/**
 * The hydraulic data of a synthetic network. Every plant has the same head, and each town's pump
 * and elevated tank are sized for its demand. It retains a few rows for each town and clinic.
 */
final class SyntheticHydraulics {
  static final double ROUGHNESS = 140;

  /** The mean demand over a day, averaged over all of a town's assets. */
  static final double MEAN_DEMAND_PER_ASSET_LPS = 0.007;

  private static final double MEAN_ELEVATION_M = 30;
  private static final double PLANT_HEAD_M = 78;
  private static final double TANK_ELEVATION_M = 86;
  private static final double MIN_LEVEL_M = 0.5;
  private static final double PUMP_START_LEVEL_M = 3.5;
  private static final double INITIAL_LEVEL_M = 4;
  private static final double PUMP_STOP_LEVEL_M = 5;
  private static final double MAX_LEVEL_M = 6;
  private static final double STORAGE_S = 12 * 3600;

  /**
   * Pumps switch on the hour, so the number of time steps does not grow with the number of towns.
   */
  private static final TimeOptions TIME_OPTIONS =
      new TimeOptions(86_400, 3600, 3600, 0, 3600, 3600, 0);

  /** An asset's {@code demand_lps} is its design demand, which a normal day does not reach. */
  private static final TimePattern HOME_PATTERN =
      new TimePattern(
          "home",
          List.of(
              0.25, 0.2, 0.2, 0.2, 0.25, 0.4, 0.6, 0.75, 0.75, 0.65, 0.6, 0.55, 0.55, 0.5, 0.5, 0.5,
              0.55, 0.65, 0.7, 0.7, 0.65, 0.55, 0.45, 0.35));

  private static final TimePattern CLINIC_PATTERN = new TimePattern("clinic", List.of(0.25));

  private final List<Curve> curves = new ArrayList<>();
  private final List<Rule> rules = new ArrayList<>();
  private final Map<String, LinkParameters> pumps = new LinkedHashMap<>();
  private final Map<String, List<Demand>> demands = new LinkedHashMap<>();

  /** The terrain varies by 4 m either side of the mean. */
  static double computeElevationM(LocalPosition position) {
    return roundToTenth(
        MEAN_ELEVATION_M + 2 * Math.sin(position.x() / 700) + 2 * Math.cos(position.y() / 900));
  }

  static void setPlantAttributes(AssetRecord.Builder plant) {
    plant.set(AssetAttribute.HEAD_M, PLANT_HEAD_M);
  }

  static void setTankAttributes(AssetRecord.Builder tank, double townDemandLps) {
    double areaM2 = townDemandLps / 1000 * STORAGE_S / (MAX_LEVEL_M - MIN_LEVEL_M);
    tank.set(AssetAttribute.ELEVATION_M, TANK_ELEVATION_M)
        .set(AssetAttribute.DIAMETER_M, roundToTenth(Math.sqrt(4 * areaM2 / Math.PI)))
        .set(AssetAttribute.LEVEL_M, INITIAL_LEVEL_M)
        .set(AssetAttribute.MIN_LEVEL_M, MIN_LEVEL_M)
        .set(AssetAttribute.MAX_LEVEL_M, MAX_LEVEL_M);
  }

  /** Adds a pump that the level of the tank it fills starts and stops. */
  void addTankPump(String pumpId, String tankId, double townDemandLps) {
    addPump(pumpId, 1.1 * townDemandLps, 24);
    addLevelRule(pumpId, LinkStatus.OPEN, Premise.Relation.LESS, tankId, PUMP_START_LEVEL_M);
    addLevelRule(pumpId, LinkStatus.CLOSED, Premise.Relation.GREATER, tankId, PUMP_STOP_LEVEL_M);
  }

  /** Adds a pump that always runs, on the flat part of its curve. */
  void addBoosterPump(String pumpId, double townDemandLps) {
    addPump(pumpId, 3 * townDemandLps, 12);
  }

  void addClinic(String assetId, double demandLps) {
    demands.put(assetId, List.of(new Demand(demandLps, CLINIC_PATTERN.id(), null)));
  }

  List<HydraulicRow> encodeRows() {
    return HydraulicRowEncoder.encodeData(
        new HydraulicData(
            HydraulicOptions.DEFAULT,
            TIME_OPTIONS,
            HOME_PATTERN.id(),
            List.of(HOME_PATTERN, CLINIC_PATTERN),
            curves,
            demands,
            Map.of(),
            pumps,
            List.of(),
            rules));
  }

  private void addPump(String pumpId, double designFlowLps, double designHeadM) {
    curves.add(
        new Curve(
            pumpId,
            Curve.Type.HEAD,
            List.of(new Curve.Point(roundToTenth(designFlowLps), designHeadM))));
    pumps.put(
        pumpId,
        new LinkParameters(LinkParameters.Type.PUMP, LinkStatus.OPEN, 1, 0, pumpId, 0, null, 0, 0));
  }

  private void addLevelRule(
      String pumpId, LinkStatus status, Premise.Relation relation, String tankId, double levelM) {
    var premise =
        new Premise(
            Premise.Conjunction.AND, Premise.Variable.LEVEL, tankId, relation, levelM, null);
    rules.add(
        new Rule(
            pumpId + "-" + status,
            List.of(premise),
            List.of(new LinkAction(pumpId, status, null)),
            List.of(),
            0,
            true));
  }

  private static double roundToTenth(double value) {
    return Math.rint(10 * value) / 10;
  }
}

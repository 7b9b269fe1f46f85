package org.watergraph.simulation;

import static org.watergraph.simulation.PressureReport.roundOptional;
import static org.watergraph.simulation.PressureReport.roundValue;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.watergraph.geo.BoundingBox;
import org.watergraph.hydraulics.HydraulicSolver;
import org.watergraph.hydraulics.Scenario;
import org.watergraph.hydraulics.SimulationResult;
import org.watergraph.model.AssetRole;
import org.watergraph.simulation.PressureReport.LowCustomer;
import org.watergraph.simulation.PressureReport.TankOutcome;
import org.watergraph.simulation.network.AssembledNetwork;
import org.watergraph.simulation.network.ModelMapping;
import org.watergraph.simulation.network.NetworkIndex;
import org.watergraph.simulation.network.TankDescription;

/** Runs the solver on one version of a network. Thread-safe; it caches only baselines. */
final class HydraulicSimulator {
  private static final int MAX_CACHED_SERIES_COUNT = 8;

  private final AssembledNetwork assembled;
  private final NetworkIndex network;
  private final ModelMapping mapping;
  private final HydraulicSolver solver;
  private final LinkedHashMap<Scenario, AssetSeries> baselines =
      new LinkedHashMap<>(4, 0.75f, true);

  HydraulicSimulator(AssembledNetwork assembled, ModelMapping mapping) {
    this.assembled = assembled;
    this.mapping = mapping;
    network = mapping.getNetwork();
    solver =
        new HydraulicSolver(
            mapping.getModel(), mapping.getClosedLinkIds(), new ThrottledDeadlineCheck());
  }

  PressureReport simulateDisruption(Disruption disruption, SimulationSettings settings) {
    // This run also caches the baseline's statistics for the next.
    AssetSeries baseline = settings.needsBaselineSeries() ? getBaselineSeries(settings) : null;
    SimulationResult result =
        solver.simulateScenario(
            new ScenarioBuilder(mapping, disruption).buildScenario(settings),
            new ThrottledDeadlineCheck());
    var series = new AssetSeries(mapping, result);
    IntList lowAssets = findLowAssets(result);
    List<TankOutcome> tanks = listTankOutcomes(result);
    BoundingBox viewport = settings.mapViewport();
    return new PressureReport(
        PressureReport.Method.HYDRAULIC,
        List.of(),
        assembled.estimated(),
        lowAssets
            .intStream()
            .mapToObj(asset -> describeLowCustomer(result, asset))
            .sorted(
                Comparator.comparingDouble(LowCustomer::firstH)
                    .thenComparingDouble(LowCustomer::lowestPressureM))
            .toList(),
        tanks,
        roundValue(result.getUnservedM3()),
        roundValue(result.getBaselineUnservedM3()),
        baseline != null && settings.withChart()
            ? PressureChart.fromSeries(
                series,
                baseline,
                network.selectAssets(
                    asset ->
                        network.isCustomer(asset)
                            && result.isWaterRequested(mapping.getNode(asset))),
                lowAssets,
                selectChartTanks(tanks),
                settings.minPressureM())
            : null,
        baseline != null && viewport != null
            ? PressureMap.fromSeries(series, baseline, viewport)
            : null,
        settings.withSeries() ? series : null);
  }

  /** Returns the series with nothing failed. {@code settings} must request a series. */
  AssetSeries getBaselineSeries(SimulationSettings settings) {
    Scenario scenario = settings.toScenario(Set.of(), Set.of(), Set.of());
    synchronized (baselines) {
      AssetSeries cached = baselines.get(scenario);
      if (cached != null) {
        return cached;
      }
    }
    var series =
        new AssetSeries(mapping, solver.simulateScenario(scenario, new ThrottledDeadlineCheck()));
    long elementCount = (long) network.getAssetCount() + network.getPipeCount();
    synchronized (baselines) {
      baselines.put(scenario, series);
      while (baselines.size() > MAX_CACHED_SERIES_COUNT
          || elementCount * baselines.values().stream().mapToInt(AssetSeries::getSampleCount).sum()
              > SimulationLimits.MAX_SERIES_VALUE_COUNT) {
        baselines.pollFirstEntry();
      }
    }
    return series;
  }

  /** A valve on a leaking pipe requests water in the model, but is not a customer. */
  private IntList findLowAssets(SimulationResult result) {
    return IntArrayList.toList(
        Arrays.stream(result.findLowPressureNodes())
            .filter(node -> mapping.getNode(mapping.getAsset(node)) == node)
            .map(mapping::getAsset)
            .filter(
                asset ->
                    network.isCustomer(asset)
                        || network.getAsset(asset).getRole() != AssetRole.VALVE));
  }

  private LowCustomer describeLowCustomer(SimulationResult result, int asset) {
    int node = mapping.getNode(asset);
    return new LowCustomer(
        network.getAsset(asset).id(),
        roundValue(result.getLowestPressureM(node)),
        roundValue(result.getBaselinePressureM(node)),
        roundValue(result.getFirstLowTimeH(node)));
  }

  private List<TankOutcome> listTankOutcomes(SimulationResult result) {
    Comparator<Integer> byEmptyTime = Comparator.comparingDouble(result::getEmptyTimeH);
    return assembled.tanks().keySet().stream()
        .map(solver::findNodeIndex)
        .sorted(
            byEmptyTime.thenComparingDouble(
                node ->
                    roundValue(
                        result.getLowestPressureM(node) - result.getBaselinePressureM(node))))
        .map(
            node ->
                new TankOutcome(
                    mapping.getModel().nodes().get(node).id(),
                    roundValue(result.getLowestPressureM(node)),
                    roundValue(result.getBaselinePressureM(node)),
                    roundOptional(result.getEmptyTimeH(node)),
                    roundOptional(result.getBaselineEmptyTimeH(node)),
                    null))
        .toList();
  }

  private List<TankDescription> selectChartTanks(List<TankOutcome> outcomes) {
    Map<String, TankDescription> tanks = assembled.tanks();
    return outcomes.stream()
        .limit(PressureChart.MAX_TANK_COUNT)
        .map(outcome -> Objects.requireNonNull(tanks.get(outcome.id())))
        .toList();
  }
}

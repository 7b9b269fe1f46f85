package org.watergraph.simulation;

import static org.watergraph.simulation.PressureReport.roundOptional;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.function.IntPredicate;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.Deadline;
import org.watergraph.model.AssetRole;
import org.watergraph.simulation.PressureReport.TankOutcome;
import org.watergraph.simulation.network.AssembledNetwork;
import org.watergraph.simulation.network.NetworkIndex;
import org.watergraph.simulation.network.TankDescription;

/**
 * Estimates hours of storage with no hydraulic model: stored volume over base demand. Tanks that
 * supply one zone drain together, and a tank that another one fills drains after it.
 */
final class StorageEstimator {
  private static final double M3_PER_H_PER_LPS = 3.6;

  private final AssembledNetwork assembled;
  private final NetworkIndex network;
  private final SimulationSettings settings;
  private final boolean[] assetBlocked;
  private final boolean[] pipeBlocked;
  private final boolean[] hasSource;

  /** Hours from the start for which each asset has water; infinite if a source reaches it. */
  private final double[] supplyDurationH;

  /** Hours from the start at which each tank begins to drain, and at which it is empty. */
  private final double[] drainStartH;

  private final double[] drainEndH;

  /** Tanks that still hold water {@code elapsedH} hours after the start. */
  private record Phase(IntList tanks, double elapsedH) {}

  private StorageEstimator(
      AssembledNetwork assembled, Disruption disruption, SimulationSettings settings) {
    this.assembled = assembled;
    this.settings = settings;
    network = assembled.network();
    var statuses = new EffectiveStatuses(network, disruption);
    assetBlocked = new boolean[network.getAssetCount()];
    pipeBlocked = new boolean[network.getPipeCount()];
    hasSource = new boolean[assetBlocked.length];
    supplyDurationH = new double[assetBlocked.length];
    drainStartH = new double[assetBlocked.length];
    drainEndH = new double[assetBlocked.length];
    Arrays.fill(drainEndH, Double.POSITIVE_INFINITY);
    for (int asset = 0; asset < assetBlocked.length; asset++) {
      assetBlocked[asset] = statuses.isAssetBlocked(asset);
    }
    for (int pipe = 0; pipe < pipeBlocked.length; pipe++) {
      pipeBlocked[pipe] = statuses.isPipeBlocked(pipe);
    }
    for (int asset : traverseDownstream(selectSupplies(AssetRole.SOURCE), new IntOpenHashSet())) {
      hasSource[asset] = true;
      supplyDurationH[asset] = Double.POSITIVE_INFINITY;
    }
  }

  static PressureReport estimateStorage(
      AssembledNetwork assembled, Disruption disruption, SimulationSettings settings) {
    var estimator = new StorageEstimator(assembled, disruption, settings);
    var baseline = new StorageEstimator(assembled, Disruption.NONE, settings);
    estimator.drainTanks();
    baseline.drainTanks();
    return new PressureReport(
        PressureReport.Method.VOLUME,
        assembled.missing(),
        assembled.estimated(),
        null,
        estimator.listTankOutcomes(baseline),
        estimator.computeUnservedM3(),
        baseline.computeUnservedM3(),
        settings.withChart() ? estimator.createChart(baseline) : null,
        null,
        null);
  }

  private void drainTanks() {
    Queue<Phase> phases = new ArrayDeque<>(List.of(new Phase(selectSupplies(AssetRole.TANK), 0)));
    while (!phases.isEmpty()) {
      Phase phase = phases.remove();
      IntSet tanks = new IntOpenHashSet(phase.tanks);
      IntSet served = new IntOpenHashSet();
      traverseDownstream(phase.tanks, served);
      IntSet visited = new IntOpenHashSet();
      for (int tank : phase.tanks) {
        IntList zone =
            network.traverseFrom(
                IntList.of(tank),
                (asset, pipe) ->
                    !pipeBlocked[pipe] && served.contains(network.getNeighbour(asset, pipe)),
                visited::add);
        if (!zone.isEmpty()) {
          Deadline.checkCurrent();
          phases.addAll(drainZone(zone, filterAssets(zone, tanks::contains), phase.elapsedH));
        }
      }
    }
  }

  /** Empties the zone's highest tanks, and returns the phase of its other tanks, if any. */
  private List<Phase> drainZone(IntList zone, IntList tanks, double elapsedH) {
    IntSet draining = findUpstreamTanks(tanks, new IntOpenHashSet(zone));
    double demandM3PerH = zone.intStream().mapToDouble(this::getDemandM3PerH).sum();
    double volumeM3 =
        draining.intStream().mapToDouble(this::getVolumeM3).filter(Double::isFinite).sum();
    double endH = demandM3PerH > 0 ? elapsedH + volumeM3 / demandM3PerH : Double.POSITIVE_INFINITY;
    zone.forEach(asset -> supplyDurationH[asset] = endH);
    for (int tank : draining) {
      drainStartH[tank] = elapsedH;
      drainEndH[tank] = endH;
    }
    IntList remaining = filterAssets(tanks, tank -> !draining.contains(tank));
    return remaining.isEmpty() || demandM3PerH == 0
        ? List.of()
        : List.of(new Phase(remaining, endH));
  }

  /** Returns the tanks that no other tank fills, unless they can fill that tank too. */
  private IntSet findUpstreamTanks(IntList tanks, IntSet zone) {
    IntList roots = selectUnreached(tanks);
    // A root can be reached only from a later one, so the reverse order leaves the true roots.
    roots = selectUnreached(new IntArrayList(roots.reversed()));
    IntSet upstream = new IntOpenHashSet();
    network.traverseFrom(
        roots,
        (asset, pipe) -> {
          int neighbour = network.getNeighbour(asset, pipe);
          return zone.contains(neighbour) && canFlow(neighbour, pipe);
        },
        upstream::add);
    return new IntOpenHashSet(filterAssets(tanks, upstream::contains));
  }

  /** Returns each of {@code tanks} that no earlier one reaches. */
  private IntList selectUnreached(IntList tanks) {
    IntSet visited = new IntOpenHashSet();
    return filterAssets(tanks, tank -> !traverseDownstream(IntList.of(tank), visited).isEmpty());
  }

  private IntList traverseDownstream(IntList starts, IntSet visited) {
    return network.traverseFrom(starts, this::canFlow, visited::add);
  }

  /** Whether water can leave {@code asset} through {@code pipe}, to an asset with no source. */
  private boolean canFlow(int asset, int pipe) {
    int neighbour = network.getNeighbour(asset, pipe);
    return !pipeBlocked[pipe]
        && !assetBlocked[neighbour]
        && !hasSource[neighbour]
        && (network.getFromAsset(pipe) == asset || network.getPipe(pipe).twoWay());
  }

  private IntList selectSupplies(AssetRole role) {
    return network.selectAssets(
        asset ->
            !assetBlocked[asset] && !hasSource[asset] && network.getAsset(asset).getRole() == role);
  }

  private static IntList filterAssets(IntList assets, IntPredicate filter) {
    return IntArrayList.toList(assets.intStream().filter(filter));
  }

  private double getDemandM3PerH(int asset) {
    return Math.max(0, network.getDemandLps(asset)) * M3_PER_H_PER_LPS;
  }

  private double getVolumeM3(int asset) {
    TankDescription tank =
        Objects.requireNonNull(assembled.tanks().get(network.getAsset(asset).id()));
    return tank.getUsableVolumeM3(getStartLevelM(tank));
  }

  private @Nullable Double getStartLevelM(TankDescription tank) {
    Double levelM = settings.tankLevelsM().get(tank.id());
    return levelM == null ? tank.levelM() : levelM;
  }

  private List<TankOutcome> listTankOutcomes(StorageEstimator baseline) {
    List<TankOutcome> outcomes = new ArrayList<>();
    for (TankDescription tank : assembled.tanks().values()) {
      if (tank.volumeM3() != null) {
        int asset = network.findAsset(tank.id());
        outcomes.add(
            new TankOutcome(
                tank.id(),
                computeFinalLevelM(tank, asset),
                baseline.computeFinalLevelM(tank, asset),
                getEmptyH(asset),
                baseline.getEmptyH(asset),
                roundOptional(drainEndH[asset])));
      }
    }
    outcomes.sort(
        Comparator.comparingDouble(outcome -> drainEndH[network.findAsset(outcome.id())]));
    return outcomes;
  }

  private @Nullable Double getEmptyH(int tank) {
    return drainEndH[tank] < settings.durationH()
        ? roundOptional(settings.startH() + drainEndH[tank])
        : null;
  }

  private @Nullable Double computeFinalLevelM(TankDescription tank, int asset) {
    Double levelM = getStartLevelM(tank);
    if (levelM == null) {
      return null;
    }
    double drainedH = Math.max(0, settings.durationH() - drainStartH[asset]);
    double drainedFraction =
        drainEndH[asset] <= settings.durationH()
            ? 1
            : drainedH == 0 ? 0 : drainedH / (drainEndH[asset] - drainStartH[asset]);
    return roundOptional(levelM - drainedFraction * (levelM - tank.minLevelM()));
  }

  private double computeUnservedM3() {
    double unservedM3 = 0;
    for (int asset = 0; asset < supplyDurationH.length; asset++) {
      unservedM3 +=
          getDemandM3PerH(asset) * Math.max(0, settings.durationH() - supplyDurationH[asset]);
    }
    return PressureReport.roundValue(unservedM3);
  }

  private PressureChart createChart(StorageEstimator baseline) {
    IntList customers = network.selectAssets(network::isCustomer);
    List<Long> timesH =
        LongStream.range(
                (long) Math.ceil(settings.startH()),
                (long) Math.ceil(settings.startH() + settings.durationH()))
            .boxed()
            .toList();
    List<Integer> outCounts = new ArrayList<>();
    for (long timeH : timesH) {
      Deadline.checkCurrent();
      double elapsedH = timeH - settings.startH();
      outCounts.add(
          filterAssets(
                  customers,
                  asset ->
                      supplyDurationH[asset] <= elapsedH
                          && baseline.supplyDurationH[asset] > elapsedH)
              .size());
    }
    return new PressureChart(timesH, outCounts, null, null, null, null);
  }
}

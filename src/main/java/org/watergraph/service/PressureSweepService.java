package org.watergraph.service;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.graph.GraphStore;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.StatusOverrides;
import org.watergraph.service.IsolationService.IsolationRequest;
import org.watergraph.service.PlanningService.SegmentsResult;
import org.watergraph.simulation.Disruption;
import org.watergraph.simulation.NetworkSimulator;
import org.watergraph.simulation.PressureReport;
import org.watergraph.simulation.SimulationException;
import org.watergraph.simulation.SimulationSettings;
import org.watergraph.trace.ElementId;

/** Runs this instance's one {@link PressureSweep}, and invalidates it when its inputs change. */
@Service
public final class PressureSweepService implements AutoCloseable {
  public record SweepStatus(SimulationSettings settings, PressureSweep.Progress progress) {}

  private record InputVersion(long graph, long topology, long fieldState) {}

  private record Job(PressureSweep sweep, SimulationSettings settings, InputVersion version) {}

  private record Shutdown(Disruption disruption, Set<String> outIds, int customerCount) {}

  private final GraphStore store;
  private final FieldStateService fieldStates;
  private final PlanningService planning;
  private final IsolationService isolations;
  private final SimulationService simulations;
  private @Nullable Job job;

  PressureSweepService(
      GraphStore store,
      FieldStateService fieldStates,
      PlanningService planning,
      IsolationService isolations,
      SimulationService simulations) {
    this.store = store;
    this.fieldStates = fieldStates;
    this.planning = planning;
    this.isolations = isolations;
    this.simulations = simulations;
  }

  /** Starts a sweep. Throws if one with other settings is running. */
  public SweepStatus startSweep(SimulationSettings settings) {
    InputVersion version = getInputVersion();
    NetworkSimulator simulator = simulations.getSimulator();
    if (simulator.getMethod() != PressureReport.Method.HYDRAULIC) {
      throw createConflict("The network has no hydraulic model. /api/model lists what is missing");
    }
    simulator.checkModel();
    StatusOverrides fieldState = fieldStates.getSnapshot().overrides();
    SegmentsResult segments = planning.rankSegments(PlanningService.SegmentOrder.CUSTOMERS);
    List<String> pipeIds =
        segments
            .order()
            .intStream()
            .map(segments.ranking()::getPipe)
            .mapToObj(segments.view()::getPipeId)
            .toList();
    synchronized (this) {
      if (job == null || !job.sweep.isRunning() || !job.version.equals(version)) {
        cancelSweep();
        PressureSweep sweep = new PressureSweep(pipeIds);
        job = new Job(sweep, settings, version);
        sweep.startWorkers(
            Runtime.getRuntime().availableProcessors(),
            pipeId -> {
              if (!version.equals(getInputVersion())) {
                sweep.markStale();
              }
              return simulateRepair(pipeId, simulator, fieldState, settings);
            });
      } else if (!job.settings.equals(settings)) {
        throw createConflict("A sweep with other settings is running. Cancel it first");
      }
    }
    return Objects.requireNonNull(findStatus());
  }

  /** Returns null if no sweep has been started. */
  public @Nullable SweepStatus findStatus() {
    Job current = getJob();
    if (current == null) {
      return null;
    }
    if (!current.version.equals(getInputVersion())) {
      current.sweep.markStale();
    }
    return new SweepStatus(current.settings, current.sweep.getProgress());
  }

  public synchronized void cancelSweep() {
    if (job != null) {
      job.sweep.cancelSweep();
    }
  }

  @Override
  public void close() {
    cancelSweep();
  }

  private synchronized @Nullable Job getJob() {
    return job;
  }

  private InputVersion getInputVersion() {
    var snapshot = store.getSnapshot();
    return new InputVersion(
        snapshot.getSummary().version(), snapshot.getTopologyVersion(), fieldStates.getVersion());
  }

  private PressureSweep.Row simulateRepair(
      String pipeId,
      NetworkSimulator simulator,
      StatusOverrides fieldState,
      SimulationSettings settings) {
    Shutdown shutdown =
        isolations.isolateFailure(
            new IsolationRequest(List.of(ElementId.ofPipe(pipeId)), List.of(), List.of()),
            List.of(),
            result -> {
              GraphView view = result.loss().view();
              return new Shutdown(
                  SimulationService.describeIsolation(result, List.of()),
                  result
                      .listAllAssetsOut()
                      .intStream()
                      .mapToObj(view::getAssetId)
                      .collect(Collectors.toSet()),
                  (int) result.loss().listAssetsOut().intStream().filter(view::isCustomer).count());
            });
    try {
      PressureReport report =
          simulator.simulateDisruption(shutdown.disruption.withFieldState(fieldState), settings);
      long lowCount =
          Objects.requireNonNull(report.low()).stream()
              .filter(customer -> !shutdown.outIds.contains(customer.id()))
              .count();
      return new PressureSweep.Row(pipeId, shutdown.customerCount, (int) lowCount, null);
    } catch (SimulationException e) {
      return new PressureSweep.Row(pipeId, shutdown.customerCount, null, e.getMessage());
    }
  }

  private static InvalidRequestException createConflict(String message) {
    return new InvalidRequestException(InvalidRequestException.Kind.CONFLICT, message);
  }
}

package org.watergraph.service;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.watergraph.common.Deadline;
import org.watergraph.common.FifoSemaphore;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.common.ServiceUnavailableException;
import org.watergraph.graph.GraphStore;
import org.watergraph.graph.GraphSummary;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.StatusOverrides;
import org.watergraph.registry.Registry;
import org.watergraph.service.IsolationService.IsolationResult;
import org.watergraph.service.OutageService.OutageResult;
import org.watergraph.simulation.Disruption;
import org.watergraph.simulation.NetworkSimulator;
import org.watergraph.simulation.PressureReport;
import org.watergraph.simulation.SimulationLimits;
import org.watergraph.simulation.SimulationSettings;
import org.watergraph.sync.ReplicationService;
import org.watergraph.trace.Element;
import org.watergraph.trace.ElementId;
import org.watergraph.trace.Failure;
import org.watergraph.trace.ValveOverlayView;

/** Simulates failures. A store may retry a query, so no simulation runs inside one. */
@Service
public final class SimulationService implements AutoCloseable {
  private static final int MAX_ATTEMPT_COUNT = 4;
  private static final int MAX_QUEUE_LENGTH = 32;

  /** Leaves cores and heavy-request permits to other queries, and bounds the series in memory. */
  private static final int MAX_CONCURRENT_COUNT =
      Math.clamp(Runtime.getRuntime().availableProcessors() / 2, 2, 4);

  /** A simulation's report, or else the exception that prevented one. */
  public record PressureOutcome(
      SimulationSettings settings,
      PressureReport.Method method,
      @Nullable PressureReport report,
      @Nullable RuntimeException failure) {}

  /** One run of a query: its disruption, and its response if that disruption was simulated. */
  public static final class Attempt<T> {
    private final Disruption disruption;
    private final @Nullable T response;

    private Attempt(Disruption disruption, @Nullable T response) {
      this.disruption = disruption;
      this.response = response;
    }
  }

  /** Runs a query with the result type {@code R} on the store, and applies {@code mapper}. */
  public interface FailureQuery<R, T> {
    Attempt<T> executeQuery(Function<R, Attempt<T>> mapper);
  }

  private final GraphStore store;
  private final FieldStateService fieldStates;
  private final SimulatorCache simulators;
  private final FifoSemaphore permits =
      new FifoSemaphore(MAX_CONCURRENT_COUNT, MAX_QUEUE_LENGTH, "simulations");

  SimulationService(
      GraphStore store,
      FieldStateService fieldStates,
      Registry registry,
      ReplicationService replication) {
    this.store = store;
    this.fieldStates = fieldStates;
    simulators = new SimulatorCache(registry, replication);
  }

  /** Simulates the failure of {@code failed}, which may be empty. Throws if it cannot. */
  public <T> T simulateFailure(
      List<ElementId> failed,
      SimulationSettings settings,
      BiFunction<GraphView, PressureOutcome, T> mapper) {
    return this.<GraphView, T>simulateQuery(
        store::executeQuery,
        view ->
            Disruption.fromFailure(
                view,
                Failure.fromElements(ElementId.requireElements(view, failed, "ids", "pipes")),
                StatusOverrides.NONE),
        settings,
        (view, outcome) -> {
          if (outcome.failure != null) {
            throw outcome.failure;
          }
          return mapper.apply(view, outcome);
        });
  }

  public <T> T simulateOutage(
      FailureQuery<OutageResult, T> query,
      SimulationSettings settings,
      BiFunction<OutageResult, PressureOutcome, T> mapper) {
    return simulateQuery(
        query,
        result ->
            Disruption.fromFailure(result.loss().view(), result.failure(), StatusOverrides.NONE),
        settings,
        mapper);
  }

  /** Closes the segment and its boundary, and opens the accepted back-feeds and stuck valves. */
  public <T> T simulateIsolation(
      FailureQuery<IsolationResult, T> query,
      List<String> stuckValveIds,
      SimulationSettings settings,
      BiFunction<IsolationResult, PressureOutcome, T> mapper) {
    return simulateQuery(
        query, result -> describeIsolation(result, stuckValveIds), settings, mapper);
  }

  /** Applies {@code reader} to the current simulator, as one of the concurrent simulations. */
  public <T> T readSimulator(Function<NetworkSimulator, T> reader) {
    return runWithPermit(() -> reader.apply(getSimulator()));
  }

  /** Returns the current simulator without waiting for other simulations. */
  public NetworkSimulator getSimulator() {
    GraphSummary summary = store.executeQuery(GraphView::getSummary);
    SimulationLimits.checkNetworkSize(summary.assets() + summary.pipes());
    return simulators.getSimulator(summary.version());
  }

  /**
   * Runs the query for its disruption, simulates that, and runs the query again for a view in which
   * to map both results. If a change to the network has altered the disruption, it repeats.
   */
  private <R, T> T simulateQuery(
      FailureQuery<R, T> query,
      Function<R, Disruption> describer,
      SimulationSettings settings,
      BiFunction<R, PressureOutcome, T> mapper) {
    // The permit comes first: a waiting request must hold no heavy-request permit.
    return runWithPermit(
        () -> {
          Attempt<T> attempt =
              query.executeQuery(result -> new Attempt<>(describer.apply(result), null));
          for (int i = 0; i < MAX_ATTEMPT_COUNT; i++) {
            Disruption simulated = attempt.disruption;
            PressureOutcome outcome = computeOutcome(simulated, settings);
            attempt =
                query.executeQuery(
                    result -> {
                      Disruption current = describer.apply(result);
                      return new Attempt<>(
                          current,
                          current.equals(simulated) ? mapper.apply(result, outcome) : null);
                    });
            if (attempt.response != null) {
              return attempt.response;
            }
          }
          throw new ServiceUnavailableException(
              "The network changed during each of %d simulations".formatted(MAX_ATTEMPT_COUNT));
        });
  }

  private PressureOutcome computeOutcome(Disruption disruption, SimulationSettings settings) {
    PressureReport.Method method = PressureReport.Method.NONE;
    try {
      NetworkSimulator simulator = getSimulator();
      method = simulator.getMethod();
      PressureReport report =
          simulator.simulateDisruption(
              disruption.withFieldState(fieldStates.getSnapshot().overrides()), settings);
      return new PressureOutcome(settings, method, report, null);
    } catch (InvalidRequestException e) {
      if (e.getKind() == InvalidRequestException.Kind.BAD_INPUT) {
        throw e;
      }
      return new PressureOutcome(settings, method, null, e);
    } catch (ServiceUnavailableException e) {
      // An unavailable registry fails only the simulation, but an expired deadline the request.
      Deadline.checkCurrent();
      return new PressureOutcome(settings, method, null, e);
    }
  }

  private <T> T runWithPermit(Supplier<T> work) {
    permits.acquirePermits(1, Deadline::checkCurrent);
    try {
      return work.get();
    } finally {
      permits.releasePermits(1);
    }
  }

  static Disruption describeIsolation(IsolationResult result, List<String> stuckValveIds) {
    GraphView view = result.loss().view();
    Map<String, Boolean> assets = new HashMap<>();
    Map<String, Boolean> pipes = new HashMap<>();
    stuckValveIds.forEach(id -> assets.put(id, false));
    for (Element opening : result.plan().safeOpenings()) {
      (opening.kind() == Element.Kind.ASSET ? assets : pipes).put(opening.getId(view), false);
    }
    Failure shutdown = result.plan().isolation().shutdown();
    return Disruption.fromFailure(
        view,
        view instanceof ValveOverlayView trial ? trial.toBaseFailure(shutdown) : shutdown,
        new StatusOverrides(assets, pipes));
  }

  @Override
  public void close() {
    simulators.close();
  }
}

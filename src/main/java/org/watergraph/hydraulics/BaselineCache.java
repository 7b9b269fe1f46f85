package org.watergraph.hydraulics;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.Consumer;

/**
 * A component's run with nothing failed. It caches the most recently used start states and interval
 * statistics. Thread-safe: no lock is held while simulating, so one caller's cancellation or long
 * run does not affect another.
 */
final class BaselineCache {
  private static final int CACHE_CAPACITY = 8;

  private final CompiledComponent component;
  private final HydraulicState initialState;
  private final LinkedHashMap<StateKey, HydraulicState> states =
      new LinkedHashMap<>(4, 0.75f, true);
  private final LinkedHashMap<IntervalKey, NodeStatistics> intervals =
      new LinkedHashMap<>(4, 0.75f, true);

  private record StateKey(long timeS, double minPressureM) {}

  private record IntervalKey(
      long startS, long durationS, double minPressureM, Map<String, Double> tankLevelsM) {}

  BaselineCache(CompiledComponent component, List<String> closedLinkIds) {
    this.component = component;
    initialState = new HydraulicState(component);
    closedLinkIds.forEach(id -> initialState.lockClosed(component.getLink(id)));
  }

  HydraulicState createInitialState() {
    return new HydraulicState(initialState);
  }

  /** A new state at the scenario's start, with the given levels of this component's tanks. */
  HydraulicState createStartState(
      Scenario scenario, Map<String, Double> tankLevelsM, Runnable cancellationCheck) {
    HydraulicState state = findLatestState(scenario);
    if (state.timeS < scenario.startS()) {
      new ComponentSimulation(component, state, scenario.minPressureM(), cancellationCheck)
          .runUntil(scenario.startS());
      storeEntry(
          states, new StateKey(state.timeS, scenario.minPressureM()), new HydraulicState(state));
    }
    tankLevelsM.forEach(
        (id, levelM) ->
            state.headM[component.getNode(id)] =
                component.elevationM[component.getNode(id)] + levelM);
    state.topologyChanged = true;
    return state;
  }

  /** The statistics of the scenario's interval, which the caller must not modify. */
  NodeStatistics getStatistics(
      Scenario scenario, Map<String, Double> tankLevelsM, Runnable cancellationCheck) {
    NodeStatistics cached;
    synchronized (this) {
      cached = intervals.get(createKey(scenario, tankLevelsM));
    }
    return cached != null
        ? cached
        : simulateInterval(scenario, tankLevelsM, state -> {}, cancellationCheck);
  }

  /** Simulates the scenario's interval even if its statistics are cached. */
  NodeStatistics simulateInterval(
      Scenario scenario,
      Map<String, Double> tankLevelsM,
      Consumer<HydraulicState> observer,
      Runnable cancellationCheck) {
    HydraulicState state = createStartState(scenario, tankLevelsM, cancellationCheck);
    NodeStatistics statistics =
        new ComponentSimulation(component, state, scenario.minPressureM(), cancellationCheck)
            .recordUntil(scenario.getEndS(), observer);
    storeEntry(intervals, createKey(scenario, tankLevelsM), statistics);
    return statistics;
  }

  /**
   * Every run ends a step at each whole hour, so resuming from one does not alter the result. A
   * mesh is the exception, since its steps depend on a factorization that no state holds.
   */
  private synchronized HydraulicState findLatestState(Scenario scenario) {
    return new HydraulicState(
        states.keySet().stream()
            .filter(
                key ->
                    key.minPressureM == scenario.minPressureM()
                        && (key.timeS == scenario.startS()
                            || (key.timeS < scenario.startS()
                                && !component.pattern.isFactorizationDominant()
                                && key.timeS % HourlySeries.HOUR_S == 0)))
            .max(Comparator.comparingLong(StateKey::timeS))
            .map(states::get)
            .orElse(initialState));
  }

  private synchronized <K, V> void storeEntry(SequencedMap<K, V> cache, K key, V value) {
    cache.put(key, value);
    if (cache.size() > CACHE_CAPACITY) {
      cache.pollFirstEntry();
    }
  }

  private static IntervalKey createKey(Scenario scenario, Map<String, Double> tankLevelsM) {
    return new IntervalKey(
        scenario.startS(), scenario.durationS(), scenario.minPressureM(), tankLevelsM);
  }
}

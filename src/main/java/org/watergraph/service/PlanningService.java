package org.watergraph.service;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntList;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.springframework.stereotype.Service;
import org.watergraph.analysis.AnalysisCache;
import org.watergraph.analysis.SegmentRanking;
import org.watergraph.analysis.ValveRanking;
import org.watergraph.analysis.ValveSitePlanner;
import org.watergraph.common.ServiceUnavailableException;
import org.watergraph.graph.GraphSnapshot;
import org.watergraph.graph.GraphStore;
import org.watergraph.graph.StuckValveSnapshot;
import org.watergraph.graph.Topology;
import org.watergraph.trace.Element;
import org.watergraph.trace.ElementId;
import org.watergraph.trace.NoSupplyException;

/**
 * Serves the rankings of segments, valves and valve sites. Each is computed at the first request
 * after a change of topology or field state, and a request always waits for the current one.
 */
@Service
public final class PlanningService implements AutoCloseable {
  public static final int DEFAULT_SITE_COUNT = 10;
  public static final int MAX_SITE_COUNT = 100;

  public enum SegmentOrder {
    CUSTOMERS,
    RISK
  }

  /** A reason why a ranking says less than it could. */
  public enum Notice {
    NO_VALVES,
    NO_CUSTOMERS,
    NO_BREAKS,
    HISTORY_UNAVAILABLE,
    NO_MORE_SITES,
    SEARCH_LIMITED
  }

  /**
   * The segments in the requested {@code order}.
   *
   * @param breaksPerYear by segment; empty if no open pipe has a break on record
   */
  public record SegmentsResult(
      GraphSnapshot view,
      SegmentRanking ranking,
      IntList order,
      List<Double> breaksPerYear,
      List<Notice> notices) {

    /** Returns the properties put out per year. */
    public double getRisk(int segment) {
      return breaksPerYear.get(segment) * ranking.getPropertyCount(segment);
    }
  }

  public record ValvesResult(
      GraphSnapshot view,
      ValveRanking ranking,
      Map<String, LocalDate> lastOperations,
      List<Notice> notices) {}

  public record SitesResult(
      GraphSnapshot view,
      double meanCustomers,
      List<ValveSitePlanner.PlannedSite> sites,
      List<Notice> notices) {}

  private record Derived<T>(SegmentRanking segments, T value) {}

  private final GraphStore store;
  private final FieldStateService fieldStates;
  private final BreakRateSource breakRates;
  private final MaintenanceHistory history;
  private final AnalysisCache<SegmentRanking> segments;
  private final AnalysisCache<Derived<ValveRanking>> valves;
  private final AnalysisCache<Derived<ValveSitePlanner.Plan>> shortPlans;
  private final AnalysisCache<Derived<ValveSitePlanner.Plan>> longPlans;

  PlanningService(
      GraphStore store,
      FieldStateService fieldStates,
      BreakRateSource breakRates,
      MaintenanceHistory history) {
    this.store = store;
    this.fieldStates = fieldStates;
    this.breakRates = breakRates;
    this.history = history;
    segments = new AnalysisCache<>(this::getSnapshot, SegmentRanking::rankSegments);
    valves = createCache(ValveRanking::rankValves);
    // A shorter plan is a prefix of a longer one, so two sizes serve every count.
    shortPlans =
        createCache(
            (graph, ranking) -> ValveSitePlanner.planSites(graph, ranking, DEFAULT_SITE_COUNT));
    longPlans =
        createCache((graph, ranking) -> ValveSitePlanner.planSites(graph, ranking, MAX_SITE_COUNT));
  }

  /** Fails if {@code order} is by risk and the registry is unavailable. */
  public SegmentsResult rankSegments(SegmentOrder order) {
    AnalysisCache.Result<SegmentRanking> result = getCurrent(segments);
    SegmentRanking ranking = result.value();
    List<Notice> notices = listNotices(ranking);
    Map<String, Double> rates =
        order == SegmentOrder.RISK
            ? breakRates.getBreaksPerYear()
            : readHistory(breakRates::getBreaksPerYear, notices);
    List<Double> breaksPerYear = sumBreakRates(result.snapshot(), ranking, rates);
    SegmentsResult byCustomers =
        new SegmentsResult(result.snapshot(), ranking, ranking.getOrder(), breaksPerYear, notices);
    if (order == SegmentOrder.CUSTOMERS) {
      return byCustomers;
    }
    if (breaksPerYear.isEmpty()) {
      notices.add(Notice.NO_BREAKS);
      return byCustomers;
    }
    int[] sorted = ranking.getOrder().toIntArray();
    IntArrays.stableSort(
        sorted, (a, b) -> Double.compare(byCustomers.getRisk(b), byCustomers.getRisk(a)));
    return new SegmentsResult(
        result.snapshot(), ranking, IntArrayList.wrap(sorted), breaksPerYear, notices);
  }

  /** With {@code requireHistory}, fails if the registry is unavailable. */
  public ValvesResult rankValves(boolean requireHistory) {
    AnalysisCache.Result<Derived<ValveRanking>> result = getCurrent(valves);
    List<Notice> notices = listNotices(result.value().segments);
    Map<String, LocalDate> lastOperations =
        requireHistory
            ? history.findLastOperations()
            : readHistory(history::findLastOperations, notices);
    return new ValvesResult(result.snapshot(), result.value().value, lastOperations, notices);
  }

  public SitesResult planSites(int count) {
    AnalysisCache.Result<Derived<ValveSitePlanner.Plan>> result =
        getCurrent(count <= DEFAULT_SITE_COUNT ? shortPlans : longPlans);
    ValveSitePlanner.Plan plan = result.value().value;
    List<Notice> notices = listNotices(result.value().segments);
    if (plan.optimalCount() < count) {
      notices.add(Notice.SEARCH_LIMITED);
    } else if (plan.sites().size() < count) {
      notices.add(Notice.NO_MORE_SITES);
    }
    return new SitesResult(
        result.snapshot(),
        plan.meanCustomers(),
        plan.sites().subList(0, Math.min(count, plan.sites().size())),
        notices);
  }

  @Override
  public void close() {
    List.of(segments, valves, shortPlans, longPlans).forEach(AnalysisCache::close);
  }

  private GraphSnapshot getSnapshot() {
    GraphSnapshot snapshot = store.getSnapshot();
    List<Element> stuck = fieldStates.getSnapshot().fieldState().toConditions(snapshot).stuck();
    return StuckValveSnapshot.withStuckValves(
        snapshot, Element.selectHandles(stuck, Element.Kind.ASSET));
  }

  private <T> AnalysisCache.Result<T> getCurrent(AnalysisCache<T> cache) {
    NoSupplyException.requireSupply(store.getSnapshot());
    return cache.getCurrentResult();
  }

  private <T> AnalysisCache<Derived<T>> createCache(
      BiFunction<GraphSnapshot, SegmentRanking, T> analysis) {
    return new AnalysisCache<>(
        this::getSnapshot,
        graph -> {
          AnalysisCache.Result<SegmentRanking> cached = segments.getCurrentResult();
          SegmentRanking ranking =
              cached.snapshot().getTopologyVersion() == graph.getTopologyVersion()
                  ? cached.value()
                  : SegmentRanking.rankSegments(graph);
          return new Derived<>(ranking, analysis.apply(graph, ranking));
        });
  }

  private static List<Notice> listNotices(SegmentRanking ranking) {
    List<Notice> notices = new ArrayList<>();
    if (!ranking.hasValves()) {
      notices.add(Notice.NO_VALVES);
    }
    if (!ranking.hasCustomers()) {
      notices.add(Notice.NO_CUSTOMERS);
    }
    return notices;
  }

  private static <V> Map<String, V> readHistory(
      Supplier<Map<String, V>> reader, List<Notice> notices) {
    try {
      return reader.get();
    } catch (ServiceUnavailableException e) {
      notices.add(Notice.HISTORY_UNAVAILABLE);
      return Map.of();
    }
  }

  /** The rate of a pipe that an import has split is shared equally among its parts. */
  private static List<Double> sumBreakRates(
      GraphSnapshot graph, SegmentRanking ranking, Map<String, Double> ratesByPipeId) {
    double[] sums = new double[ranking.getSegmentCount()];
    ratesByPipeId.forEach(
        (id, rate) -> {
          List<Element> parts = ElementId.findElements(graph, List.of(ElementId.ofPipe(id)));
          for (Element part : parts) {
            int segment = ranking.getPipeSegment(part.handle());
            if (segment != Topology.NONE) {
              sums[segment] += rate / parts.size();
            }
          }
        });
    return Arrays.stream(sums).anyMatch(sum -> sum > 0) ? DoubleArrayList.wrap(sums) : List.of();
  }
}

package org.watergraph.analysis;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.watergraph.analysis.SegmentSplitter.Segment;
import org.watergraph.analysis.SegmentSplitter.Split;
import org.watergraph.common.Deadline;
import org.watergraph.graph.GraphSnapshot;
import org.watergraph.model.AssetRole;
import org.watergraph.trace.AssetTotals;
import org.watergraph.trace.Failure;
import org.watergraph.trace.HandleLists;
import org.watergraph.trace.Isolation;
import org.watergraph.trace.Outage;
import org.watergraph.trace.ValveOverlay;
import org.watergraph.trace.ValveSite;

/**
 * Chooses sites for new valves greedily, by branch and bound. A valve changes the isolation of its
 * own segment only, so the bounds and measurements of other segments stay valid from one site to
 * the next. Every reported benefit is measured by isolating both parts with the valve in place.
 */
public final class ValveSitePlanner {
  /** Benefits that differ by less than this fraction are equal, up to rounding errors. */
  private static final double TOLERANCE = 1e-9;

  // The work that measurements may use for one site, in assets visited.
  private static final long MIN_WORK_LIMIT = 8_000_000;
  private static final long WORK_LIMIT_PER_ASSET = 15;
  private static final long WORK_PER_MEASUREMENT = 100;

  /**
   * The chosen sites, in order. There are fewer than requested if no further valve has a benefit.
   *
   * @param meanCustomers the length-weighted mean of the customers out, with no site built
   * @param optimalCount how many searches, for one site each, preceded the first that the work
   *     limit ended; {@link Integer#MAX_VALUE} if it ended none
   */
  public record Plan(double meanCustomers, List<PlannedSite> sites, int optimalCount) {}

  /** A site, and the mean with it and all earlier sites built. */
  public record PlannedSite(ValveSite site, double meanCustomers) {}

  private record Measurement(Split split, Segment assetSide, Segment pipeSide, double benefit) {}

  private final GraphSnapshot graph;
  private final SegmentSplitter splitter;
  private final List<ValveSite> sites = new ArrayList<>();
  private final PriorityQueue<Segment> unexplored =
      new PriorityQueue<>(Comparator.comparingDouble(segment -> -getExposure(segment)));
  private final PriorityQueue<Split> unmeasured =
      new PriorityQueue<>(Comparator.comparingDouble(split -> -split.maxBenefit()));
  private final PriorityQueue<Measurement> measured =
      new PriorityQueue<>(Comparator.comparingDouble(measurement -> -measurement.benefit));
  private long work;

  private ValveSitePlanner(GraphSnapshot graph) {
    this.graph = graph;
    splitter = new SegmentSplitter(graph);
  }

  /** Plans up to {@code siteCount} sites. {@code segments} must be valid for {@code graph}. */
  public static Plan planSites(GraphSnapshot graph, SegmentRanking segments, int siteCount) {
    return new ValveSitePlanner(graph).buildPlan(segments, siteCount);
  }

  private Plan buildPlan(SegmentRanking segments, int siteCount) {
    double totalLengthM = 0;
    double exposure = 0;
    for (int i = 0; i < segments.getSegmentCount(); i++) {
      Segment segment =
          new Segment(segments.getPipe(i), segments.getLengthM(i), segments.getCustomerCount(i));
      totalLengthM += segment.lengthM();
      exposure += getExposure(segment);
      unexplored.add(segment);
    }
    double initialMean = totalLengthM == 0 ? 0 : exposure / totalLengthM;
    List<PlannedSite> planned = new ArrayList<>();
    int optimalCount = Integer.MAX_VALUE;
    while (sites.size() < siteCount) {
      if (!searchBestSite()) {
        optimalCount = Math.min(optimalCount, sites.size());
      }
      Measurement best = measured.poll();
      if (best == null) {
        break;
      }
      acceptSite(best);
      exposure -= best.benefit;
      planned.add(new PlannedSite(best.split.toSite(), Math.max(0, exposure) / totalLengthM));
    }
    return new Plan(initialMean, List.copyOf(planned), optimalCount);
  }

  /**
   * Measures splits until no bound exceeds the best measurement; false if the work limit is hit.
   */
  private boolean searchBestSite() {
    ValveOverlay network = new ValveOverlay(graph, sites);
    work = 0;
    for (int iteration = 0; ; iteration++) {
      Deadline.checkPeriodically(iteration);
      double threshold = measured.isEmpty() ? 0 : measured.element().benefit * (1 + TOLERANCE);
      double segmentBound = unexplored.isEmpty() ? 0 : getExposure(unexplored.element());
      double splitBound = unmeasured.isEmpty() ? 0 : unmeasured.element().maxBenefit();
      if (Math.max(segmentBound, splitBound) <= threshold) {
        return true;
      }
      if (segmentBound > splitBound) {
        splitter.forEachSplit(network, unexplored.remove(), unmeasured::add);
      } else if (work
          > Math.max(MIN_WORK_LIMIT, WORK_LIMIT_PER_ASSET * graph.getAssetHandleLimit())) {
        return false;
      } else {
        measureSplit(unmeasured.remove());
      }
    }
  }

  private void measureSplit(Split split) {
    Deadline.checkCurrent();
    List<ValveSite> trialSites = new ArrayList<>(sites);
    trialSites.add(split.toSite());
    ValveOverlay network =
        new ValveOverlay(graph, trialSites) {
          // Every search reads the role of each asset that it visits.
          @Override
          public AssetRole getRole(int asset) {
            work++;
            return super.getRole(asset);
          }
        };
    work += WORK_PER_MEASUREMENT;
    Segment whole = split.segment();
    Segment assetSide =
        measureSegment(network, network.getAddedHandle(sites.size()), split.assetSideLengthM());
    Segment pipeSide =
        measureSegment(network, split.pipe(), whole.lengthM() - split.assetSideLengthM());
    double benefit = getExposure(whole) - getExposure(assetSide) - getExposure(pipeSide);
    if (benefit > getExposure(whole) * TOLERANCE) {
      measured.add(new Measurement(split, assetSide, pipeSide, benefit));
    }
  }

  private Segment measureSegment(ValveOverlay network, int pipe, double lengthM) {
    Isolation isolation =
        Isolation.isolateFailure(
            network, new Failure(IntList.of(), IntList.of(pipe)), IntList.of());
    IntList dry = Outage.computeOutage(network, isolation.shutdown()).dry();
    work += dry.size();
    IntList out =
        HandleLists.filterHandles(
            HandleLists.concatHandles(isolation.segment(), dry), asset -> !network.isAdded(asset));
    return new Segment(pipe, lengthM, new AssetTotals(graph, out).getCustomerCount());
  }

  private void acceptSite(Measurement best) {
    Segment whole = best.split.segment();
    unmeasured.removeIf(split -> split.segment().equals(whole));
    measured.removeIf(measurement -> measurement.split.segment().equals(whole));
    // A measurement names its stub by the index that its site would have had at that time.
    int stub = new ValveOverlay(graph, sites).getAddedHandle(sites.size());
    sites.add(best.split.toSite());
    unexplored.add(new Segment(stub, best.assetSide.lengthM(), best.assetSide.outCount()));
    unexplored.add(best.pipeSide);
  }

  /** Returns the segment's length times its customers out. */
  private static double getExposure(Segment segment) {
    return segment.lengthM() * segment.outCount();
  }
}

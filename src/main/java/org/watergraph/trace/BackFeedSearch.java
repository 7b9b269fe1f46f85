package org.watergraph.trace;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import org.watergraph.common.Deadline;
import org.watergraph.graph.PipeCursor;
import org.watergraph.graph.Topology;
import org.watergraph.graph.TraversalMode;

/**
 * Evaluates every closed tie of an isolation in one pass over the dry area.
 *
 * <p>A tie at the segment would become part of the shutdown, so it restores nothing. Any other tie
 * leaves the segment and boundary unchanged. It restores what is reachable from its outlets, and it
 * pressurizes the connected components that it touches, whose boundary valves must then be closed.
 */
final class BackFeedSearch {
  /**
   * A closed asset or pipe with supply on one side.
   *
   * @param outlets the unsupplied assets that it would feed
   * @param neighbours the assets that it would connect, in any direction
   */
  private record Tie(Element element, IntList outlets, IntList neighbours) {}

  private final Topology topology;
  private final Failure shutdown;
  private final SupplySearch water;
  private final PipeCursor tieCursor;

  /** The unsupplied assets from which water could reach a dry asset. */
  private final IntList dryArea;

  private final HandleSet inDryArea;

  /** The boundary valves outside {@code close} that pressure at an asset would reach. */
  private final Int2ObjectMap<IntSet> valvesByAsset = new Int2ObjectOpenHashMap<>();

  private BackFeedSearch(Topology topology, Failure shutdown, IntList dry) {
    this.topology = topology;
    this.shutdown = shutdown;
    water = SupplySearch.forWater(topology, shutdown);
    tieCursor = topology.createCursor(TraversalMode.UNDIRECTED_WITH_CLOSED);
    dryArea =
        BreadthFirstTraversal.traverseWhile(
                topology, dry, TraversalMode.REVERSE_SUPPLY, water::isCutOff)
            .assets();
    inDryArea = HandleSet.fromList(dryArea);
  }

  /** Every back-feed for the {@code dry} assets, in descending order of {@code restored}. */
  static List<BackFeed> findAll(
      Topology topology, Isolation isolation, List<Element> keepClosed, IntList dry) {
    BackFeedSearch search = new BackFeedSearch(topology, isolation.shutdown(), dry);
    List<Tie> ties = search.findTies(keepClosed);
    if (ties.isEmpty()) {
      return List.of();
    }
    search.indexOpenBoundary(isolation);
    HandleSet isDry = HandleSet.fromList(dry);
    int[] restoredCounts = search.countRestored(ties, isDry::contains);
    int[] customerCounts =
        search.countRestored(ties, asset -> isDry.contains(asset) && topology.isCustomer(asset));
    List<BackFeed> feeds = new ArrayList<>();
    for (int i = 0; i < ties.size(); i++) {
      Deadline.checkPeriodically(i);
      Tie tie = ties.get(i);
      feeds.add(
          new BackFeed(
              tie.element, restoredCounts[i], customerCounts[i], search.findValvesToClose(tie)));
    }
    feeds.sort(Comparator.comparingInt(BackFeed::restored).reversed());
    return feeds;
  }

  private int[] countRestored(List<Tie> ties, IntPredicate isCounted) {
    return ReachabilityCounter.countReachable(
        topology,
        ties.stream().map(Tie::outlets).toList(),
        cursor -> inDryArea.contains(cursor.getNeighbour()),
        isCounted);
  }

  private List<Tie> findTies(List<Element> keepClosed) {
    List<Tie> ties = new ArrayList<>();
    Set<Element> visited = new HashSet<>(keepClosed);
    topology.prefetchPipes(dryArea, TraversalMode.UNDIRECTED_WITH_CLOSED);
    PipeCursor cursor = topology.createCursor(TraversalMode.UNDIRECTED_WITH_CLOSED);
    for (int i = 0; i < dryArea.size(); i++) {
      Deadline.checkPeriodically(i);
      int asset = dryArea.getInt(i);
      cursor.setAsset(asset);
      while (cursor.moveNext()) {
        int neighbour = cursor.getNeighbour();
        if (topology.isPipeClosed(cursor.getPipe())) {
          if (permitsFlow(cursor, TraversalMode.REVERSE_SUPPLY) && isOpenAndSupplied(neighbour)) {
            ties.add(
                new Tie(Element.ofPipe(cursor.getPipe()), IntList.of(asset), IntList.of(asset)));
          }
        } else if (topology.isClosed(neighbour)
            && !shutdown.hasAsset(neighbour)
            && visited.add(Element.ofAsset(neighbour))) {
          addAssetTie(neighbour, ties);
        }
      }
    }
    return ties;
  }

  private void addAssetTie(int asset, List<Tie> ties) {
    IntList outlets = new IntArrayList();
    IntList neighbours = new IntArrayList();
    boolean supplied = water.isSupply(asset);
    tieCursor.setAsset(asset);
    while (tieCursor.moveNext()) {
      int neighbour = tieCursor.getNeighbour();
      if (!topology.isPipeClosed(tieCursor.getPipe())) {
        neighbours.add(neighbour);
        supplied |=
            permitsFlow(tieCursor, TraversalMode.REVERSE_SUPPLY) && isOpenAndSupplied(neighbour);
        if (permitsFlow(tieCursor, TraversalMode.FORWARD_SUPPLY) && inDryArea.contains(neighbour)) {
          outlets.add(neighbour);
        }
      }
    }
    if (supplied && !outlets.isEmpty()) {
      ties.add(new Tie(Element.ofAsset(asset), outlets, neighbours));
    }
  }

  /**
   * Returns whether {@code mode} would follow the cursor's pipe if the pipe and its ends were open.
   */
  private boolean permitsFlow(PipeCursor cursor, TraversalMode mode) {
    return mode.acceptsPipe(cursor.isOutgoing(), topology.isTwoWay(cursor.getPipe()), true);
  }

  private boolean isOpenAndSupplied(int asset) {
    return !topology.isClosed(asset) && water.isSupplied(asset);
  }

  /** Fills {@link #valvesByAsset}. All assets of one connected component share one set. */
  private void indexOpenBoundary(Isolation isolation) {
    PipeCursor cursor = topology.createCursor(TraversalMode.UNDIRECTED);
    for (int valve :
        HandleLists.filterHandles(
            isolation.boundary(), HandleSet.fromList(isolation.close())::add)) {
      valvesByAsset.put(valve, IntSet.of(valve));
      cursor.setAsset(valve);
      while (cursor.moveNext()) {
        int neighbour = cursor.getNeighbour();
        if (!shutdown.hasAsset(neighbour)) {
          IntSet valves = valvesByAsset.get(neighbour);
          (valves == null ? indexComponent(neighbour) : valves).add(valve);
        }
      }
    }
  }

  private IntSet indexComponent(int start) {
    IntSet valves = new IntLinkedOpenHashSet(2);
    IntList component =
        BreadthFirstTraversal.traverseWhile(
                topology,
                IntList.of(start),
                TraversalMode.UNDIRECTED,
                asset -> !shutdown.hasAsset(asset))
            .assets();
    for (int asset : component) {
      valvesByAsset.put(asset, valves);
    }
    return valves;
  }

  private IntList findValvesToClose(Tie tie) {
    IntSet valves = new IntLinkedOpenHashSet(2);
    for (int neighbour : tie.neighbours) {
      valves.addAll(valvesByAsset.getOrDefault(neighbour, IntSet.of()));
    }
    return new IntArrayList(valves);
  }
}

package org.watergraph.trace;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.watergraph.graph.PipeCursor;
import org.watergraph.graph.Topology;
import org.watergraph.graph.TraversalMode;
import org.watergraph.model.AssetRole;

/**
 * The work zone around one or more breaks, and the valves that isolate it.
 *
 * @param segment the assets between the breaks and the nearest valves
 * @param pipes the broken pipes, and every pipe at the segment
 * @param boundary those nearest valves
 * @param close the boundary valves with a source or tank behind them
 * @param shutdown all elements that are out of service during the repair
 */
public record Isolation(
    IntList segment, IntList pipes, IntList boundary, IntList close, Failure shutdown) {

  /** Isolates {@code broken}, passing through the {@code stuck} valves. */
  public static Isolation isolateFailure(Topology topology, Failure broken, IntList stuck) {
    return isolateFailure(topology, broken, stuck, List.of());
  }

  /** Judges {@code close} as if the {@code reopenable} elements were open. */
  static Isolation isolateFailure(
      Topology topology, Failure broken, IntList stuck, List<Element> reopenable) {
    HandleSet ineffectiveValves =
        HandleSet.fromList(HandleLists.concatHandles(stuck, broken.getAssets()));
    BreadthFirstTraversal traversal =
        BreadthFirstTraversal.traverseWhile(
            topology,
            findStartAssets(topology, broken),
            TraversalMode.UNDIRECTED,
            asset ->
                topology.getRole(asset) != AssetRole.VALVE || ineffectiveValves.contains(asset));
    IntList segment = traversal.assets();
    IntList boundary = traversal.stops();
    Failure shutdown = new Failure(HandleLists.concatHandles(segment, boundary), broken.getPipes());
    IntList pipes =
        HandleLists.concatHandles(broken.getPipes(), findIncidentPipes(topology, segment));
    return new Isolation(
        segment,
        HandleLists.filterHandles(pipes, new HandleSet()::add),
        boundary,
        findSuppliedValves(
            StatusOverlay.withStatuses(topology, reopenable, List.of()), boundary, shutdown),
        shutdown);
  }

  /** Returns the sources and tanks that no valve isolates from the segment. */
  public IntList findSuppliesInside(Topology topology) {
    return HandleLists.filterHandles(segment, asset -> topology.getRole(asset).isSupply());
  }

  /**
   * Returns whether, with the statuses of {@code topology}, a supply outside reaches the segment.
   */
  public boolean isUnderPressure(Topology topology) {
    IntList starts = new IntArrayList(shutdown.getAssets());
    for (int pipe : HandleLists.filterHandles(pipes, each -> !topology.isPipeClosed(each))) {
      starts.add(topology.getFromAsset(pipe));
      starts.add(topology.getToAsset(pipe));
    }
    Failure suppliesInside = new Failure(findSuppliesInside(topology), IntList.of());
    SupplySearch search =
        new SupplySearch(topology, TraversalMode.UNDIRECTED, AssetRole::isSupply, suppliesInside);
    return starts
        .intStream()
        .anyMatch(asset -> !topology.isClosed(asset) && search.isSupplied(asset));
  }

  /** Returns the closed assets and pipes at which the traversal from {@code broken} stopped. */
  List<Element> findClosedBoundary(Topology topology, Failure broken) {
    HandleSet leakingPipes = HandleSet.fromList(findLeakingPipes(topology, broken));
    Set<Element> closed = new LinkedHashSet<>();
    for (int pipe : pipes) {
      if (topology.isPipeClosed(pipe) && !leakingPipes.contains(pipe)) {
        closed.add(Element.ofPipe(pipe));
        continue;
      }
      for (int end : IntList.of(topology.getFromAsset(pipe), topology.getToAsset(pipe))) {
        if (topology.isClosed(end) && !broken.hasAsset(end)) {
          closed.add(Element.ofAsset(end));
        }
      }
    }
    return List.copyOf(closed);
  }

  /** The broken pipes, and every pipe at a broken asset that is closed. */
  private static IntList findLeakingPipes(Topology topology, Failure broken) {
    IntList closedAssets = HandleLists.filterHandles(broken.getAssets(), topology::isClosed);
    return HandleLists.concatHandles(broken.getPipes(), findIncidentPipes(topology, closedAssets));
  }

  /** A closed element stops the traversal, unless it is broken: then it leaks on every side. */
  private static IntList findStartAssets(Topology topology, Failure broken) {
    IntList ends = new IntArrayList();
    for (int pipe : findLeakingPipes(topology, broken)) {
      ends.add(topology.getFromAsset(pipe));
      ends.add(topology.getToAsset(pipe));
    }
    return HandleLists.concatHandles(
        broken.getAssets(), HandleLists.filterHandles(ends, end -> !topology.isClosed(end)));
  }

  private static IntList findIncidentPipes(Topology topology, IntList assets) {
    IntList pipes = new IntArrayList();
    topology.prefetchPipes(assets, TraversalMode.UNDIRECTED_WITH_CLOSED);
    PipeCursor cursor = topology.createCursor(TraversalMode.UNDIRECTED_WITH_CLOSED);
    for (int asset : assets) {
      cursor.setAsset(asset);
      while (cursor.moveNext()) {
        pipes.add(cursor.getPipe());
      }
    }
    return pipes;
  }

  /**
   * Returns the {@code valves} connected to a source or tank outside {@code shutdown}. Ignores pipe
   * direction, because check valves can leak.
   */
  private static IntList findSuppliedValves(Topology topology, IntList valves, Failure shutdown) {
    SupplySearch supplySearch =
        new SupplySearch(topology, TraversalMode.UNDIRECTED, AssetRole::isSupply, shutdown);
    topology.prefetchPipes(valves, TraversalMode.UNDIRECTED);
    PipeCursor cursor = topology.createCursor(TraversalMode.UNDIRECTED);
    return HandleLists.filterHandles(
        valves,
        valve -> {
          cursor.setAsset(valve);
          while (cursor.moveNext()) {
            if (supplySearch.isSupplied(cursor.getNeighbour())) {
              return true;
            }
          }
          return false;
        });
  }
}

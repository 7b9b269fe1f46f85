package org.watergraph.trace;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.watergraph.common.Deadline;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.PipeCursor;
import org.watergraph.graph.Topology;
import org.watergraph.graph.TraversalMode;

/**
 * Dijkstra's search from one asset, run lazily. It is not A*, because a pipe's explicit length may
 * be less than the distance between its ends.
 */
public final class ShortestPathSearch {
  /** The edge weight that the search minimizes. */
  public enum Weight {
    LENGTH,
    HOPS
  }

  /** Sums of the same lengths in another order can differ by this fraction. */
  private static final double RELATIVE_TOLERANCE = 1e-12;

  private final GraphView view;
  private final Weight weight;
  private final boolean directed;
  private final PipeCursor cursor;
  private final MinHeap frontier = new MinHeap();

  // Each reached asset has an index in these lists; the map holds that index plus one.
  private final HandleMap indexes = new HandleMap();
  private final IntArrayList assets = new IntArrayList();
  private final IntArrayList predecessorPipes = new IntArrayList();
  private final DoubleArrayList distances = new DoubleArrayList();
  private int prefetchedCount;
  private int iteration;

  /** A {@code directed} route follows only the directions in which water can flow. */
  public ShortestPathSearch(GraphView view, int start, Weight weight, boolean directed) {
    this.view = view;
    this.weight = weight;
    this.directed = directed;
    this.cursor = view.createCursor(getForwardMode());
    relaxEdge(start, 0, Topology.NONE);
  }

  /** Returns the shortest distance, or infinity if there is no route. */
  public double findDistance(int end) {
    while (!frontier.isEmpty()
        && frontier.getMinKey() <= getKnownDistance(end) * (1 + RELATIVE_TOLERANCE)) {
      Deadline.checkPeriodically(iteration++);
      double distance = frontier.getMinKey();
      int index = frontier.removeMin();
      if (distance == distances.getDouble(index)) {
        expandAsset(index);
      }
    }
    return getKnownDistance(end);
  }

  /** Returns one shortest route, or none. */
  public List<Route> findRoute(int end) {
    if (Double.isInfinite(findDistance(end))) {
      return List.of();
    }
    IntArrayList reversedAssets = IntArrayList.of(end);
    IntArrayList pipes = new IntArrayList();
    for (int pipe = getPredecessorPipe(end);
        pipe != Topology.NONE;
        pipe = getPredecessorPipe(reversedAssets.topInt())) {
      pipes.push(pipe);
      reversedAssets.push(getOtherEnd(pipe, reversedAssets.topInt()));
    }
    return List.of(reverseToRoute(reversedAssets, pipes));
  }

  /**
   * Returns every shortest route. A street grid has exponentially many, so it throws past {@code
   * maxRouteCount} routes, or a few million pipes in total.
   */
  public List<Route> findAllRoutes(int end, int maxRouteCount) {
    if (end == assets.getInt(0) || Double.isInfinite(findDistance(end))) {
      return findRoute(end);
    }
    List<Route> routes = new ArrayList<>();
    IntArrayList reversedAssets = IntArrayList.of(end);
    IntArrayList pipes = new IntArrayList();
    // Zero-length pipes form zero-cost cycles, so a route must not revisit an asset.
    IntSet onRoute = new IntOpenHashSet(reversedAssets);
    Deque<IntArrayList> untried = new ArrayDeque<>(List.of(findTightPipes(end)));
    while (untried.size() > 1 || !untried.element().isEmpty()) {
      Deadline.checkPeriodically(iteration++);
      if (untried.element().isEmpty()) {
        untried.pop();
        pipes.popInt();
        onRoute.remove(reversedAssets.popInt());
        continue;
      }
      int pipe = untried.element().popInt();
      int asset = getOtherEnd(pipe, reversedAssets.topInt());
      if (onRoute.add(asset)) {
        reversedAssets.push(asset);
        pipes.push(pipe);
        boolean arrived = asset == assets.getInt(0);
        untried.push(arrived ? new IntArrayList() : findTightPipes(asset));
        if (arrived) {
          if (routes.size() == maxRouteCount || (long) routes.size() * pipes.size() > 2_000_000) {
            throw InvalidRequestException.forTooLarge(
                "all: more than " + routes.size() + " paths tie; ask for one");
          }
          routes.add(reverseToRoute(reversedAssets, pipes));
        }
      }
    }
    return routes;
  }

  private void expandAsset(int index) {
    if (index >= prefetchedCount) {
      view.prefetchPipes(assets.subList(prefetchedCount, assets.size()), getForwardMode());
      prefetchedCount = assets.size();
    }
    cursor.setAsset(assets.getInt(index));
    while (cursor.moveNext()) {
      relaxEdge(
          cursor.getNeighbour(),
          distances.getDouble(index) + getPipeCost(cursor.getPipe()),
          cursor.getPipe());
    }
  }

  private void relaxEdge(int asset, double distance, int pipe) {
    int index = indexes.get(asset) - 1;
    if (index < 0) {
      assets.add(asset);
      predecessorPipes.add(pipe);
      distances.add(distance);
      indexes.put(asset, assets.size());
      frontier.addItem(distance, assets.size() - 1);
    } else if (distance < distances.getDouble(index)) {
      predecessorPipes.set(index, pipe);
      distances.set(index, distance);
      frontier.addItem(distance, index);
    }
  }

  /** Returns the pipes by which some shortest route arrives at {@code asset}. */
  private IntArrayList findTightPipes(int asset) {
    IntArrayList tight = new IntArrayList();
    PipeCursor incoming =
        view.createCursor(directed ? TraversalMode.REVERSE_SUPPLY : TraversalMode.UNDIRECTED);
    incoming.setAsset(asset);
    while (incoming.moveNext()) {
      if (getKnownDistance(incoming.getNeighbour()) + getPipeCost(incoming.getPipe())
          <= getKnownDistance(asset) * (1 + RELATIVE_TOLERANCE)) {
        tight.add(incoming.getPipe());
      }
    }
    return tight;
  }

  private TraversalMode getForwardMode() {
    return directed ? TraversalMode.FORWARD_SUPPLY : TraversalMode.UNDIRECTED;
  }

  private double getPipeCost(int pipe) {
    return weight == Weight.HOPS ? 1 : Math.max(0, view.getLengthM(pipe));
  }

  private double getKnownDistance(int asset) {
    int index = indexes.get(asset) - 1;
    return index < 0 ? Double.POSITIVE_INFINITY : distances.getDouble(index);
  }

  private int getPredecessorPipe(int asset) {
    return predecessorPipes.getInt(indexes.get(asset) - 1);
  }

  private int getOtherEnd(int pipe, int asset) {
    return view.getToAsset(pipe) == asset ? view.getFromAsset(pipe) : view.getToAsset(pipe);
  }

  private static Route reverseToRoute(IntList reversedAssets, IntList pipes) {
    return new Route(
        IntArrayList.wrap(IntArrays.reverse(reversedAssets.toIntArray())),
        IntArrayList.wrap(IntArrays.reverse(pipes.toIntArray())));
  }
}

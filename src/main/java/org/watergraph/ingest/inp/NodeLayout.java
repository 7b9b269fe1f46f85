package org.watergraph.ingest.inp;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.IntStream;

/**
 * Computes coordinates for nodes that have none. A node connected to located nodes starts beside
 * them. A component with no coordinates is embedded by FastMap (Faloutsos and Lin, 1995) over
 * distances along its pipes. Iterative relaxation then fits each node to its pipes' lengths.
 */
final class NodeLayout {
  private static final int ITERATION_COUNT = 60;
  private static final double GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

  private final double[] x;
  private final double[] y;
  private final List<List<Neighbor>> neighbors = new ArrayList<>();

  private record Neighbor(int node, double length) {}

  /** Writes to {@code x} and {@code y}, in which a missing coordinate is NaN. */
  NodeLayout(double[] x, double[] y) {
    this.x = x;
    this.y = y;
    Arrays.stream(x).forEach(node -> neighbors.add(new ArrayList<>(2)));
  }

  void addLink(int from, int to, double length) {
    neighbors.get(from).add(new Neighbor(to, length));
    neighbors.get(to).add(new Neighbor(from, length));
  }

  /**
   * @param gap the distance between components
   */
  void fillCoordinates(double gap) {
    int[] unlocated = IntStream.range(0, x.length).filter(node -> Double.isNaN(x[node])).toArray();
    locateReachableNodes(
        IntArrayList.toList(IntStream.range(0, x.length).filter(node -> !Double.isNaN(x[node]))));
    double east = Arrays.stream(x).filter(Double::isFinite).max().orElse(0);
    double south = Arrays.stream(y).filter(Double::isFinite).min().orElse(0);
    double[][] distances = new double[2][x.length];
    for (int node : unlocated) {
      if (Double.isNaN(x[node])) {
        x[node] = 0;
        y[node] = 0;
        IntList component = locateReachableNodes(IntArrayList.of(node));
        applyFastMap(component, distances[0], distances[1]);
        east = translateComponent(component, x, east + gap);
        translateComponent(component, y, south);
      }
    }
    for (int iteration = 0; iteration < ITERATION_COUNT; iteration++) {
      Arrays.stream(unlocated).forEach(this::relaxNode);
    }
  }

  /**
   * Locates each reachable node one pipe length from its predecessor, and appends it to the list.
   */
  private IntList locateReachableNodes(IntList located) {
    for (int i = 0; i < located.size(); i++) {
      int from = located.getInt(i);
      for (Neighbor neighbor : neighbors.get(from)) {
        if (Double.isNaN(x[neighbor.node])) {
          x[neighbor.node] = x[from] + neighbor.length * Math.cos(neighbor.node * GOLDEN_ANGLE);
          y[neighbor.node] = y[from] + neighbor.length * Math.sin(neighbor.node * GOLDEN_ANGLE);
          located.add(neighbor.node);
        }
      }
    }
    return located;
  }

  /** Each axis runs between two distant nodes, by the residual distance after the previous axis. */
  private void applyFastMap(IntList component, double[] fromA, double[] fromB) {
    component.forEach(node -> x[node] = 0);
    for (double[] axis : List.of(x, y)) {
      int a = findFarthestNode(component, component.getInt(0), fromA, x);
      int b = findFarthestNode(component, a, fromA, x);
      findFarthestNode(component, b, fromB, x);
      double span = fromA[b];
      component.forEach(
          node ->
              axis[node] =
                  span == 0 ? 0 : (fromA[node] + span - fromB[node]) / (2 * Math.sqrt(span)));
    }
    // All nodes of a branch project onto its root, so jitter separates them.
    component.forEach(
        node -> {
          double jitter =
              neighbors.get(node).stream().mapToDouble(Neighbor::length).min().orElse(0) / 2;
          x[node] += jitter * Math.cos(node * GOLDEN_ANGLE);
          y[node] += jitter * Math.sin(node * GOLDEN_ANGLE);
        });
  }

  /** Fills in the squared distances from a node that an axis does not account for. */
  private int findFarthestNode(IntList component, int start, double[] squares, double[] axis) {
    component.forEach(node -> squares[node] = Double.NaN);
    Queue<Neighbor> queue = new PriorityQueue<>(Comparator.comparingDouble(Neighbor::length));
    queue.add(new Neighbor(start, 0));
    int farthest = start;
    while (!queue.isEmpty()) {
      Neighbor current = queue.remove();
      if (Double.isNaN(squares[current.node])) {
        double along = axis[current.node] - axis[start];
        squares[current.node] = Math.max(0, current.length * current.length - along * along);
        farthest = squares[current.node] > squares[farthest] ? current.node : farthest;
        neighbors
            .get(current.node)
            .forEach(
                neighbor ->
                    queue.add(new Neighbor(neighbor.node, current.length + neighbor.length)));
      }
    }
    return farthest;
  }

  /**
   * Translates {@code component} along {@code axis} to begin at {@code start}; returns its maximum.
   */
  private static double translateComponent(IntList component, double[] axis, double start) {
    double offset = start - component.intStream().mapToDouble(node -> axis[node]).min().orElse(0);
    component.forEach(node -> axis[node] += offset);
    return component.intStream().mapToDouble(node -> axis[node]).max().orElse(start);
  }

  private void relaxNode(int node) {
    double sumX = x[node];
    double sumY = y[node];
    for (Neighbor neighbor : neighbors.get(node)) {
      double dx = x[node] - x[neighbor.node];
      double dy = y[node] - y[neighbor.node];
      double distance = Math.sqrt(dx * dx + dy * dy);
      double stretch = distance == 0 ? 0 : neighbor.length / distance;
      sumX += x[neighbor.node] + dx * stretch;
      sumY += y[neighbor.node] + dy * stretch;
    }
    x[node] = sumX / (neighbors.get(node).size() + 1);
    y[node] = sumY / (neighbors.get(node).size() + 1);
  }
}

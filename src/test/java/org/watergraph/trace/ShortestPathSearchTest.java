package org.watergraph.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jgrapht.Graph;
import org.jgrapht.alg.shortestpath.BellmanFordShortestPath;
import org.jgrapht.graph.DefaultWeightedEdge;
import org.jgrapht.graph.DirectedWeightedPseudograph;
import org.junit.jupiter.api.Test;
import org.watergraph.geo.Line;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.ReferenceAlgorithms;
import org.watergraph.graph.TestNetwork;
import org.watergraph.graph.TraversalMode;
import org.watergraph.model.Asset;
import org.watergraph.model.Pipe;

class ShortestPathSearchTest {
  @Test
  void agreesWithJGraphTAndFindsEveryTie() {
    for (int seed = 0; seed < 600; seed++) {
      Random random = new Random(seed);
      TestNetwork network = TestNetwork.createRandom(random, 4 + random.nextInt(10));
      GraphView view = network.toSnapshot();
      ReferenceAlgorithms reference = new ReferenceAlgorithms(network);
      boolean directed = random.nextBoolean();
      TraversalMode mode = directed ? TraversalMode.FORWARD_SUPPLY : TraversalMode.UNDIRECTED;
      ShortestPathSearch.Weight weight =
          random.nextBoolean() ? ShortestPathSearch.Weight.HOPS : ShortestPathSearch.Weight.LENGTH;
      ToDoubleFunction<String> cost =
          pipe ->
              weight == ShortestPathSearch.Weight.HOPS ? 1 : view.getLengthM(view.findPipe(pipe));
      Graph<String, DefaultWeightedEdge> oracle =
          new DirectedWeightedPseudograph<>(DefaultWeightedEdge.class);
      network.assets.keySet().forEach(oracle::addVertex);
      for (String current : network.assets.keySet()) {
        reference
            .findNeighbors(current, mode)
            .forEach(
                (pipe, to) ->
                    oracle.setEdgeWeight(
                        oracle.addEdge(current, to), cost.applyAsDouble(pipe.id())));
      }
      ShortestPathSearch search =
          new ShortestPathSearch(view, view.findAsset("a0"), weight, directed);
      for (String end : network.assets.keySet()) {
        double shortest = new BellmanFordShortestPath<>(oracle).getPathWeight("a0", end);
        assertThat(search.findDistance(view.findAsset(end)))
            .as("seed %d", seed)
            .isCloseTo(shortest, within(1e-6));
        List<List<String>> ties = new ArrayList<>();
        collectPaths(reference, mode, List.of("a0"), List.of(), end, ties);
        ties.removeIf(pipes -> pipes.stream().mapToDouble(cost).sum() > shortest + 1e-7);
        assertThat(search.findAllRoutes(view.findAsset(end), 1000))
            .as("seed %d", seed)
            .map(route -> TestNetwork.getPipeIds(view, route.pipes()))
            .containsExactlyInAnyOrderElementsOf(ties);
        assertThat(search.findRoute(view.findAsset(end)))
            .hasSize(Math.min(1, ties.size()))
            .allMatch(route -> ties.contains(TestNetwork.getPipeIds(view, route.pipes())));
      }
    }
  }

  @Test
  void rejectsMoreTiedPathsThanLimit() {
    GraphView view = TestNetwork.parse("a - b - d - e; a - b - d - e").toSnapshot();
    ShortestPathSearch search =
        new ShortestPathSearch(view, view.findAsset("a"), ShortestPathSearch.Weight.HOPS, true);
    assertThat(search.findAllRoutes(view.findAsset("e"), 8)).hasSize(8);
    assertThatThrownBy(() -> search.findAllRoutes(view.findAsset("e"), 7))
        .hasMessageContaining("more than 7 paths tie");
  }

  @Test
  void orientsPipeGeometryInTraversalDirection() {
    GraphView view =
        new TestNetwork()
            .add(new Asset("a", "Tank", 0, 0))
            .add(new Asset("b", "Tank", 2, 0))
            .add(new Asset("c", "Tank", 3, 0))
            .add(
                Pipe.builder("bent", "b", "a")
                    .twoWay(true)
                    .geometry(new Line(2, 0, 1, 1, 0, 0))
                    .build())
            .add(new Pipe("straight", "b", "c", false))
            .toSnapshot();
    Route route =
        new ShortestPathSearch(view, view.findAsset("a"), ShortestPathSearch.Weight.LENGTH, true)
            .findRoute(view.findAsset("c"))
            .getFirst();
    assertThat(route.getGeometry(view)).isEqualTo(new Line(0, 0, 1, 1, 2, 0, 3, 0));
    assertThat(route.getLengthM(view))
        .isCloseTo(route.getGeometry(view).getLengthM(), within(1e-6));
  }

  private static void collectPaths(
      ReferenceAlgorithms reference,
      TraversalMode mode,
      List<String> assets,
      List<String> pipes,
      String end,
      List<List<String>> paths) {
    if (assets.getLast().equals(end)) {
      paths.add(pipes);
      return;
    }
    reference
        .findNeighbors(assets.getLast(), mode)
        .forEach(
            (pipe, to) -> {
              if (!assets.contains(to)) {
                collectPaths(
                    reference,
                    mode,
                    appendItem(assets, to),
                    appendItem(pipes, pipe.id()),
                    end,
                    paths);
              }
            });
  }

  private static List<String> appendItem(List<String> list, String item) {
    return Stream.concat(list.stream(), Stream.of(item)).toList();
  }
}

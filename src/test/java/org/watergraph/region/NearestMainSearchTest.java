package org.watergraph.region;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.watergraph.geo.Coordinate;
import org.watergraph.geo.Earth;
import org.watergraph.geo.Line;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.TestNetwork;
import org.watergraph.model.Asset;
import org.watergraph.model.Pipe;

class NearestMainSearchTest {
  private static String findPipeId(TestNetwork network, double lng, double lat) {
    GraphView view = network.toSnapshot();
    NearestMainSearch.NearestPipe nearest =
        NearestMainSearch.findNearest(view, new Coordinate(lng, lat));
    return view.getPipeId(nearest.pipe()) + (nearest.serviceLine() ? " (service)" : "");
  }

  @Test
  void prefersMainToServiceLine() {
    TestNetwork network = TestNetwork.parse("source - a");
    network.add(new Asset("c", "ServiceConnection", -65.999, 18.01));
    network.add(Pipe.builder("service", "a", "c").build());
    assertThat(findPipeId(network, -65.999, 18.01)).isEqualTo("source>a");

    network.add(new Asset("stop", "Valve", -65.999, 18.005));
    network.add(Pipe.builder("service", "a", "stop").diameterMm(25.0).build());
    network.add(Pipe.builder("tail", "stop", "c").diameterMm(25.0).build());
    assertThat(findPipeId(network, -65.999, 18.01)).isEqualTo("source>a");

    network.add(Pipe.builder("tail", "stop", "c").diameterMm(150.0).build());
    assertThat(findPipeId(network, -65.999, 18.01)).isEqualTo("tail");
  }

  @Test
  void returnsServiceLineOnlyIfThereIsNoMain() {
    assertThat(findPipeId(TestNetwork.parse("source -> c"), 100, -80))
        .isEqualTo("source>c (service)");
    GraphView empty = new TestNetwork().toSnapshot();
    assertThat(NearestMainSearch.findNearest(empty, new Coordinate(0, 0))).isNull();
  }

  @Test
  void searchesAcrossDateLine() {
    TestNetwork network = TestNetwork.parse("a - b; x - y");
    network
        .add(new Asset("a", "Junction", -179.9999, -1))
        .add(new Asset("b", "Tank", -179.9999, 1));
    network.add(new Asset("x", "Junction", 179.99, -1)).add(new Asset("y", "Tank", 179.99, 1));
    assertThat(findPipeId(network, 179.9999, 0)).isEqualTo("a>b");
  }

  @Test
  void matchesSampledDistancesOnRandomNetworks() {
    for (int seed = 0; seed < 30; seed++) {
      Random random = new Random(seed);
      TestNetwork network = TestNetwork.createRandom(random, 20);
      network.pipes.replaceAll((id, pipe) -> pipe.toBuilder().diameterMm(100.0).build());
      GraphView view = network.toSnapshot();
      Coordinate origin =
          new Coordinate(-66.3 + random.nextDouble(0.4), 18.2 + random.nextDouble(0.4));
      double expectedM =
          network.pipes.keySet().stream()
              .mapToDouble(id -> sampleDistanceM(view.getGeometry(view.findPipe(id)), origin))
              .min()
              .orElseThrow();
      assertThat(NearestMainSearch.findNearest(view, origin).distanceM())
          .as("seed %d", seed)
          .isCloseTo(expectedM, within(5.0));
    }
  }

  private static double sampleDistanceM(Line line, Coordinate origin) {
    double minDistanceM = Double.POSITIVE_INFINITY;
    for (int i = 1; i < line.getPointCount(); i++) {
      for (int step = 0; step <= 4000; step++) {
        double lng = line.getLng(i - 1) + (line.getLng(i) - line.getLng(i - 1)) * step / 4000;
        double lat = line.getLat(i - 1) + (line.getLat(i) - line.getLat(i - 1)) * step / 4000;
        minDistanceM =
            Math.min(minDistanceM, Earth.getDistanceM(lng, lat, origin.lng(), origin.lat()));
      }
    }
    return minDistanceM;
  }
}

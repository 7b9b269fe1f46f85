package org.watergraph.region;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.watergraph.geo.Line;
import org.watergraph.geo.Polygon;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.TestNetwork;
import org.watergraph.model.Asset;
import org.watergraph.model.Pipe;

class PipeSearchTest {
  private static final GeometryFactory GEOMETRIES = new GeometryFactory();

  @Test
  void agreesWithExactIntersection() {
    for (int seed = 0; seed < 100; seed++) {
      Random random = new Random(seed);
      TestNetwork network = TestNetwork.createRandom(random, 30);
      GraphView view = network.toSnapshot();
      double[] corners = new double[8];
      for (int i = 0; i < corners.length; i++) {
        corners[i] = i < 6 ? (i % 2 == 0 ? -66.2 : 18.3) + random.nextDouble(0.2) : corners[i - 6];
      }
      Line ring = new Line(corners);
      Geometry triangle = GEOMETRIES.createPolygon(toCoordinates(ring));
      List<String> expected =
          network.pipes.keySet().stream()
              .filter(
                  id -> {
                    Coordinate[] coordinates = toCoordinates(view.getGeometry(view.findPipe(id)));
                    return triangle.distance(GEOMETRIES.createLineString(coordinates)) == 0;
                  })
              .toList();
      assertThat(
              TestNetwork.getPipeIds(
                  view, PipeSearch.findIntersecting(view, new Polygon(List.of(ring)))))
          .as("seed %d", seed)
          .containsExactlyInAnyOrderElementsOf(expected);
    }
  }

  @Test
  void findsAPipeAcrossTheDateLine() {
    GraphView view =
        new TestNetwork()
            .add(new Asset("a", "Junction", 179.9, 0))
            .add(new Asset("b", "Junction", -179.9, 0))
            .add(new Pipe("p", "a", "b", true))
            .toSnapshot();
    Polygon shape = new Polygon(List.of(new Line(180.02, -1, 180.03, -1, 180.03, 1)));
    assertThat(TestNetwork.getPipeIds(view, PipeSearch.findIntersecting(view, shape)))
        .containsExactly("p");
  }

  private static Coordinate[] toCoordinates(Line line) {
    return IntStream.range(0, line.getPointCount())
        .mapToObj(i -> new Coordinate(line.getLng(i), line.getLat(i)))
        .toArray(Coordinate[]::new);
  }
}

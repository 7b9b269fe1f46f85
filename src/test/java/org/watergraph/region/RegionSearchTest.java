package org.watergraph.region;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.awt.geom.Path2D;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.watergraph.geo.Circle;
import org.watergraph.geo.Earth;
import org.watergraph.geo.GeohashCell;
import org.watergraph.geo.Line;
import org.watergraph.geo.Polygon;
import org.watergraph.geo.Shape;
import org.watergraph.geo.ShapeUnion;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.TestNetwork;
import org.watergraph.model.Asset;
import org.watergraph.store.memory.MemoryStore;

class RegionSearchTest {
  @Test
  void findsAcrossTheDateLineAndInWrappedLongitudes() {
    assertThat(isFound(new Circle(179.99, -16.8, 5000), -179.99, -16.8)).isTrue();
    assertThat(isFound(new Circle(293.75, 18.42, 10), -66.25, 18.42)).isTrue();
    assertThat(isFound(createPolygon(293, 18, 294, 18, 294, 19, 293, 19), -66.25, 18.42)).isTrue();
    assertThat(isFound(createPolygon(179, 0, 181, 0, 181, 1, 179, 1), -179.5, 0.5)).isTrue();
    assertThat(isFound(new Circle(0, 89.9, 30_000), 180, 89.9)).isTrue();
  }

  @Test
  void boundsCircleAtWidestLatitudePolewardOfCenter() {
    Circle circle = new Circle(0, 60, 5 * Earth.METRES_PER_DEGREE);
    assertThat(circle.getBounds().east()).isCloseTo(10.04, within(0.005));
    assertThat(isFound(circle, 10.03, 60.38)).isTrue();
  }

  @Test
  void excludesHoleAndIncludesEdges() {
    Polygon polygonWithHole =
        new Polygon(
            List.of(new Line(0, 0, 7, 0, 7, 7, 0, 7), new Line(2, 2, 3, 2, 3, 3, 2, 3, 2, 2)));
    assertThat(isFound(polygonWithHole, 2.5, 2.5)).isFalse();
    assertThat(isFound(polygonWithHole, 4, 4)).isTrue();
    assertThat(isFound(polygonWithHole, 7, 7)).isTrue();
    assertThat(isFound(polygonWithHole, 0, 3)).isTrue();
    assertThat(isFound(polygonWithHole, 2, 2.5)).isTrue();
  }

  @Test
  void includesCircleBoundary() {
    assertThat(
            isFound(
                new Circle(-66.1, 18.39, Earth.getDistanceM(-66.1, 18.39, -66.168, 18.428)),
                -66.168,
                18.428))
        .isTrue();
    assertThat(isFound(new Circle(-66.1, 18.39, 0), -66.1, 18.39)).isTrue();
  }

  @Test
  void includesOverlapOfUnionParts() {
    assertThat(
            isFound(
                ShapeUnion.combineShapes(
                    List.of(
                        createPolygon(0, 0, 2, 0, 2, 2, 0, 2),
                        createPolygon(1, 1, 3, 1, 3, 3, 1, 3))),
                1.5,
                1.5))
        .isTrue();
  }

  @Test
  void keepsEveryMatchInPrefilterAtAnyPrecision() {
    for (int seed = 0; seed < 360; seed++) {
      Random random = new Random(seed);
      double lng = seed % 5 == 0 ? 180 : random.nextDouble(-180, 180);
      double lat = seed % 7 == 0 ? 90 : random.nextDouble(-90, 90);
      double spread = Math.pow(10, random.nextDouble(-5, 2.3));
      TestNetwork network = new TestNetwork();
      for (int i = 0; i < 600; i++) {
        network.add(
            new Asset(
                "a" + i,
                "Junction",
                addJitter(random, lng, spread),
                reflectLatitude(addJitter(random, lat, spread))));
      }
      int precision = 1 + seed % GeohashCell.MAX_PRECISION;
      MemoryStore store = new MemoryStore(precision);
      store.seedGraph(network);
      GraphView view = store.getSnapshot();
      for (ShapeCase example :
          List.of(
              createCircleCase(random, lng, lat, spread),
              createRingCase(random, lng, lat, spread))) {
        List<String> expected =
            network.assets.values().stream().filter(example.contains).map(Asset::id).toList();
        assertThat(
                TestNetwork.getAssetIds(view, RegionSearch.findAssetsInside(view, example.shape))
                    .stream()
                    .sorted())
            .as("seed %d", seed)
            .isEqualTo(expected.stream().sorted().toList());
        Prefilter prefilter = Prefilter.explainSearch(view, example.shape);
        Set<GeohashCell> cells = Set.copyOf(prefilter.cells());
        Set<String> inCells =
            network.assets.values().stream()
                .filter(
                    asset ->
                        cells.contains(GeohashCell.fromPoint(asset.lng(), asset.lat(), precision)))
                .map(Asset::id)
                .collect(Collectors.toSet());
        assertThat(inCells.containsAll(expected)).as("seed %d", seed).isTrue();
        assertThat(Set.copyOf(TestNetwork.getAssetIds(view, prefilter.candidates())))
            .as("seed %d", seed)
            .isEqualTo(inCells);
      }
    }
  }

  private record ShapeCase(Shape shape, Predicate<Asset> contains) {}

  private static ShapeCase createCircleCase(Random random, double lng, double lat, double spread) {
    double centerLng = addJitter(random, lng, spread);
    double centerLat = reflectLatitude(addJitter(random, lat, spread));
    double radius = random.nextDouble(spread) * Earth.METRES_PER_DEGREE;
    return new ShapeCase(
        new Circle(centerLng, centerLat, radius),
        asset -> Earth.getDistanceM(centerLng, centerLat, asset.lng(), asset.lat()) <= radius);
  }

  /** Creates a ring that usually self-intersects, with the JDK's even-odd rule as the oracle. */
  private static ShapeCase createRingCase(Random random, double lng, double lat, double spread) {
    double[] points = new double[2 * (3 + random.nextInt(8))];
    Path2D path = new Path2D.Double(Path2D.WIND_EVEN_ODD);
    for (int i = 0; i < points.length; i += 2) {
      points[i] = addJitter(random, lng, spread);
      points[i + 1] = reflectLatitude(addJitter(random, lat, spread));
      if (i == 0) {
        path.moveTo(points[i], points[i + 1]);
      }
      path.lineTo(points[i], points[i + 1]);
    }
    return new ShapeCase(
        createPolygon(points),
        asset ->
            IntStream.of(-360, 0, 360)
                .anyMatch(
                    offsetDegrees -> path.contains(asset.lng() + offsetDegrees, asset.lat())));
  }

  private static double addJitter(Random random, double degrees, double spread) {
    return degrees + random.nextDouble(-spread, spread);
  }

  /** Reflects at the poles instead of clamping, so that points stay distinct. */
  private static double reflectLatitude(double degrees) {
    return Math.abs(degrees) <= 90
        ? degrees
        : reflectLatitude(Math.copySign(180, degrees) - degrees);
  }

  private static Polygon createPolygon(double... points) {
    return new Polygon(List.of(new Line(points)));
  }

  private static boolean isFound(Shape shape, double lng, double lat) {
    return !RegionSearch.findAssetsInside(
            new TestNetwork().add(new Asset("a", "Tank", lng, lat)).toSnapshot(), shape)
        .isEmpty();
  }
}

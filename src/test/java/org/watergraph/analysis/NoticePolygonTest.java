package org.watergraph.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.watergraph.geo.Earth;
import org.watergraph.geo.Polygon;
import org.watergraph.graph.GraphSnapshot;
import org.watergraph.graph.TestNetwork;
import org.watergraph.model.Asset;

class NoticePolygonTest {
  @Test
  void containsEveryAsset() {
    for (int seed = 0; seed < 120; seed++) {
      Random random = new Random(seed);
      double centreLng = seed % 4 == 0 ? 180 : -66;
      double widthDegrees = Math.pow(10, random.nextDouble(-5, 0));
      double heightDegrees = seed % 3 == 0 ? 0 : Math.pow(10, random.nextDouble(-5, 0));
      TestNetwork network = new TestNetwork();
      for (int i = random.nextInt(seed % 2 == 0 ? 4 : 100); i >= 0; i--) {
        double lng = Earth.normalizeLng(centreLng + widthDegrees * random.nextGaussian());
        double lat = 60 + heightDegrees * random.nextGaussian();
        network.add(Asset.builder("a" + i, "Junction", lng, lat).build());
      }
      Polygon polygon = outlineNetwork(network);
      assertThat(network.assets.values())
          .as("seed %d", seed)
          .allMatch(asset -> polygon.containsPoint(asset.lng(), asset.lat()));
    }
  }

  @Test
  void excludesTheConcavityOfAnLShape() {
    TestNetwork network = new TestNetwork();
    for (int i = 0; i < 100; i++) {
      network.add(Asset.builder("east" + i, "Junction", i * 1e-3, 0).build());
      network.add(Asset.builder("north" + i, "Junction", 0, i * 1e-3).build());
    }
    assertThat(outlineNetwork(network).containsPoint(0.03, 0.03)).isFalse();
  }

  private static Polygon outlineNetwork(TestNetwork network) {
    GraphSnapshot graph = network.toSnapshot();
    IntArrayList assets = IntArrayList.toList(IntStream.range(0, graph.getAssetHandleLimit()));
    return new Polygon(List.of(NoticePolygon.computeRing(graph, assets)));
  }
}

package org.watergraph.geo;

import static org.assertj.core.api.Assertions.assertThat;

import ch.hsr.geohash.GeoHash;
import java.util.Random;
import org.junit.jupiter.api.Test;

class GeohashCellTest {
  @Test
  void agreesWithAnotherGeohashLibrary() {
    Random random = new Random(1);
    for (int i = 0; i < 5000; i++) {
      double lng = random.nextDouble(-180, 180);
      double lat = random.nextDouble(-90, 90);
      int precision = 1 + i % GeohashCell.MAX_PRECISION;
      GeohashCell cell = GeohashCell.fromPoint(lng, lat, precision);
      assertThat(cell.toGeohash())
          .isEqualTo(GeoHash.geoHashStringWithCharacterPrecision(lat, lng, precision));
      assertThat(GeohashCell.parseGeohash(cell.toGeohash())).isEqualTo(cell);
      assertThat(cell.getBounds().containsPoint(lng, lat)).isTrue();
    }
  }

  @Test
  void assignsPointNearBoundaryToCorrectCell() {
    assertThat(GeohashCell.fromPoint(0, 0, 1).toGeohash()).isEqualTo("s");
    assertThat(GeohashCell.fromPoint(-1e-300, -1e-300, 1).toGeohash()).isEqualTo("7");
  }

  @Test
  void coversBothSidesOfTheDateLineOnce() {
    assertThat(GeohashCell.listCovering(new BoundingBox(179, 1, 181, 2), 5))
        .extracting(GeohashCell::toGeohash)
        .containsExactly("8", "x");
    assertThat(GeohashCell.listCovering(new BoundingBox(10, -90, 369, 90), 5))
        .hasSize(32)
        .doesNotHaveDuplicates();
    assertThat(GeohashCell.countCovering(new BoundingBox(10, -90, 369, 90), 5)).isEqualTo(32);
  }

  @Test
  void buildsNarrowestExtentAcrossDateLine() {
    BoundingBoxBuilder extent = new BoundingBoxBuilder();
    extent.addPoint(179, -17);
    extent.addPoint(-179, -16);
    assertThat(extent.buildBox()).isEqualTo(new BoundingBox(179, -17, 181, -16));
  }
}

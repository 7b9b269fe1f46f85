package org.watergraph.ingest.crs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.locationtech.jts.geom.Coordinate;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.geo.Earth;

/**
 * One point in each of about 300 systems, with the {@code .prj} that GDAL writes for it, if any.
 */
class NationalGridsTest {
  /** Two projection methods that SIS lacks, and one that programs disagree about. */
  private static final Set<String> REJECTED_CODES = Set.of("3993", "9895", "31300");

  @ParameterizedTest(name = "EPSG:{0}")
  @CsvFileSource(resources = "/ingest/crs-points.tsv", delimiter = '\t', quoteCharacter = '`')
  void locatesThePointByCodeAndByPrj(
      String code, double x, double y, double lng, double lat, double toleranceM, String prj) {
    if (REJECTED_CODES.contains(code)) {
      assertThatThrownBy(() -> Crs.parseDefinition(code))
          .isInstanceOf(InvalidRequestException.class)
          .hasMessageMatching(".* cannot be used: (its projection is not|programs disagree).*");
      return;
    }
    for (String definition : prj == null ? new String[] {code} : new String[] {code, prj}) {
      Coordinate actual = Crs.parseDefinition(definition).toLngLat(x, y);
      assertThat(Earth.getDistanceM(actual.x, actual.y, lng, lat))
          .as(definition)
          .isLessThan(toleranceM);
    }
  }

  /** The last states an ellipsoid but no datum shift. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ESRI:102718 | 1252460.55 | 263192.28 | -73.03 | 40.885
          +proj=utm +zone=31 +datum=WGS84 | 500000 | 0 | 3 | 0
          +proj=longlat +ellps=intl +towgs84=0,100,0 | 0 | 0 | 0.000898 | 0
          +proj=longlat +ellps=airy | 0 | 51.4773 | -0.0016 | 51.4778
          """)
  void locatesThePointByEsriCodeOrProjString(
      String definition, double x, double y, double lng, double lat) {
    Coordinate actual = Crs.parseDefinition(definition).toLngLat(x, y);
    assertThat(Earth.getDistanceM(actual.x, actual.y, lng, lat)).isLessThan(10);
  }

  /** Its definition names only an ellipsoid, which several datums in Portugal share. */
  @Test
  void rejectsAmbiguousDatum() {
    assertThatThrownBy(() -> Crs.parseDefinition("ESRI:102161").toLngLat(-87_000, -105_000))
        .isInstanceOf(InvalidRequestException.class)
        .hasMessageContaining("give its EPSG code");
  }
}

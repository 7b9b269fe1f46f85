package org.watergraph.ingest.crs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.locationtech.jts.geom.Coordinate;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.geo.Earth;

class CrsTest {
  /** Feet, a datum shift, a UTM zone that several datums share, and a sphere. */
  @ParameterizedTest
  @CsvFileSource(resources = "/ingest/grids.tsv", delimiter = '\t', quoteCharacter = '`')
  void matchesGdalByCodeAndByPrj(
      String code, double lng, double lat, double x, double y, String prj) {
    for (String name : new String[] {code, "epsg:" + code, "urn:ogc:def:crs:EPSG::" + code, prj}) {
      Coordinate actual = Crs.parseDefinition(name).toLngLat(x, y);
      assertThat(Earth.getDistanceM(actual.x, actual.y, lng, lat)).as(name).isLessThan(0.5);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "EPSG:99999",
        "feet",
        "+proj=nothing",
        "+proj=longlat +ellps=clrk66 +nadgrids=shifts.gsb",
        "PROJCS[\"cut short\",GEOGCS[",
        "LOCAL_CS[\"site\",LOCAL_DATUM[\"site\",0],UNIT[\"m\",1],AXIS[\"x\",EAST],AXIS[\"y\",NORTH]]"
      })
  void rejectsUnusableDefinition(String name) {
    assertThatThrownBy(() -> Crs.parseDefinition(name))
        .isInstanceOf(InvalidRequestException.class)
        .hasMessageContaining("coordinate system");
  }
}

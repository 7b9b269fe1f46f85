package org.watergraph.geo;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class WktTest {
  @Test
  void formatsSmallCoordinatesWithoutExponent() {
    Line line = new Line(-0.0005, 51.5, 1.25e-9, 0);
    assertThat(Wkt.formatLine(line)).isEqualTo("LINESTRING (-0.0005 51.5, 0.00000000125 0.0)");
    assertThat(Wkt.parseLine(Wkt.formatLine(line))).isEqualTo(line);
  }
}

package org.watergraph.geo;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LineTest {
  @Test
  void locatesMidpointOnMiddleSegmentOrVertex() {
    assertThat(new Line(0, 0, 2, 4).getMidpoint()).isEqualTo(new Coordinate(1, 2));
    assertThat(new Line(0, 0, 2, 4, 9, 9).getMidpoint()).isEqualTo(new Coordinate(2, 4));
    assertThat(new Line(179, 0, -177, 2).getMidpoint()).isEqualTo(new Coordinate(-179, 1));
  }
}

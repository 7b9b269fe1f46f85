package org.watergraph.sync;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.watergraph.geo.Line;
import org.watergraph.model.Asset;
import org.watergraph.model.Pipe;

/** The JSON names come from record components, and another release may read them. */
class ProjectionJsonCodecTest {
  @Test
  void keepsAssetFieldNames() {
    assertRoundTrip(
        Asset.builder("a", "Tank", 1, 2)
            .criticality(3)
            .cost(4.0)
            .health(0.5)
            .demandLps(6.0)
            .build(),
        Asset.class,
        "[{'id':'a','type':'Tank','lng':1.0,'lat':2.0,'criticality':3,'cost':4.0,'health':0.5,'demand_lps':6.0,'closed':false}]");
  }

  @Test
  void keepsPipeFieldNames() {
    Line line = new Line(1, 2, 3, 4);
    assertRoundTrip(
        Pipe.builder("p", "a", "b")
            .twoWay(true)
            .lengthM(1.0)
            .diameterMm(2.0)
            .geometry(line)
            .build(),
        Pipe.class,
        "[{'id':'p','from':'a','to':'b','two_way':true,'closed':false,'length_m':1.0,'diameter_mm':2.0,'geometry':'"
            + line
            + "'}]");
  }

  private static <T> void assertRoundTrip(T row, Class<T> type, String expectedJson) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ProjectionJsonCodec.<T>writeArray(out, sink -> sink.accept(row));
    assertThat(out.toString(UTF_8)).isEqualTo(expectedJson.replace('\'', '"'));
    List<T> rows = new ArrayList<>();
    ProjectionJsonCodec.readArray(new ByteArrayInputStream(out.toByteArray()), type, rows::add);
    assertThat(rows).containsExactly(row);
  }
}

package org.watergraph.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.watergraph.ingest.TestDirectory.formatFeature;

import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A closed valve never imports as open, nor a control valve as one that a crew shuts. */
class ValveStateTest {
  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({"CURROPEN, Valve closed", "OPERABLE, InoperableValve"})
  void readsAllZeroColumnInGeoJson(String column, String expected) {
    String[] valves =
        IntStream.range(0, 12)
            .mapToObj(index -> formatFeature("id=V" + index + "," + column + "=0", 9 * index, 0))
            .toArray(String[]::new);
    assertThat(
            TestDirectory.createIn(directory)
                .writeLayer("valves", valves)
                .readFiles()
                .describeAssets())
        .hasSize(12)
        .allMatch(asset -> asset.endsWith(" " + expected));
  }

  private TestDirectory writeShapefile(String header, String rowFormat) {
    return Shapefiles.writePoints(
        TestDirectory.createIn(directory),
        "valves",
        header,
        IntStream.range(0, 10)
            .mapToObj(index -> rowFormat.formatted(index, Math.min(index, 1)).getBytes(UTF_8))
            .toList());
  }

  @Test
  void usesNormalPositionWhereShapefileColumnIsAllZero() {
    TestDirectory.ImportResult result =
        writeShapefile("id,CURROPEN,OPERABLE,NORMALLYOP", "V%d,0,0,%d").readFiles();
    assertThat(result.describeAssets()).startsWith("V0 Valve closed", "V1 Valve");
    assertThat(result.describeProblems()).contains("CURROPEN is 0 in every row");
  }

  @Test
  void requiresColumnOptionWhereShapefileHasOnlyZeroPositions() {
    TestDirectory shapefile = writeShapefile("id,CURROPEN", "V%d,0");
    assertThatThrownBy(shapefile::readFiles).hasMessageContaining("--column open=CURROPEN");
    assertThat(shapefile.readFiles("{'columns': {'open': 'CURROPEN'}}").describeAssets())
        .contains("V1 Valve closed");
    assertThat(shapefile.readFiles("{'columns': {'open': ''}}").describeAssets())
        .contains("V1 Valve");
  }

  @ParameterizedTest
  @CsvSource({
    "pipe_closed=1, true",
    "pipe_closed=0, false",
    "PIPE_CLOSE=Y, true",
    "ValveClosed=true, true",
    "closed_flag=1, true",
    "is_shut=yes, true",
    "cerrada=sí, true",
    "valve_open=0, true",
    "abierta=1, false",
    "'closed=,main_closed=1', true",
    "'closed=0,normally_closed=1', false"
  })
  void readsQualifiedFlagColumns(String properties, boolean expectedClosed) {
    TestDirectory.ImportResult result =
        TestDirectory.createIn(directory)
            .writeLayer("mains", formatFeature("id=M," + properties, 0, 0, 9, 0))
            .writeLayer("valves", formatFeature("id=V," + properties, 50, 50))
            .readFiles();
    assertThat(result.getPipe("M").closed()).isEqualTo(expectedClosed);
    assertThat(result.getAsset("V").closed()).isEqualTo(expectedClosed);
  }

  @ParameterizedTest
  @CsvSource({
    "ticket_closed=1, closed=ticket_closed",
    "situacion=cerrada, current_position=situacion",
    "valve_position=zu, valve_position"
  })
  void reportsStateThatItCannotApply(String properties, String expected) {
    assertThat(
            TestDirectory.createIn(directory)
                .writeLayer("valves", formatFeature("id=V," + properties, 0, 0))
                .readFiles()
                .describeProblems())
        .contains(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "devices, devices, type=PRV, ControlValve",
    "valve, valve, 'type=Valve,subtype=PRV', ControlValve",
    "prv, prv, type=PRV, ControlValve",
    "prv, prv, type=Valve, ControlValve",
    "prv, prv, note=x, ControlValve",
    "reguladoras, reguladoras, note=x, ControlValve",
    "devices, devices, type=Reductora, ControlValve",
    "devices, VLV, 'type=VLV,subtype=PRV', ControlValve",
    "devices, devices, type=Gate, Valve",
    "devices, devices, note=x, Valve",
    "devices, PRV, type=PRV, Valve"
  })
  void keepsControlValveUnlessItsOwnTypeIsMapped(
      String layer, String mappedName, String properties, String expectedType) {
    String options = "{'types': {'" + mappedName + "': 'Valve'}}";
    TestDirectory points =
        TestDirectory.createIn(directory)
            .writeLayer(layer, formatFeature("id=V," + properties, 0, 0));
    TestDirectory lines =
        TestDirectory.createIn(directory)
            .writeLayer(layer, formatFeature("id=V," + properties, 0, 0, 9, 0));
    assertThat(points.readFiles(options).getAsset("V").type()).isEqualTo(expectedType);
    assertThat(lines.readFiles(options).getAsset("valve:V").type()).isEqualTo(expectedType);
  }

  @ParameterizedTest
  @CsvSource({"Open, true", "Active, false"})
  void treatsFixedOpenPrvInModelLayerAsTwoWay(String status, boolean expectedTwoWay) {
    String valve = formatFeature("id=V,valve_type=PRV,initial_status=" + status, 0, 0, 9, 0);
    assertThat(
            TestDirectory.createIn(directory)
                .writeLayer("valves", valve)
                .readFiles()
                .getPipe("valve:V:in")
                .twoWay())
        .isEqualTo(expectedTwoWay);
  }
}

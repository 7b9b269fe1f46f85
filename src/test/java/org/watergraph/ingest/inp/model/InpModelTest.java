package org.watergraph.ingest.inp.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.watergraph.hydraulics.model.Control;
import org.watergraph.hydraulics.model.Demand;
import org.watergraph.hydraulics.model.HydraulicModel;
import org.watergraph.hydraulics.model.Link;
import org.watergraph.hydraulics.model.LinkStatus;
import org.watergraph.hydraulics.model.Node;
import org.watergraph.hydraulics.model.TimeOptions;
import org.watergraph.ingest.inp.model.InpFormatException.Effect;

class InpModelTest {
  private static final String MODEL =
      """
      [Title]
      Every section
      [pipes]
      1 R A 1000 12 100 CV
      2 A B 500 8 110 2.5 ;cast iron
      3 B T 500 8 110
      [JUNCTIONS]
      A 100 15.850323141489
      B 90 99 Day
      [TANKS]
      R 200
      T 150 10 1 20 30 0 Volume YES
      [PUMPS]
      U1 R A HEAD Head SPEED 0.9 PATTERN Day
      U2 R A POWER 10
      U3 R A 100 500
      [VALVES]
      V1 A B 6 PRV 43.33
      V2 A B 6 PCV 40 2 Opening
      V3 A B 6 GPV Head
      [DEMANDS]
      B 10 Day ;homes
      B 20
      [EMITTERS]
      A 0.5
      [LEAKAGE]
      2 1.5 0.1
      [STATUS]
      2 3 Closed
      V2 Open
      U2 Closed
      [PATTERNS]
      Day 1 2 3 4 5 6 7 8 9
      [CURVES]
      Head 100 80
      Volume 0 0
      Volume 20 9000
      Opening 50 20
      [CONTROLS]
      LINK U1 CLOSED IF NODE T ABOVE 19
      LINK V1 20 AT CLOCKTIME 6:30 PM DISABLED
      [RULES]
      RULE Refill
      IF TANK T DRAINTIME < 2
      OR SYSTEM CLOCKTIME >= 10 PM
      AND PUMP U2 STATUS NOT OPEN
      THEN PUMP U2 STATUS IS OPEN
      ELSE VALVE V1 SETTING IS 30
      AND PIPE 2 STATUS IS CLOSED
      PRIORITY 3
      DISABLED
      [TIMES]
      Duration 2 DAYS
      Hydraulic Timestep 15 MIN
      Start ClockTime 12:30 AM
      [OPTIONS]
      Required Pressure 20
      Backflow Allowed NO
      [COORDINATES]
      A 1.5 2
      Unknown 0 0
      [VERTICES]
      2 3 4
      2 5 6
      [TAGS]
      LINK 2 North
      [END]
      [PIPES]
      ignored
      """;

  @Test
  void convertsUnitsAndAppliesOverrides() throws IOException {
    InpDocument document = readText(MODEL);
    HydraulicModel model = document.model();

    assertThat(model.links().getFirst())
        .isEqualTo(new Link.Pipe("1", "R", "A", LinkStatus.OPEN, 304.8, 304.8, 100, 0, true, 0, 0));
    assertThat(model.links().subList(1, 3))
        .extracting(Link::status)
        .containsOnly(LinkStatus.CLOSED);
    assertThat(((Link.Valve) model.links().get(6)).setting()).isEqualTo(30.48);
    assertThat(((Node.Junction) model.nodes().get(0)).demands())
        .containsExactly(new Demand(1, null, null));
    assertThat(((Node.Junction) model.nodes().get(1)).demands())
        .containsExactly(
            new Demand(0.630901964, "Day", "homes"), new Demand(1.261803928, null, null));
    assertThat(model.nodes().get(2)).isEqualTo(new Node.Reservoir("R", 60.96, null));
    assertThat(model.controls().get(1))
        .extracting(Control::threshold, Control::enabled)
        .containsExactly(66_600.0, false);
    assertThat(model.rules().getFirst().elseActions()).hasSize(2);
    assertThat(model.times()).isEqualTo(new TimeOptions(172_800, 900, 3600, 0, 3600, 0, 1800));
    assertThat(document.linkAnnotations().get(1))
        .isEqualTo(
            new InpDocument.Annotation(
                5,
                7,
                "cast iron",
                "North",
                List.of(new InpDocument.Point(3, 4), new InpDocument.Point(5, 6))));
  }

  @Test
  void roundTripPreservesDocument() throws IOException {
    InpDocument expected = readText(MODEL);

    assertThat(readText(writeText(expected)))
        .usingRecursiveComparison()
        .withEqualsForType((first, second) -> Math.abs(first - second) < 1e-9, Double.class)
        .ignoringFieldsMatchingRegexes("flowUnit", ".*lineNumber", ".*fieldCount")
        .isEqualTo(expected);
  }

  @Test
  void writerReplacesIdsThatEpanetCannotRead() throws IOException {
    String id = "main; north\n[END]";
    var model =
        new HydraulicModel(
            List.of(new Node.Junction(id, 0, 1), new Node.Reservoir("id_1", 9, null)),
            List.of(new Link.Pipe("P", "id_1", id, 1, 100, 100)));

    InpDocument document = readText(writeText(new InpDocument(model)));

    assertThat(document.model().nodes()).extracting(Node::id).containsExactly("id_2", "id_1");
    assertThat(document.model().links().getFirst().toId()).isEqualTo("id_2");
    assertThat(document.nodeAnnotations().getFirst().comment()).isEqualTo("main; north [END]");
  }

  @ParameterizedTest
  @CsvSource({
    "[JUNCTIONS], A high, not a number",
    "[PIPES], P A, end node",
    "[PIPES], P A B -1, negative",
    "[VALVES], V A B 6 XYZ 1, valve type",
    "[STATUS], P Closed, there is no link",
    "[OPTIONS], Units BARRELS, flow unit",
    "[TIMES], Duration 1:xx, not a number",
    "[RULES], RULE 1, THEN"
  })
  void errorNamesLine(String section, String line, String reason) {
    assertThatThrownBy(() -> readText(section + "\n\n" + line))
        .isInstanceOf(InpFormatException.class)
        .hasMessageContainingAll("Line 3:", reason);
  }

  @Test
  void errorHandlerReceivesInvalidLinesAndRestIsRead() throws IOException {
    List<InpFormatException> errors = new ArrayList<>();

    InpDocument document =
        InpModelReader.readDocument(
            new StringReader(MODEL.replace("TANK T DRAINTIME", "TANK X DRAINTIME")), errors::add);

    assertThat(errors).extracting(InpFormatException::getLineNumber).containsExactly(44, 61);
    assertThat(errors)
        .extracting(InpFormatException::getEffect)
        .containsExactly(Effect.PARAMETER_OMITTED, Effect.POINT_OMITTED);
    assertThat(document.model().rules()).isEmpty();
    assertThat(document.model().controls()).hasSize(2);
  }

  private static InpDocument readText(String text) throws IOException {
    return InpModelReader.readDocument(new StringReader(text));
  }

  private static String writeText(InpDocument document) throws IOException {
    var writer = new StringWriter();
    InpModelWriter.writeDocument(document, writer);
    return writer.toString();
  }
}

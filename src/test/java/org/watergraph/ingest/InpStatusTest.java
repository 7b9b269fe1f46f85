package org.watergraph.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.watergraph.ingest.TestDirectory.ImportResult;

/** R - J1 - J2 - T, with the pipe TIE from J1 to J2 and the PRV V from J3 to J1. */
class InpStatusTest {
  private static final String MODEL =
      """
      [JUNCTIONS]
      J1 0 1
      J2 0 1
      J3 0 1
      [RESERVOIRS]
      R 50
      [TANKS]
      T 30 5 0 10 10 0
      [PIPES]
      P1 R J1 100 200 100
      P2 J1 J2 100 200 100
      P3 J2 T 100 50 100
      TIE J1 J2 100 200 100
      [VALVES]
      V J3 J1 200 PRV 20
      [TIMES]
      Start ClockTime 6 PM
      [OPTIONS]
      Units LPS
      """;

  @TempDir Path directory;

  private ImportResult importModel(String status, String controls, String rules) {
    String sections = "[STATUS]/%s/[CONTROLS]/%s/[RULES]/%s/".formatted(status, controls, rules);
    ImportResult result =
        TestDirectory.createIn(directory)
            .writeFile("model.inp", MODEL + sections.replace('/', '\n'))
            .readFiles();
    assertThat(result.report().network().direction()).isEqualTo("hydraulic");
    return result;
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          Closed, LINK TIE CLOSED AT TIME 0,                           true
          Open,   LINK TIE CLOSED AT TIME 0:00,                        true
          Open,   LINK TIE 0 AT TIME 0,                                true
          Open,   LINK TIE CLOSED AT TIME 30 MIN,                      false
          Open,   LINK TIE CLOSED AT TIME 0 DISABLED,                  false
          Open,   LINK TIE CLOSED AT CLOCKTIME 18:00,                  true
          Open,   LINK TIE CLOSED AT CLOCKTIME 6 AM,                   false
          Open,   LINK TIE CLOSED IF NODE T ABOVE 4,                   true
          Open,   LINK TIE CLOSED IF NODE T BELOW 4,                   false
          Open,   LINK TIE CLOSED IF NODE J1 ABOVE 10,                 true
          Open,   LINK TIE CLOSED IF NODE J1 ABOVE 90,                 false
          Open,   LINK TIE OPEN AT TIME 0/LINK TIE CLOSED AT TIME 0,   true
          Open,   LINK TIE CLOSED AT TIME 0/LINK TIE OPEN AT TIME 2,   false
          Closed, LINK TIE 1 AT TIME 2,                                false
          Closed, LINK TIE 0 AT TIME 2,                                true
          Closed, LINK TIE OPEN AT TIME 2 DISABLED,                    true
          """)
  void appliesControls(String status, String controls, boolean expectedClosed) {
    assertThat(importModel("V Open/TIE " + status, controls, "").getPipe("TIE").closed())
        .isEqualTo(expectedClosed);
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          THEN PIPE TIE STATUS IS CLOSED,                              true
          THEN PIPE TIE SETTING IS 0,                                  true
          THEN PIPE TIE STATUS IS OPEN/PRIORITY 1/DISABLED,            true
          THEN PIPE TIE STATUS IS CLOSED/ELSE PIPE TIE STATUS IS OPEN, false
          THEN PIPE P2 STATUS IS OPEN/AND PIPE TIE STATUS = OPEN,      false
          """)
  void appliesRules(String actions, boolean expectedClosed) {
    ImportResult result =
        importModel("V Open/TIE Closed", "", "RULE 1/IF TANK T LEVEL > 6/" + actions);
    assertThat(result.getPipe("TIE").closed()).isEqualTo(expectedClosed);
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          V Open,      '',                      true,  false
          '',          LINK V OPEN AT TIME 0,   true,  false
          V Closed,    LINK V OPEN AT TIME 2,   true,  false
          '',          '',                      false, false
          V Open/V 30, '',                      false, false
          V Open,      LINK V 30 AT TIME 0,     false, false
          V Closed,    LINK V 30 AT TIME 2,     false, false
          V Open,      LINK V CLOSED AT TIME 0, false, true
          """)
  void treatsFixedOpenPrvAsTwoWay(
      String status, String controls, boolean expectedTwoWay, boolean expectedClosed) {
    ImportResult result = importModel(status, controls, "");
    assertThat(result.getPipe("valve:V:in").twoWay()).isEqualTo(expectedTwoWay);
    assertThat(result.getAsset("valve:V").closed()).isEqualTo(expectedClosed);
  }
}

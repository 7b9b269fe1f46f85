package org.watergraph.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.watergraph.geo.Earth;
import org.watergraph.graph.ReferenceAlgorithms;
import org.watergraph.ingest.TestDirectory.ImportResult;
import org.watergraph.model.Asset;
import org.watergraph.model.FlowDirectionSource;
import org.watergraph.model.Provenance;

class InpTest {
  private static final String LOOP = TestDirectory.readSampleText("loop.inp");

  /** Most of D's supply takes the longer path, which estimation would not find. */
  private static final List<String> EXPECTED_PIPES =
      List.of(
          "AB: A - B",
          "AD: A - D",
          "BC: B - C",
          "BT: B - T",
          "DC: C - D",
          "pump:P:in: R -> pump:P",
          "pump:P:out: pump:P -> A",
          "valve:V:in: valve:V - E",
          "valve:V:out: D - valve:V");

  @TempDir Path tempDirectory;

  private TestDirectory writeModel(String text) {
    return TestDirectory.createIn(tempDirectory).writeFile("model.inp", text);
  }

  private static String appendToLoopModel(String sections) {
    return LOOP.replace("[END]", sections);
  }

  private static double getDistanceM(Asset a, Asset b) {
    return Earth.getDistanceM(a.lng(), a.lat(), b.lng(), b.lat());
  }

  @Test
  void orientsPipesBySolvedFlow() {
    ImportResult result = writeModel(LOOP).readFiles();
    assertThat(result.describePipes()).isEqualTo(EXPECTED_PIPES);
    assertThat(result.getRecords().provenance())
        .isEqualTo(new Provenance(FlowDirectionSource.HYDRAULIC, true));
    assertThat(result.describeAssets())
        .contains("R Reservoir", "T Tank", "pump:P Pump", "valve:V Valve");
    assertThat(result.getAssetRecord("C").specs()).containsEntry("description", "the brewery");
  }

  @Test
  void solvesModelThatStrictEngineWouldReject() {
    String irregular =
        "\uFEFF[pipes]\r\nX A Añasco 10 100 100\r\n"
            + appendToLoopModel(
                "[Junctions]\nAñasco 0\nalone 0\n[COORDINATES]\nghost 1 1\n[OPTIONS]\nMAP /etc/hosts\n[END]\0\0\n[PIPES]\nY A B");
    ImportResult result = writeModel(irregular).readFiles();
    assertThat(result.report().network().direction()).isEqualTo("hydraulic");
    assertThat(result.describePipes())
        .containsAll(EXPECTED_PIPES)
        .contains("X: A - Añasco")
        .hasSize(EXPECTED_PIPES.size() + 1);
    assertThat(result.describeProblems()).contains("no node \"ghost\"");
    byte[] windows = irregular.substring(1).getBytes(Charset.forName("windows-1252"));
    assertThat(
            TestDirectory.createIn(tempDirectory)
                .writeFile("model.inp", windows)
                .readFiles()
                .getRecords())
        .isEqualTo(result.getRecords());
  }

  @Test
  void estimatesDirectionWhenSolverFails() {
    ImportResult unsolved = writeModel(LOOP.replace("HEAD lift", "HEAD none")).readFiles();
    assertThat(unsolved.report().network().direction()).isEqualTo("estimated");
    assertThat(unsolved.describeProblems())
        .contains("flow direction is estimated", "curve \"none\"");
    assertThat(unsolved.describePipes()).contains("DC: D - C", "BT: B - T");
    assertThat(
            writeModel("[JUNCTIONS]\nA 0 1\nB 0\n[PIPES]\n1 A B 1 9 9")
                .readFiles()
                .describeProblems())
        .contains("no reservoir or tank");
  }

  @Test
  void distinguishesNodesAndLinksWithSimilarIds() {
    ImportResult result =
        writeModel(
                "[JUNCTIONS]\n0001 0\n1 0\n[PIPES]\n1 0001 1 10 6 100\n[PUMPS]\n1 1 0001 100 20\n")
            .readFiles();
    assertThat(result.describeAssets())
        .containsExactly("0001 Junction", "1 Junction", "pump:1 Pump");
    assertThat(result.describePipes())
        .containsExactly("1: 0001 - 1", "pump:1:in: 1 -> pump:1", "pump:1:out: pump:1 -> 0001");
  }

  @Test
  void readsUnitsDemandsAndShortRows() {
    ImportResult result =
        writeModel(
                """
                [JUNCTIONS]
                A 0 999
                W 0 -60
                N 0
                [TANKS]
                R 100
                [DEMANDS]
                A 100
                A 20
                [PIPES]
                1 R A 1000 12 100 CV
                2 W A 10 6 100 0 Closed
                [VALVES]
                3 A N 6 PRV 40
                """)
            .readFiles();
    assertThat(result.describeAssets())
        .containsExactly(
            "A Junction", "N Junction", "R Reservoir", "W Well", "valve:3 ControlValve");
    assertThat(result.getAsset("A").demandLps()).isCloseTo(7.5708, within(1e-4));
    assertThat(result.getAsset("N").demandLps()).isNull();
    assertThat(result.getPipe("1"))
        .extracting("lengthM", "diameterMm", "twoWay")
        .containsExactly(304.8, 304.8, false);
    assertThat(result.getPipe("2").closed()).isTrue();
    assertThat(result.getPipe("valve:3:out").twoWay()).isFalse();
  }

  @Test
  void keepsLinkClosedUnlessControlOpensIt() {
    ImportResult result =
        writeModel(
                appendToLoopModel(
                    """
                    [PIPES]
                    9 A B 1 9 9 0 Closed
                    10 A B 1 9 9
                    11 A B 1 9 9
                    12 A B 1 9 9
                    13 A B 1 9 9
                    100 A B 1 9 9
                    [STATUS]
                    9 Open
                    10 13 Closed
                    P Closed
                    V Closed
                    [CONTROLS]
                    LINK 11 OPEN AT TIME 5
                    [RULES]
                    RULE 1
                    IF TANK T LEVEL > 5
                    AND PIPE 13 STATUS IS CLOSED
                    THEN PIPE AB STATUS IS OPEN
                    AND PIPE 12 STATUS IS OPEN
                    """))
            .readFiles();
    assertThat(result.getRecords().pipes())
        .filteredOn(r -> r.pipe().closed())
        .extracting(r -> r.pipe().id())
        .containsExactly("10", "13");
    assertThat(result.describeAssets()).contains("pump:P Pump", "valve:V Valve closed");
  }

  @Test
  void scalesSchematicOrAppliesCrs() {
    ImportResult schematic = writeModel(LOOP).readFiles();
    assertThat(getDistanceM(schematic.getAsset("A"), schematic.getAsset("B")))
        .isCloseTo(100, within(1.0));
    ImportResult mapped = writeModel(LOOP).readFiles("{'crs': 'EPSG:32631'}");
    assertThat(mapped.getRecords().provenance().schematic()).isFalse();
    assertThat(mapped.getAsset("A").lng()).isCloseTo(-1.4886, within(1e-3));
    assertThat(mapped.getPipe("AD").geometry().getPointCount()).isEqualTo(3);
  }

  @Test
  void laysOutNodesWithoutCoordinates() {
    StringBuilder grid = new StringBuilder();
    for (int i = 0; i < 100; i++) {
      grid.append("[JUNCTIONS]\n%d 0\n[PIPES]\n".formatted(i));
      grid.append(i % 10 > 0 ? "e%d %d %d 100 99 99\n".formatted(i, i - 1, i) : "");
      grid.append(i >= 10 ? "n%d %d %d 100 99 99\n".formatted(i, i - 10, i) : "");
    }
    ImportResult result = writeModel(grid + "[OPTIONS]\nUNITS CMH\n").readFiles();
    assertThat(
            result.getRecords().assets().stream()
                .map(r -> List.of(r.asset().lng(), r.asset().lat())))
        .doesNotHaveDuplicates()
        .doesNotContain(List.of(0.0, 0.0));
    assertThat(result.getRecords().pipes())
        .allSatisfy(
            r ->
                assertThat(
                        getDistanceM(
                            result.getAsset(r.pipe().from()), result.getAsset(r.pipe().to())))
                    .isBetween(60.0, 140.0));
    assertThat(getDistanceM(result.getAsset("0"), result.getAsset("99"))).isGreaterThan(1000);
  }

  @Test
  void insertsValvesFromValveLayer() {
    TestDirectory directory =
        writeModel(LOOP).writeFile("valves.csv", ",link,node\n0,BC,B\n1,BC,C\n2,P,A\n");
    ImportResult result = directory.readFiles();
    assertThat(result.describePipes())
        .contains(
            "iso:BC:B: B - iso:BC:B",
            "BC: iso:BC:B - iso:BC:C",
            "iso:BC:C: iso:BC:C - C",
            "iso:P:A: iso:P:A -> A");
    assertThat(result.getPipe("BC").lengthM()).isEqualTo(100);
    assertThat(
            new ReferenceAlgorithms(result.toTestNetwork())
                .isolateFailure(Set.of(), Set.of("BC"), Set.of())
                .boundary())
        .containsExactlyInAnyOrder("iso:BC:B", "iso:BC:C");
    assertThat(
            directory.writeFile("valves.csv", "link,node\nBC,A\n").readFiles().describeProblems())
        .contains("valves.csv:2: no link \"BC\" ends at \"A\"");
  }

  @Test
  void reportsInvalidRowWithLineAndCause() {
    assertThat(
            writeModel("[JUNCTIONS]\nA 0\nB 1,5\n[PIPES]\n1 A a 1 1 1\n2 A\n")
                .readFiles()
                .describeProblems())
        .contains(
            "model.inp:3: the elevation \"1,5\" is not a number",
            "model.inp:5: pipe \"1\" names \"a\", which is not among the assets; did you mean \"A\"?",
            "model.inp:6: the end node is missing");
    assertThatThrownBy(() -> writeModel("[JUNCTIONS]\nA 0\n[CONDUITS]\n").readFiles())
        .hasMessageContaining("SWMM");
  }

  @Test
  void distinguishesPipeFromDeviceWithSameId() {
    ImportResult result = writeModel(LOOP.replaceAll("\\bDC\\b", "P")).readFiles();
    assertThat(result.report().network().direction()).isEqualTo("hydraulic");
    assertThat(result.describePipes()).contains("P: C - D", "pump:P:in: R -> pump:P");
    assertThat(result.describeProblems()).contains("has the id \"P\" too");
    ImportResult closedPipe =
        writeModel(appendToLoopModel("[PIPES]\nV A B 1 9 9 0 Closed")).readFiles();
    assertThat(closedPipe.getPipe("V").closed()).isTrue();
    assertThat(closedPipe.getAsset("valve:V").closed()).isFalse();
    ImportResult closedValve =
        writeModel(appendToLoopModel("[PIPES]\nV A B 1 9 9\n[STATUS]\nV Closed")).readFiles();
    assertThat(closedValve.getPipe("V").closed()).isFalse();
    assertThat(closedValve.getAsset("valve:V").closed()).isTrue();
  }

  @Test
  void reportsStoredDirectionSourceOnMerge() {
    ImportResult result =
        TestDirectory.createIn(tempDirectory)
            .writeFile("survey.csv", "id,health\nA,0.5\n")
            .mergeFiles("{}", writeModel(LOOP).readFiles().getRecords());
    assertThat(result.report().network().direction()).isEqualTo("hydraulic");
  }
}

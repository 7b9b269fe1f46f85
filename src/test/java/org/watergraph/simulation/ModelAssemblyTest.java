package org.watergraph.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.watergraph.common.Deadline;
import org.watergraph.geo.BoundingBox;
import org.watergraph.graph.StatusOverrides;
import org.watergraph.hydraulics.HydraulicSolver;
import org.watergraph.hydraulics.Scenario;
import org.watergraph.hydraulics.SimulationResult;
import org.watergraph.hydraulics.model.HydraulicModel;
import org.watergraph.hydraulics.model.Link;
import org.watergraph.ingest.PreparedImport;
import org.watergraph.ingest.export.InpExporter;
import org.watergraph.ingest.inp.model.InpModelReader;
import org.watergraph.simulation.PressureReport.Method;
import org.watergraph.simulation.PressureReport.TankOutcome;
import org.watergraph.simulation.network.DataGap;
import org.watergraph.simulation.network.RecordCollector;

/** Imports files, and compares the simulation of their records with the known result. */
class ModelAssemblyTest {
  /** The import reverses the pipes of AB and of the TCV, whose flow is against their direction. */
  private static final String MODEL =
      """
      [RESERVOIRS]
      R 20
      [TANKS]
      T 60 3 0 6 12
      [JUNCTIONS]
      A 10 0
      B 15 8 DAY
      C 12 0
      D 2 5 DAY
      E 1 2
      [PIPES]
      AB B A 400 200 120 2
      BT B T 300 200 110
      BC B C 200 150 100 0 CV
      TIE B E 900 50 100 0 CLOSED
      [PUMPS]
      P R A HEAD LIFT
      [VALVES]
      PRV C D 150 PRV 30
      TCV E D 50 TCV 40
      [CURVES]
      LIFT 40 50
      [PATTERNS]
      DAY 1 1.5 0.5
      [STATUS]
      P CLOSED
      [CONTROLS]
      LINK P OPEN IF NODE T BELOW 2
      LINK P CLOSED IF NODE T ABOVE 5
      [OPTIONS]
      UNITS LPS
      """;

  private static final String VALVE_LAYER = "link,node\nP,R\nP,A\nPRV,D\nPRV,C\nBT,T\nBC,B\n";
  private static final String ASSET_HEADER =
      "id,type,lng,lat,demand_lps,elevation_m,head_m,volume_m3\n";
  private static final String PIPE_HEADER = "id,from,to,two_way,length_m,diameter_mm,material\n";
  private static final SimulationSettings DAY = SimulationSettings.forSeries(0, 24);

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({
    "false,,,",
    "true,,,",
    "false,,BT,BT",
    "true,,BT,BT",
    "false,pump:P,,P",
    "false,,valve:TCV:out,TCV",
    "true,iso:P:A,,P",
    "true,iso:PRV:D,,PRV"
  })
  void simulatesAnImportAsItsFile(boolean withValves, String assetId, String pipeId, String linkId)
      throws IOException {
    AssetSeries actual =
        importModel(withValves)
            .simulateDisruption(
                new Disruption(toSet(assetId), toSet(pipeId), StatusOverrides.NONE), DAY)
            .series();
    assertSamePressures(actual, readModel(MODEL), toSet(linkId));
  }

  @Test
  void signsFlowsByTheDirectionOfEachPipe() throws IOException {
    AssetSeries series = importModel(false).getBaselineSeries(DAY);
    for (String id : List.of("valve:TCV:in", "valve:TCV:out")) {
      int pipe = series.getNetwork().findPipe(id);
      boolean pointsToE =
          series.getNetwork().getPipe(pipe).to().equals("E")
              || series.getNetwork().getPipe(pipe).from().equals("D");
      assertThat(series.getFlowLps(pipe, 0)).isCloseTo(pointsToE ? 2 : -2, within(0.01));
    }
  }

  @Test
  void opensAPipeThatTheRegistryHasClosed() throws IOException {
    var tieOpen = new StatusOverrides(Map.of(), Map.of("TIE", false));
    AssetSeries actual =
        importModel(false)
            .simulateDisruption(new Disruption(Set.of(), Set.of(), tieOpen), DAY)
            .series();
    assertSamePressures(actual, readModel(MODEL.replace("0 CLOSED", "0 OPEN")), Set.of());
  }

  @Test
  void exportsAModelWithTheSamePressures() throws IOException {
    Path outputDirectory = directory.resolve("export");
    Path exported = outputDirectory.resolve("network.inp");
    try (var records = PreparedImport.readFiles(writeFile("model.inp", MODEL))) {
      InpExporter.exportInp(records, outputDirectory);
      InpExporter.exportInp(records, outputDirectory);
      HydraulicModel model = readModel(Files.readString(exported));
      assertThat(model.links())
          .extracting(Link::id)
          .containsExactlyInAnyOrder("AB", "BT", "BC", "TIE", "P", "PRV", "TCV");
      assertSamePressures(importModel(false).getBaselineSeries(DAY), model, Set.of());

      Files.writeString(exported, "edited");
      assertThatThrownBy(() -> InpExporter.exportInp(records, outputDirectory))
          .hasMessageContaining("has been edited");
      assertThat(exported).hasContent("edited");
    }
  }

  @Test
  void estimatesAndReportsValuesOfAGisLayer() throws IOException {
    NetworkSimulator simulator =
        importTables(
            """
            S,Reservoir,0,0,,,80,
            V,Valve,0.005,0,,,,
            J,Junction,0.01,0,,30,,
            C,ServiceConnection,0.0101,0,20,,,
            X,Hydrant,0.02,0.01,,,,
            """,
            """
            1,S,V,true,500,150,PVC-U
            2,V,J,true,500,150,unknown
            3,J,C,true,10,0,
            """);
    PressureReport report = simulator.simulateDisruption(Disruption.NONE, DAY);
    assertThat(report.estimated())
        .containsExactlyInAnyOrder(
            new DataGap("asset", "elevation_m", 2, "V"),
            new DataGap("pipe", "roughness", 1, "1"),
            new DataGap("pipe", "roughness_default", 1, "2"),
            new DataGap("pipe", "diameter_mm", 1, "3"));
    double lossPerUnitC = 10.667 * 500 * Math.pow(0.02, 1.852) / Math.pow(0.15, 4.871);
    double lossM = lossPerUnitC * (Math.pow(140, -1.852) + Math.pow(120, -1.852));
    assertThat(report.series().getPressureM(report.series().getNetwork().findAsset("C"), 0))
        .isCloseTo(80 - 30 - lossM, within(0.02));
  }

  @Test
  void countsWhatIsMissing() throws IOException {
    NetworkSimulator simulator =
        importTables(
            """
            S,Reservoir,0,0,,,,
            P,Pump,0.01,0,,30,,
            V,ControlValve,0.02,0,,30,,
            C,ServiceConnection,0.03,0,1,,,
            """,
            "1,S,P,false,900,,\n2,P,V,false,900,,\n3,V,C,false,101,50,\n");
    assertThat(simulator.getMethod()).isEqualTo(Method.NONE);
    assertThat(simulator.simulateDisruption(Disruption.NONE, DAY).missing())
        .extracting(DataGap::field, DataGap::count)
        .containsExactlyInAnyOrder(
            tuple("head_m", 1),
            tuple("pump_curve", 1),
            tuple("valve_setting", 1),
            tuple("elevation_m", 1),
            tuple("diameter_mm", 2));
  }

  @Test
  void refusesARoughnessOfAnotherFormula() throws IOException {
    NetworkSimulator simulator =
        importFiles(
            writeFile(
                "assets.csv", ASSET_HEADER + "S,Reservoir,0,0,,,50,\nC,Junction,0.01,0,1,0,,\n"),
            writeFile("pipes.csv", "id,from,to,diameter_mm,roughness\n1,S,C,100,0.1\n"));
    assertThat(simulator.getNetwork().missing())
        .containsExactly(new DataGap("pipe", "roughness", 1, "1"));
  }

  /** T1 and T2 share a zone, which fills T3. T4 keeps its source. */
  @Test
  void drainsTanksByVolumeWithoutAModel() throws IOException {
    NetworkSimulator simulator =
        importTables(
            """
            S,Reservoir,0,0,,,,
            T3,Tank,0.03,0,,,,180
            T1,Tank,0.01,0,,,,100
            T2,Tank,0.01,0.01,,,,260
            T4,Tank,0,0.01,,,,50
            A,ServiceConnection,0.02,0,15,,,
            B,ServiceConnection,0.04,0,10,,,
            """,
            """
            1,S,T1,false,,,
            2,T1,A,true,,,
            3,T2,A,true,,,
            4,A,T3,false,,,
            5,T3,B,false,,,
            6,S,T4,false,,,
            """);
    PressureReport report =
        simulator.simulateDisruption(
            new Disruption(Set.of(), Set.of("1"), StatusOverrides.NONE),
            new SimulationSettings(2, 10, 14, Map.of(), false, true, null));
    assertThat(report.method()).isEqualTo(Method.VOLUME);
    assertThat(report.tanks())
        .extracting(TankOutcome::id, TankOutcome::emptyH)
        .containsExactly(tuple("T1", 6.0), tuple("T2", 6.0), tuple("T3", 11.0), tuple("T4", null));
    assertThat(report.unservedM3()).isEqualTo(54 * 6 + 36);
    assertThat(report.chart().customersOut()).containsExactly(0, 0, 0, 0, 1, 1, 1, 1, 1, 2);
  }

  @Test
  void boundsTheMapAndKeepsTheWorstAssetOfEachCell() throws IOException {
    var assets = new StringBuilder("0,Reservoir,0,0,,,50,\n");
    var pipes = new StringBuilder();
    for (int i = 1; i <= 2500; i++) {
      assets.append(
          "%d,Junction,%s,%s,0.01,0,,\n"
              .formatted(i, i % 50 * 0.001, Math.floorDiv(i, 50) * 0.001));
      pipes.append("P%d,0,%d,true,10,50,PVC\n".formatted(i, i));
    }
    PressureMap map =
        importTables(assets.toString(), pipes.toString())
            .simulateDisruption(
                new Disruption(Set.of(), Set.of("P51"), StatusOverrides.NONE),
                new SimulationSettings(0, 1, 14, Map.of(), false, false, BoundingBox.WORLD))
            .map();
    assertThat(map.points()).hasSizeLessThanOrEqualTo(2000);
    assertThat(map.points().stream().mapToInt(PressureMap.PressurePoint::count).sum())
        .isEqualTo(2500);
    assertThat(map.points())
        .filteredOn(point -> point.pressureM().getFirst() == null)
        .extracting(PressureMap.PressurePoint::id, PressureMap.PressurePoint::count)
        .containsExactly(tuple("51", 3));
  }

  @Test
  void stopsWhenTheClientDisconnects() throws IOException {
    NetworkSimulator simulator = importModel(false);
    try (Deadline scope = Deadline.openScope(Duration.ofMinutes(1), () -> true)) {
      assertThatThrownBy(() -> simulator.simulateDisruption(Disruption.NONE, DAY))
          .hasMessage("The client disconnected");
    }
  }

  private static void assertSamePressures(
      AssetSeries actual, HydraulicModel model, Set<String> closedLinkIds) {
    SimulationResult expected =
        new HydraulicSolver(model, Set.of(), () -> {})
            .simulateScenario(new Scenario(0, 24 * 3600, closedLinkIds, true), () -> {});
    for (int node = 0; node < model.nodes().size(); node++) {
      String id = model.nodes().get(node).id();
      for (int sample = 0; sample < 24; sample++) {
        assertThat(actual.getPressureM(actual.getNetwork().findAsset(id), sample))
            .as("%s at hour %d", id, sample)
            .isCloseTo(expected.getPressureM(node, sample), within(0.02));
      }
    }
  }

  private NetworkSimulator importModel(boolean withValves) throws IOException {
    Path model = writeFile("model.inp", MODEL);
    NetworkSimulator simulator =
        withValves ? importFiles(model, writeFile("valves.csv", VALVE_LAYER)) : importFiles(model);
    assertThat(simulator.getNetwork().missing()).isEmpty();
    assertThat(simulator.getNetwork().estimated()).isEmpty();
    return simulator;
  }

  private NetworkSimulator importTables(String assets, String pipes) throws IOException {
    return importFiles(
        writeFile("assets.csv", ASSET_HEADER + assets),
        writeFile("pipes.csv", PIPE_HEADER + pipes));
  }

  private static NetworkSimulator importFiles(Path... files) {
    try (var records = PreparedImport.readFiles(files)) {
      var collector = new RecordCollector();
      records.writeTo(collector);
      return new NetworkSimulator(collector.assembleNetwork());
    }
  }

  private Path writeFile(String name, String text) throws IOException {
    return Files.writeString(directory.resolve(name), text);
  }

  private static HydraulicModel readModel(String text) throws IOException {
    return InpModelReader.readDocument(new StringReader(text)).model();
  }

  private static Set<String> toSet(String id) {
    return id == null ? Set.of() : Set.of(id);
  }
}

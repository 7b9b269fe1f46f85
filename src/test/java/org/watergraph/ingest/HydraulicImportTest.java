package org.watergraph.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.watergraph.model.AssetAttribute.DIAMETER_M;
import static org.watergraph.model.AssetAttribute.ELEVATION_M;
import static org.watergraph.model.AssetAttribute.HEAD_M;
import static org.watergraph.model.AssetAttribute.LEVEL_M;
import static org.watergraph.model.AssetAttribute.MAX_LEVEL_M;
import static org.watergraph.model.AssetAttribute.MIN_LEVEL_M;
import static org.watergraph.model.AssetAttribute.VOLUME_M3;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.watergraph.hydraulics.model.Demand;
import org.watergraph.hydraulics.model.LinkStatus;
import org.watergraph.hydraulics.model.TimePattern;
import org.watergraph.hydraulics.storage.HydraulicData;
import org.watergraph.hydraulics.storage.HydraulicRowDecoder;
import org.watergraph.hydraulics.storage.LinkParameters;
import org.watergraph.hydraulics.storage.NodeParameters;
import org.watergraph.ingest.TestDirectory.ImportResult;
import org.watergraph.ingest.export.NetworkExporter;
import org.watergraph.model.PipeAttribute;
import org.watergraph.model.PipeRecord;
import org.watergraph.registry.RecordLists;

class HydraulicImportTest {
  private static final String MODEL = TestDirectory.readSampleText("controlled.inp");

  @TempDir Path tempDirectory;

  private TestDirectory writeFile(String name, String text) {
    return TestDirectory.createIn(tempDirectory).writeFile(name, text);
  }

  private static HydraulicData decodeData(ImportResult result) {
    return HydraulicRowDecoder.decodeRows(result.getRecords().hydraulicRows());
  }

  @Test
  void convertsElementsToAttributesAndParameters() {
    ImportResult result = writeFile("model.inp", MODEL).readFiles();
    HydraulicData data = decodeData(result);

    assertThat(result.getAssetRecord("R").details()).isEqualTo(Map.of(HEAD_M, 36.576));
    assertThat(result.getAssetRecord("T").details())
        .isEqualTo(
            Map.of(
                ELEVATION_M,
                60.96,
                LEVEL_M,
                3.048,
                MIN_LEVEL_M,
                0.3048,
                MAX_LEVEL_M,
                6.096,
                DIAMETER_M,
                9.144));
    assertThat(result.getRecords().pipes().getFirst().getDouble(PipeAttribute.ROUGHNESS))
        .isEqualTo(0.1524);
    assertThat(data.demandsByAssetId().get("B"))
        .containsExactly(
            new Demand(0.630901964, "Night", "=homes, north"), new Demand(1.261803928, "1", null));
    assertThat(result.getAsset("B").demandLps()).isEqualTo(1.892705892);
    assertThat(data.nodesByAssetId())
        .containsOnlyKeys("A", "R", "T")
        .containsEntry("T", new NodeParameters(0, null, 2.8316846592, "Volume", true));
    assertThat(data.linksById())
        .containsOnlyKeys("1", "2", "3", "pump:1P", "valve:V")
        .containsEntry(
            "pump:1P",
            new LinkParameters(
                LinkParameters.Type.PUMP, LinkStatus.OPEN, 0.9, 0, "Lift", 0, null, 0, 0));
    assertThat(result.getPipe("4").closed()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "T 200 10 1, T 200 ten 1",
    "SPEED 0.9, SPEED fast",
    "PRV 30, PRV high",
    "1000 12 0.5, 1000 12 smooth",
    "R 120 Night, R",
    "TANK T LEVEL, TANK X LEVEL",
    "LINK V 35, LINK X 35",
    "Headloss D-W, Headloss X",
  })
  void importsNetworkWithoutModelWhenParameterIsInvalid(String valid, String invalid) {
    ImportResult result = writeFile("model.inp", MODEL.replace(valid, invalid)).readFiles();

    assertThat(result.describeProblems()).contains("no hydraulic model is stored");
    assertThat(result.report().network().direction()).isEqualTo("estimated");
    assertThat(result.describeAssets())
        .isEqualTo(writeFile("model.inp", MODEL).readFiles().describeAssets());
    assertThat(result.getRecords().pipes()).hasSize(8);
    assertThat(result.getRecords().hydraulicRows()).isEmpty();
    assertThat(result.getAssetRecord("R").details()).isEmpty();
    assertThat(result.getAssetRecord("T").details()).isEmpty();
  }

  @Test
  void importsEditedGeoJsonExportWithWholeModel() throws IOException {
    RecordLists expected = writeFile("model.inp", MODEL).readFiles().getRecords();
    TestDirectory export = TestDirectory.createIn(tempDirectory);
    NetworkExporter.exportGeoJson(expected, export.path());
    Path assetsFile = export.path().resolve("assets.geojson");
    Files.writeString(assetsFile, Files.readString(assetsFile).replace("36.576", "40"));

    ImportResult result = export.readFiles();

    assertThat(result.getRecords().hydraulicRows()).isEqualTo(expected.hydraulicRows());
    assertThat(result.getAssetRecord("R").getDouble(HEAD_M)).isEqualTo(40);
    assertThat(result.getAssetRecord("T").details()).hasSize(5);
    assertThat(result.getRecords().pipes().stream().map(PipeRecord::details))
        .containsExactlyElementsOf(expected.pipes().stream().map(PipeRecord::details).toList());
  }

  @Test
  void keepsPatternAndRuleOfAnotherModelWithSameIds() {
    String second =
        """
        [JUNCTIONS]
        X 0 1
        [RESERVOIRS]
        Y 50
        [PIPES]
        Z Y X 100 6 100
        [PATTERNS]
        1 3
        [RULES]
        RULE Refill
        IF SYSTEM TIME > 5
        THEN PIPE Z STATUS IS CLOSED
        """;
    try (MergeFixture fixture = new MergeFixture(tempDirectory.resolve("data"))) {
      TestDirectory first =
          writeFile("first.inp", MODEL).writeFile("valves.csv", "link,node\n1,A\n");
      fixture.importFiles(first, "{}");
      fixture.assertMergeChangesNothing(first, "{}", "the first model");

      assertThat(fixture.mergeFiles(writeFile("second.inp", second), "{}").problems().toString())
          .contains("hydraulic options");

      HydraulicData data = decodeData(fixture.readRegistry());
      assertThat(data.demandsByAssetId().get("A").getFirst().patternId()).isEqualTo("1~2");
      assertThat(data.patterns())
          .contains(
              new TimePattern("1", List.of(3.0)), new TimePattern("1~2", List.of(0.5, 1.125, 1.5)));
      assertThat(data.rules()).extracting("id").containsExactlyInAnyOrder("Refill", "Refill~2");
      assertThat(data.controls()).hasSize(2);
      fixture.assertMergeChangesNothing(writeFile("second.inp", second), "{}", "the second model");
    }
  }

  @Test
  void readsUsualColumnNamesAndUnitsForSuitableTypes() {
    ImportResult result =
        writeFile(
                "assets.csv",
                """
                id,type,lng,lat,Elev (ft),Head,Diameter,Capacity_gal,InitLevel,Max Level
                R,Reservoir,1,1,100,110,,,,
                T,Tank,1,1.001,200,,50,1000000,10,6 m
                P,Pump,1,1.002,survey,80,6,,,
                """)
            .writeFile(
                "pipes.csv",
                "id,from,to,two_way,diameter,C Factor,Material\n1,R,T,1,6,120,PVC\n2,T,P,1,6,,\n")
            .readFiles("{'units': {'diameter': 'in'}}");

    assertThat(result.getAssetRecord("R").details())
        .isEqualTo(Map.of(ELEVATION_M, 30.48, HEAD_M, 33.528));
    assertThat(result.getAssetRecord("T").details())
        .isEqualTo(
            Map.of(
                ELEVATION_M,
                60.96,
                DIAMETER_M,
                15.24,
                VOLUME_M3,
                3785.411784,
                LEVEL_M,
                3.048,
                MAX_LEVEL_M,
                6.0));
    assertThat(result.getAssetRecord("P").details()).isEmpty();
    assertThat(result.getAssetRecord("P").specs())
        .isEqualTo(Map.of("Elev (ft)", "survey", "Head", "80", "Diameter", "6"));
    assertThat(result.getRecords().pipes().getFirst().details())
        .isEqualTo(Map.of(PipeAttribute.ROUGHNESS, 120.0, PipeAttribute.MATERIAL, "PVC"));
  }

  @Test
  void reportsInvalidRowsOfHydraulicTable() {
    TestDirectory files = writeFile("assets.csv", "id,lng,lat\nA,1,1\n");
    files.writeFile(
        "hydraulic_pattern.csv",
        "pattern_id;seq;multiplier\nday;1;0,5\nday;1;1\nday;;1\nday;2;high\n");

    assertThat(files.readFiles().describeProblems())
        .contains(
            "hydraulic_pattern.csv:3: an earlier row has the same pattern_id and seq",
            "hydraulic_pattern.csv:4: seq is empty",
            "hydraulic_pattern.csv:5: multiplier: \"high\" is not a number");
    assertThat(decodeData(files.readFiles("{'skipBadRows': true}")).patterns())
        .containsExactly(new TimePattern("day", List.of(0.5)));
    assertThatThrownBy(
            files.writeFile("hydraulic_pattern.csv", "pattern_id,seq,factor\n")::readFiles)
        .hasMessageContaining("the column \"factor\"");
  }
}

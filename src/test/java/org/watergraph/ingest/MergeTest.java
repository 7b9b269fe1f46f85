package org.watergraph.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.watergraph.ingest.TestDirectory.formatFeature;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.watergraph.ingest.report.ImportReport;
import org.watergraph.ingest.report.ImportReport.Changes;
import org.watergraph.ingest.report.ImportReport.Count;

/** Merges into one line, MAIN, which the import has split: R - V - C, 100 m apart. */
class MergeTest {
  private static final String MAIN = formatFeature("id=MAIN", 0, 0, 200, 0);
  private static final Count ZERO = new Count(0, 0);

  @TempDir Path tempDirectory;
  private MergeFixture fixture;

  @BeforeEach
  void importMain() {
    fixture = new MergeFixture(tempDirectory.resolve("data"));
    fixture.importFiles(
        createFiles()
            .writeLayer("mains", MAIN)
            .writeLayer("reservoirs", formatFeature("id=R", 0, 0))
            .writeLayer("valves", formatFeature("id=V", 100, 0))
            .writeLayer("customers", formatFeature("id=C", 200, 0)),
        "{}");
  }

  @AfterEach
  void closeRegistry() {
    fixture.close();
  }

  @Test
  void appliesAttributesToEveryPart() {
    ImportReport report =
        mergeCsv("pipes", "id,diameter_mm,status,length_m\nMAIN,150,closed,300\n");
    assertThat(report.merge()).isEqualTo(new Changes(ZERO, new Count(0, 2), ZERO, 0, 0));
    assertThat(listPipes()).containsExactly("MAIN:1: R - V", "MAIN:2: V - C");
    assertThat(fixture.readRegistry().getRecords().pipes())
        .allSatisfy(
            record -> {
              assertThat(record.pipe().diameterMm()).isEqualTo(150);
              assertThat(record.pipe().closed()).isTrue();
              assertThat(record.pipe().lengthM()).isCloseTo(150, within(1e-6));
            });
  }

  @Test
  void orientsEveryPartByEndpointColumns() {
    mergeCsv("pipes", "id,from,to,two_way\nMAIN,C,R,false\n");
    assertThat(listPipes()).containsExactly("MAIN:1: V -> R", "MAIN:2: C -> V");
  }

  @ParameterizedTest
  @CsvSource({"false,MAIN:1:2", "true,MAIN:3"})
  void splitsPartAtNewValveAndKeepsClosure(boolean withMains, String addedId) {
    fixture.sql.updatePipe("MAIN:2", "status = 'closed'");
    TestDirectory files = createFiles().writeLayer("valves", formatFeature("id=W", 50, 0));
    ImportReport report =
        fixture.mergeFiles(withMains ? files.writeLayer("mains", MAIN) : files, "{}");
    assertThat(report.merge()).isEqualTo(new Changes(new Count(1, 1), new Count(0, 1), ZERO, 0, 0));
    assertThat(listPipes())
        .containsExactlyInAnyOrder("MAIN:1: R - W", addedId + ": W - V", "MAIN:2: V - C");
    assertThat(listClosedPipes()).containsExactly("MAIN:2");
    fixture.assertMergeChangesNothing(files.writeLayer("mains", MAIN), "{}", "with mains");
  }

  @Test
  void removesPartsWhenLineLeavesValve() {
    TestDirectory files =
        createFiles().writeLayer("mains", formatFeature("id=MAIN", 0, 0, 100, 50, 200, 0));
    assertThat(fixture.mergeFiles(files, "{}").merge())
        .isEqualTo(new Changes(new Count(0, 1), ZERO, new Count(0, 2), 0, 0));
    assertThat(listPipes()).containsExactly("MAIN: R - C");
  }

  @Test
  void movesSplitWithValve() {
    fixture.mergeFiles(
        createFiles().writeLayer("mains", formatFeature("id=B", 50, 0, 50, 50)), "{}");
    fixture.mergeFiles(createFiles().writeLayer("valves", formatFeature("id=V", 20, 0)), "{}");
    assertThat(listPipes().stream().map(pipe -> pipe.split(": ", 2)[1]))
        .containsExactlyInAnyOrder("R - V", "V - node:B:0", "node:B:0 - C", "node:B:0 - node:B:1");
  }

  @Test
  void removesUnsplitDuplicateOfParts() {
    fixture.sql.addPipe("MAIN", "R", "C");
    fixture.mergeFiles(createFiles().writeLayer("mains", MAIN), "{}");
    assertThat(listPipes()).containsExactly("MAIN:1: R - V", "MAIN:2: V - C");
  }

  @Test
  void resolvesReferencesToOriginalPipeId() {
    TestDirectory files =
        createFiles()
            .writeLayer("customers", formatFeature("id=D,pipe_id=MAIN", 150, 9))
            .writeFile("layer.csv", "link,node\nMAIN,R\n");
    assertThat(fixture.mergeFiles(files, "{}").problems()).isEmpty();
    assertThat(listPipes())
        .contains(
            "MAIN:1: iso:MAIN:R - V", "link:D: node:MAIN:2:1 - D", "MAIN:2:2: node:MAIN:2:1 - C");
  }

  @Test
  void splitsPipeAtValveDespiteCustomerReference() {
    TestDirectory files =
        createFiles()
            .writeLayer("customers", formatFeature("id=D,pipe_id=MAIN:2", 50, 0))
            .writeLayer("valves", formatFeature("id=W", 50, 0));
    fixture.mergeFiles(files, "{}");
    assertThat(listPipes()).contains("MAIN:1: R - W", "MAIN:1:2: W - V");
  }

  @Test
  void keepsDirectionAndLengthOfReversedLine() {
    fixture.sql.addAsset("T", "Tank", 10, 0.001);
    fixture.sql.addPipe("P", "R", "T");
    fixture.sql.updatePipe("P", "length_m = 500");
    fixture.mergeFiles(
        createFiles().writeLayer("pipes", formatFeature("id=P,material=PVC", 0, 111, 0, 0)), "{}");
    assertThat(listPipes()).contains("P: R -> T");
    assertThat(fixture.readRegistry().getPipe("P").lengthM()).isEqualTo(500);
  }

  @Test
  void closesAbandonedPipe() {
    ImportReport report = mergeCsv("update", "id,from,to,status\nMAIN,R,C,abandoned\n");
    assertThat(listClosedPipes()).containsExactly("MAIN:1", "MAIN:2");
    assertThat(report.toText()).contains("so it is closed");
  }

  @ParameterizedTest
  @CsvSource({
    "status,closed,open",
    "Estado,Cerrada,Abierta",
    "position,closed,open",
    "closed,1,0",
    "CURROPEN,0,1"
  })
  void closesAndOpensBySameColumn(String column, String closedValue, String openValue) {
    for (String value : List.of(closedValue, openValue)) {
      mergeCsv("valves", "id,%s\nV,%s\n".formatted(column, value));
      mergeCsv("pipes", "id,%s\nMAIN:1,%s\n".formatted(column, value));
      assertThat(fixture.readRegistry().getAsset("V").closed())
          .isEqualTo(value.equals(closedValue));
      assertThat(listClosedPipes()).hasSize(value.equals(closedValue) ? 1 : 0);
    }
  }

  @ParameterizedTest
  @CsvSource({"lifecycle_status,Active", "broken,true", "active,false", "status,''"})
  void keepsValveClosedWithoutPosition(String column, String value) {
    fixture.sql.updateAsset("V", "status = 'closed'");
    mergeCsv("valves", "id,%s\nV,%s\n".formatted(column, value));
    assertThat(fixture.readRegistry().getAsset("V").closed()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"assets,Gate valve", "assets,Booster", "valves,Hydrant", "valves,InoperableValve"})
  void keepsStoredType(String layer, String type) {
    fixture.sql.updateAsset("V", "asset_type = '" + type + "'");
    mergeCsv(layer, "id,type,name\nV," + type + ",Renamed\n");
    assertThat(fixture.readRegistry().getAsset("V").type()).isEqualTo(type);
    assertThat(fixture.readRegistry().getAssetRecord("V").name()).isEqualTo("Renamed");
  }

  @Test
  void keepsStoredValveTypeDespiteLayerOption() {
    fixture.sql.updateAsset("V", "asset_type = 'ControlValve'");
    TestDirectory files = createFiles().writeFile("gv.csv", "id,name\nV,Renamed\n");
    fixture.mergeFiles(files, "{'types':{'gv':'Valve'}}");
    assertThat(fixture.readRegistry().getAsset("V").type()).isEqualTo("ControlValve");
  }

  @Test
  void keepsStoredPipeOfSkippedRow() {
    TestDirectory files =
        createFiles().writeFile("pipes.csv", "id,from,to\nMAIN,R,Nowhere\nMAIN:1,R,V\n");
    fixture.assertMergeChangesNothing(files, "{'skipBadRows':true}", "skipped");
  }

  @Test
  void countsOnlyNewHistory() {
    mergeCsv("history", "asset_id,date\nV,2020-01-01\n");
    ImportReport report = mergeCsv("history", "asset_id,date\nV,2020-01-01\nV,2021-01-01\n");
    assertThat(report.merge()).isEqualTo(new Changes(ZERO, ZERO, ZERO, 1, 0));
    assertThat(fixture.sql.countRows("ASSET_HISTORY")).isEqualTo(2);
  }

  private TestDirectory createFiles() {
    return TestDirectory.createIn(tempDirectory);
  }

  private ImportReport mergeCsv(String name, String content) {
    return fixture.mergeFiles(createFiles().writeFile(name + ".csv", content), "{}");
  }

  private List<String> listPipes() {
    return fixture.readRegistry().describePipes();
  }

  private List<String> listClosedPipes() {
    return fixture.sql.queryForList(
        "SELECT pipe_id FROM ASSET_FEEDS WHERE status = 'closed' ORDER BY 1", String.class);
  }
}

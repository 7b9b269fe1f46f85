package org.watergraph.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.ingest.TestDirectory.ImportResult;
import org.watergraph.ingest.report.ImportIssue.Kind;
import org.watergraph.registry.RecordLists;

class ReportTest {
  private static final String ASSETS = "id,type,lng,lat\n";
  private static final String PIPES = "id,from,to,two_way\n";

  @TempDir Path tempDirectory;

  private TestDirectory writeNetwork(String assets, String pipes) {
    return TestDirectory.createIn(tempDirectory)
        .writeFile("assets.csv", ASSETS + assets)
        .writeFile("pipes.csv", PIPES + pipes);
  }

  @ParameterizedTest
  @CsvSource({"j-12,J-12", "J 12,J-12", "12,J-12", "7,0007", "N7,0007", "7.0,0007", "J-13,"})
  void suggestsMatchForMissingAsset(String referencedId, String expectedMatch) {
    ImportResult result =
        writeNetwork(
                "W,Well,1,1\nJ-12,Junction,1,2\n0007,Junction,1,3\n",
                "P,W," + referencedId + ",true\n")
            .readFiles();
    assertThat(result.report().ok()).isFalse();
    assertThat(result.report().problems().getFirst())
        .hasToString(
            "pipes.csv:2: pipe \"P\" names \"%s\", which is not among the assets%s"
                .formatted(
                    referencedId,
                    expectedMatch == null ? "" : "; did you mean \"" + expectedMatch + "\"?"))
        .extracting(problem -> problem.lng(), problem -> problem.lat())
        .containsExactly(1.0, 1.0);
  }

  @Test
  void withholdsRecordsOnErrors() {
    try (PreparedImport invalid =
        PreparedImport.readFiles(writeNetwork("A,Well,1,1\nA,Well,1,2\n", "").path())) {
      assertThatThrownBy(() -> RecordLists.copyOf(invalid))
          .isInstanceOf(InvalidRequestException.class)
          .hasMessageContainingAll(
              "Nothing was imported", "assets.csv:3", "also used at assets.csv:2");
    }
  }

  @Test
  void listsExactlyTheSkippedRows() {
    TestDirectory directory =
        writeNetwork(
            "W,Well,1,1\nW,Well,1,1\nA,Valve,1,2\nA,Tank,1,2\nB,Valve,=x,2\nC,Valve,1,3\n",
            "1,W,A,true\n2,W,B,true\n3,W,C,true\n");
    assertThat(directory.readFiles().report().counts())
        .containsKeys(Kind.UNREADABLE_ROW, Kind.DUPLICATE_ID)
        .doesNotContainKey(Kind.MISSING_ASSET);
    ImportResult result = directory.readFiles("{'skipBadRows': true}");
    assertThat(result.describeAssets()).containsExactly("C Valve", "W Well");
    assertThat(result.describePipes()).containsExactly("3: W - C");
    assertThat(result.report().skipped()).isEqualTo(6);
    assertThat(
            result.skippedRows().lines().skip(1).map(line -> line.replaceFirst("(,\\d+),.*", "$1")))
        .containsExactly(
            "assets.csv,3",
            "assets.csv,4",
            "assets.csv,5",
            "assets.csv,6",
            "pipes.csv,2",
            "pipes.csv,3");
    assertThat(result.skippedRows()).contains("B,Valve,'=x,2");
  }

  /** W - A <- U, and B - C half a metre from A. */
  @Test
  void warnsOfComponentsUnsuppliedAssetsAndGaps() {
    ImportResult result =
        writeNetwork(
                "W,Well,1,1\nA,Junction,1,1.001\nU,Junction,1.001,1\nB,Junction,1,1.0010045\nC,ServiceConnection,1,1.002\n",
                "1,W,A,true\n2,U,A,false\n3,B,C,true\n")
            .readFiles();
    assertThat(result.report().ok()).isTrue();
    assertThat(result.report().network().unfed()).isEqualTo(3);
    assertThat(result.describeProblems().lines())
        .containsExactly(
            "assets.csv:5: \"B\" and 1 more are not joined to the main network",
            "assets.csv:4: \"U\" is not reached by water from any source",
            "assets.csv:5: \"B\" and 1 more are not reached by water from any source",
            "assets.csv:5: \"B\" is 0.50 m from \"A\", but no pipe leads from one to the other");
  }

  @Test
  void reportsSwappedOrProjectedCoordinates() {
    assertThat(writeNetwork("A,Well,-19.1,146.8\n", "").readFiles().describeProblems())
        .contains("look swapped");
    assertThat(writeNetwork("A,Well,18.4,-66.1\n", "").readFiles().describeProblems())
        .contains("look swapped");
    assertThat(writeNetwork("A,Well,497135,3905604\n", "").readFiles().describeProblems())
        .contains("--crs");
    assertThat(
            writeNetwork("A,Well,-85,38\nB,Well,-85,38.1\nC,Well,38,-85\n", "")
                .readFiles()
                .describeProblems())
        .contains("\"C\" lies far from the rest: its longitude and latitude look swapped");
  }

  @Test
  void suggestsSourceOption() {
    assertThat(writeNetwork("A,Junction,1,1\n", "").readFiles().describeProblems())
        .contains("--source");
  }

  @Test
  void raisesPrecisionAndCountsAllIssuesOfDenseNetwork() {
    String assets =
        IntStream.range(0, 6400)
            .mapToObj(
                i ->
                    "%d,Well,%s,%s\n"
                        .formatted(i, 10.021 + i % 80 * 4e-4, 0.001 + (i - i % 80) * 5e-6))
            .collect(Collectors.joining());
    ImportResult result = writeNetwork(assets, "").readFiles();
    assertThat(result.report().network().precision()).isEqualTo(6);
    assertThat(result.report().counts()).containsEntry(Kind.PIECE, 6399);
    assertThat(result.report().problems())
        .filteredOn(issue -> issue.kind() == Kind.PIECE)
        .hasSize(100);
    assertThat(result.report().toText()).contains("and 6,389 more");
  }

  @Test
  void resolvesStoredIdsAndKeepsOmittedValuesOnMerge() {
    RecordLists registry =
        TestDirectory.createIn(tempDirectory)
            .writeFile(
                "assets.csv",
                "id,type,lng,lat,cost,status,name\nW,Well,1,1,5,open,Old well\nV,Valve,1,2,7,closed,\n")
            .writeFile("pipes.csv", PIPES + "1,W,V,true\n")
            .readFiles()
            .getRecords();
    ImportResult result =
        writeNetwork("N,Junction,1,3\n", "2,W,N,true\n")
            .writeFile("survey.csv", "id,health\nV,0.5\n")
            .mergeFiles("{}", registry);
    assertThat(result.describeAssets()).containsExactly("N Junction", "V Valve closed");
    assertThat(result.getAsset("V"))
        .extracting("lat", "cost", "health")
        .containsExactly(2.0, 7.0, 0.5);
    assertThat(result.describePipes()).containsExactly("2: W - N");
    assertThat(result.report().network().pieces()).isEqualTo(1);
    assertThat(result.report().toText())
        .contains("added: 1 asset and 1 pipe", "updated: 1 asset and 0 pipes")
        .doesNotContain("-> Junction");
  }

  @ParameterizedTest
  @CsvSource({
    "survey,,AirValve",
    "valves,,AirValve",
    "valves,valve_type=Gate,Valve",
    "survey,type=Tank,Tank"
  })
  void mergesOnlyExplicitTypes(String layer, String properties, String type) {
    RecordLists registry = writeNetwork("V,Air valve,10,0\n", "").readFiles().getRecords();
    ImportResult result =
        TestDirectory.createIn(tempDirectory)
            .writeLayer(
                layer,
                TestDirectory.formatFeature("id=V," + (properties == null ? "" : properties), 0, 0))
            .mergeFiles("{}", registry);
    assertThat(result.describeAssets()).containsExactly("V " + type);
  }

  @Test
  void stopsAfterMaxErrorCount() {
    String invalid = "A,Well,east,1\n";
    assertThat(writeNetwork(invalid.repeat(100_000), "").readFiles().report().errors())
        .isEqualTo(100_000);
    assertThatThrownBy(() -> writeNetwork(invalid.repeat(100_001), "").readFiles())
        .isInstanceOf(InvalidRequestException.class)
        .hasMessageContainingAll("More than 100,000 rows", "assets.csv:2");
  }

  @ParameterizedTest
  @CsvSource({"name", "TAG"})
  void suggestsIdColumnThatPipesReference(String column) {
    TestDirectory directory =
        writeNetwork("", "P,R1,J1,true\n")
            .writeFile(
                "assets.csv", "id,type,lng,lat," + column + "\n1,Well,1,1,R1\n2,Junction,1,2,J1\n");
    assertThat(directory.readFiles().describeProblems())
        .contains("--column \"id=" + column + "\"")
        .doesNotContain("did you mean");
    assertThat(directory.readFiles("{'columns': {'id': '" + column + "'}}").describePipes())
        .containsExactly("P: R1 - J1");
  }

  @Test
  void omitsSourceIssueWhenNoRowIsReadable() {
    assertThat(writeNetwork("A,Well,east,1\n", "").readFiles().report().counts())
        .containsOnlyKeys(Kind.UNREADABLE_ROW);
  }
}

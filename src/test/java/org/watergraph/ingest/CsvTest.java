package org.watergraph.ingest;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.ingest.TestDirectory.ImportResult;
import org.watergraph.ingest.report.ImportIssue.Kind;
import org.watergraph.model.AssetAttribute;
import org.watergraph.model.FlowDirectionSource;
import org.watergraph.registry.RecordLists;

/** CSV as people save it. */
class CsvTest {
  private static final String ASSETS =
      """
      id,type,lng,lat,cost,name,install_date
      0001,Well,-66.168,18.428,1200000.5,Pozo Bayamón,1977-07-21
      1,Valve,-66.1725,18.398,850,Válvula Río,2020-09-04
      """;
  private static final String PIPES = "id,from,to,two_way,length_m\n1,0001,1,true,3400.25\n";

  @TempDir Path tempDirectory;

  private TestDirectory writeNetwork(String assets, String pipes) {
    return TestDirectory.createIn(tempDirectory)
        .writeFile("assets.csv", assets)
        .writeFile("pipes.csv", pipes);
  }

  private ImportResult importAssetColumn(String column, String... cells) {
    StringBuilder rows = new StringBuilder("id;lng;lat;" + column + "\n");
    for (int i = 0; i < cells.length; i++) {
      rows.append("A").append(i).append(";1;2;").append(cells[i]).append('\n');
    }
    return TestDirectory.createIn(tempDirectory)
        .writeFile("assets.csv", rows.toString())
        .readFiles();
  }

  @Test
  void readsEveryDialectAsTheSameRecords() {
    RecordLists expected = writeNetwork(ASSETS, PIPES).readFiles().getRecords();
    assertThat(expected.assets()).extracting(r -> r.asset().id()).containsExactly("0001", "1");
    Map<String, UnaryOperator<String>> dialects =
        Map.of(
            "semicolons and decimal commas", s -> s.replace(',', ';').replace('.', ','),
            "tabs and Windows line ends", s -> s.replace(',', '\t').replace("\n", "\r\n"),
            "a mark and quotes", s -> "\uFEFF" + s.replaceAll("[^,\n]+", "\"$0\""),
            "spaces around quotes", s -> s.replaceAll("[^,\n]+", "\"$0\"").replace(",", ", "),
            "a title and empty rows", s -> "Network, May\n\n" + s.replace("\n", "\n,,\n \n"),
            "synonyms",
                s -> s.replace("lng,lat", "Longitude,Y").replace("from,to", "SOURCE,Target"),
            "words",
                s -> s.replace("two_way,length_m", "Two way,Length (m)").replace("true", "Yes"),
            "case and padding", s -> s.replace("Valve", " VALVE ").replace("Well", "well."),
            "other dates",
                s -> s.replace("1977-07-21", "21/07/1977").replace("2020-09-04", "4/9/2020"),
            "split accents", s -> s.replace("ó", "o\u0301"));
    dialects.forEach(
        (name, convert) ->
            assertThat(
                    writeNetwork(convert.apply(ASSETS), convert.apply(PIPES))
                        .readFiles()
                        .getRecords())
                .as(name)
                .isEqualTo(expected));
    for (Charset charset : new Charset[] {UTF_16, Charset.forName("windows-1252")}) {
      assertThat(
              writeNetwork("", PIPES)
                  .writeFile("assets.csv", ASSETS.getBytes(charset))
                  .readFiles()
                  .getRecords())
          .isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          1,234.5    | 1         | 1234.5
          1.234,5    | 1         | 1234.5
          1 234,5    | 1         | 1234.5
          1'234.5    | 1         | 1234.5
          $1,200,000 | 1         | 1200000
          1.2E3 USD  | 1         | 1200
          1,234      | 2,5       | 1.234
          1,234      | 1,000,000 | 1234
          1.234      | 2,5       | 1234
          1.234      | 1         | 1.234
          """)
  void infersDecimalSeparatorFromCellOrColumn(String cell, String other, double value) {
    assertThat(importAssetColumn("cost", cell, other).getAsset("A0").cost()).isEqualTo(value);
  }

  @ParameterizedTest
  @CsvSource({
    "2024/1/31",
    "31.01.2024",
    "1/31/2024 0:00",
    "31 Jan 2024",
    "'January 31, 2024'",
    "20240131",
    "45322"
  })
  void parsesDateFormats(String cell) {
    assertThat(
            importAssetColumn("install_date", cell)
                .getAssetRecord("A0")
                .getDate(AssetAttribute.INSTALL_DATE))
        .isEqualTo(LocalDate.of(2024, 1, 31));
  }

  @Test
  void suggestsOptionForAmbiguousValue() {
    assertThat(importAssetColumn("cost", "1,234").describeProblems())
        .contains("assets.csv:2: cost: \"1,234\"", "--decimal");
    assertThat(importAssetColumn("install_date", "01/02/2024").describeProblems())
        .contains("assets.csv:2:", "--dates");
    ImportResult resolved =
        TestDirectory.createIn(tempDirectory)
            .writeFile("assets.csv", "id;lng;lat;cost;install_date\nA;1;2;1,234;01/02/2024\n")
            .readFiles("{'decimal': 'point', 'dates': 'month-first'}");
    assertThat(resolved.getAsset("A").cost()).isEqualTo(1234);
    assertThat(resolved.getAssetRecord("A").getDate(AssetAttribute.INSTALL_DATE))
        .isEqualTo("2024-01-02");
  }

  @Test
  void keepsMissingValuesNull() {
    assertThat(importAssetColumn("health", "n/a").getAsset("A0").health()).isNull();
    ImportResult year = importAssetColumn("install_date", "1985");
    assertThat(year.getAssetRecord("A0").getDate(AssetAttribute.INSTALL_DATE)).isNull();
    assertThat(year.getAssetRecord("A0").specs()).containsEntry("install_date", "1985");
  }

  @ParameterizedTest
  @CsvSource({
    "health,1.5",
    "criticality,2.5",
    "criticality,9",
    "cost,-1",
    "cost,12 EUR",
    "cost,1e999",
    "status,Closd"
  })
  void rejectsInvalidValue(String column, String cell) {
    ImportResult result = importAssetColumn(column, cell);
    assertThat(result.report().ok()).isFalse();
    assertThat(result.describeProblems())
        .contains("assets.csv:2: " + column + ": \"" + cell + "\"");
  }

  @Test
  void infersUnitsFromHeaderCellOrMagnitude() {
    ImportResult named =
        writeNetwork(
                ASSETS,
                "id,from,to,Length (ft),diameter\n1,0001,1,100,6\n2,0001,1,2 km,DN90\n3,0001,1,,1 1/2\"\n")
            .readFiles();
    assertThat(named.getPipe("1").lengthM()).isEqualTo(30.48);
    assertThat(named.getPipe("2").lengthM()).isEqualTo(2000);
    assertThat(named.getRecords().pipes())
        .extracting(r -> r.pipe().diameterMm())
        .containsExactly(152.4, 90.0, 38.1);
    String unitless = "id,from,to,length,diameter\n1,0001,1,11100,0.15\n";
    assertThat(writeNetwork(ASSETS, unitless).readFiles().getPipe("1").lengthM())
        .isEqualTo(3383.28);
    assertThat(writeNetwork(ASSETS, unitless).readFiles().getPipe("1").diameterMm()).isEqualTo(150);
    assertThat(
            writeNetwork(ASSETS, unitless)
                .readFiles("{'units': {'length': 'm'}}")
                .getPipe("1")
                .lengthM())
        .isEqualTo(11100);
  }

  @Test
  void orientsGeometryAndComputesLength() {
    ImportResult result =
        writeNetwork(
                ASSETS,
                "id,from,to,geometry\n1,0001,1,\"LINESTRING (-66.1725 18.398, -66.168 18.398, -66.168 18.428)\"\n")
            .readFiles();
    assertThat(result.getPipe("1").geometry().getLat(0)).isEqualTo(18.428);
    assertThat(result.getPipe("1").lengthM()).isCloseTo(3811, within(1.0));
  }

  /** Drawn as W <- A <- B, so that no water leaves the well. */
  @Test
  void rejectsDirectionsThatLeaveNetworkUnsupplied() {
    TestDirectory directory =
        writeNetwork(
            "id,type,x,y\nW,Well,0,1\nA,Junction,0,2\nB,Junction,0,3\n",
            "id,from,to\n1,A,W\n2,B,A\n");
    assertThat(directory.readFiles("{'skipBadRows': true}").report().ok()).isFalse();
    assertThat(directory.readFiles().describeProblems()).contains("2 of 3", "--pipes two-way");
    assertThat(directory.readFiles("{'pipes': 'one-way'}").describePipes())
        .containsExactly("1: A -> W", "2: B -> A");
    ImportResult twoWay = directory.readFiles("{'pipes': 'two-way'}");
    assertThat(twoWay.describePipes()).containsExactly("1: W - A", "2: A - B");
    assertThat(twoWay.getRecords().provenance().direction())
        .isEqualTo(FlowDirectionSource.ESTIMATED);
  }

  @Test
  void appliesColumnAndSourceOptions() {
    TestDirectory directory =
        TestDirectory.createIn(tempDirectory)
            .writeFile("assets.csv", "Tag,type,E,N,status\nK,Meter,4971350,3905604,fine\n");
    assertThatThrownBy(directory::readFiles)
        .isInstanceOf(InvalidRequestException.class)
        .hasMessageContainingAll("assets.csv", "--column");
    ImportResult result =
        directory.readFiles(
            "{'columns': {'id': 'Tag', 'lng': 'E', 'lat': 'N', 'status': ''}, 'crs': 'EPSG:3089', 'sources': ['meter']}");
    assertThat(result.describeAssets()).containsExactly("K Reservoir");
    assertThat(result.getAsset("K").lng()).isCloseTo(-85.576, within(0.001));
    assertThat(result.getAssetRecord("K").specs())
        .isEqualTo(Map.of("status", "fine", "subtype", "Meter"));
  }

  @Test
  void rejectsMalformedFileByName() {
    assertThatThrownBy(() -> writeNetwork("", PIPES).readFiles())
        .hasMessage("assets.csv: it is empty");
    assertThatThrownBy(() -> writeNetwork(ASSETS + "2,\"Valve,1,2\n", PIPES).readFiles())
        .isInstanceOf(InvalidRequestException.class)
        .hasMessageContaining("assets.csv is not readable as CSV after line 3");
    assertThat(
            writeNetwork(ASSETS + "2,Valve,1,2,3,Main St, north,2020-01-01\n", PIPES)
                .readFiles()
                .describeProblems())
        .contains("assets.csv:4: it has 8 values under 7 columns");
  }

  @Test
  void reportsNoWarningForUnicode() {
    assertThat(writeNetwork(ASSETS, PIPES).readFiles().report().counts())
        .containsOnlyKeys(Kind.NO_CUSTOMERS);
    assertThat(
            writeNetwork("", PIPES)
                .writeFile("assets.csv", ASSETS.getBytes(UTF_16))
                .readFiles()
                .report()
                .counts())
        .containsOnlyKeys(Kind.NO_CUSTOMERS);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          75.51 W       | 40.1 N
          W75,51        | N40,1
          75° 30' 36" W | 40°6'0"N
          -75°30′36″    | 40°06′
          W 75 30.6     | N 40 06
          -75.51°       | 40.1°
          """)
  void parsesHemisphereAndMinutes(String lng, String lat) {
    ImportResult result =
        TestDirectory.createIn(tempDirectory)
            .writeFile("assets.csv", "id;lng;lat\nA;" + lng + ";" + lat)
            .readFiles();
    assertThat(result.getAsset("A").lng()).isCloseTo(-75.51, within(1e-9));
    assertThat(result.getAsset("A").lat()).isCloseTo(40.1, within(1e-9));
  }

  @ParameterizedTest
  @CsvSource({"40.1 N", "-75.5 W", "75°61′ W"})
  void rejectsInconsistentLongitude(String lng) {
    assertThat(
            TestDirectory.createIn(tempDirectory)
                .writeFile("assets.csv", "id;lng;lat\nA;" + lng + ";1")
                .readFiles()
                .describeProblems())
        .contains("assets.csv:2:", lng);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Label,Start Node,Stop Node,Status (Initial),Length (Scaled) (ft) | Closed
          link_id,upstream_node_id,downstream_node_id,pipe_status,Length (LF) | Closed
          id,desde,hasta,estado,longitud (ft) | Cerrada
          """)
  void recognizesModelAndSpanishHeaders(String header, String closed) {
    assertThat(
            writeNetwork(ASSETS, header + "\nP,0001,1," + closed + ",100\n")
                .readFiles()
                .getPipe("P"))
        .extracting("from", "to", "closed", "lengthM")
        .containsExactly("0001", "1", true, 30.48);
  }

  @Test
  void readsDirectionBothAsTwoWay() {
    assertThat(
            writeNetwork(ASSETS, "id,from,to,direction\n1,1,0001,Both\n2,0001,1,Forward\n")
                .readFiles()
                .describePipes())
        .containsExactly("1: 0001 - 1", "2: 0001 -> 1");
  }

  @ParameterizedTest
  @CsvSource({"0.625,0.625,15.875", "20,24,508", "20,25,20", "20,20,20"})
  void distinguishesInchesFromMillimetres(String one, String other, double mm) {
    String pipes = "id,from,to,diameter\n1,0001,1,%s\n2,0001,1,%s\n".formatted(one, other);
    assertThat(writeNetwork(ASSETS, pipes).readFiles().getPipe("1").diameterMm()).isEqualTo(mm);
  }

  @Test
  void connectsUnreferencedValveFileByCoordinates() {
    String assets = "id,type,lng,lat\nW,Well,1,1\nA,Junction,1,1.001\n";
    String pipes = "id,from,to\nP,W,A\n";
    assertThat(
            writeNetwork(assets, pipes)
                .writeFile("valves.csv", "id,lng,lat\nV,1,1.0005\n")
                .readFiles()
                .describePipes())
        .containsExactly("P:1: W -> V", "P:2: V -> A");
    assertThat(writeNetwork(assets + "V,Valve,1,1.0005\n", pipes).readFiles().describePipes())
        .containsExactly("P: W -> A");
  }
}

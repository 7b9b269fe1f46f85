package org.watergraph.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.watergraph.ingest.TestDirectory.formatFeature;
import static org.watergraph.ingest.TestDirectory.readSample;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.ingest.TestDirectory.ImportResult;
import org.watergraph.ingest.report.ImportIssue.Kind;
import org.watergraph.model.AssetAttribute;

/** The mapping of GIS layers, columns and values to records. */
class GisTest {
  @TempDir Path tempDirectory;

  /** The Shapefiles are on the British grid, whose .prj leaves out a shift of over 100 m. */
  @ParameterizedTest
  @ValueSource(strings = {"shapefiles.zip", "geopackage.zip"})
  void readsEveryGisFormatAsTheSameNetwork(String zip) {
    ImportResult original =
        TestDirectory.createIn(tempDirectory)
            .writeFile("mains.geojson", readSample("mains.geojson"))
            .writeFile("devices.geojson", readSample("devices.geojson"))
            .readFiles();
    assertThat(original.describeAssets()).contains("001 Well", "002 Valve closed");
    ImportResult copy =
        TestDirectory.createIn(tempDirectory).writeFile(zip, readSample(zip)).readFiles();
    assertThat(copy.describePipes()).isEqualTo(original.describePipes()).hasSize(4);
    assertThat(copy.describeAssets()).isEqualTo(original.describeAssets());
    assertThat(copy.getAsset("001").lng()).isCloseTo(-1.5, within(2e-5));
    assertThat(copy.getAsset("001").lat()).isCloseTo(52, within(2e-5));
    assertThat(copy.getAssetRecord("001").getDate(AssetAttribute.INSTALL_DATE))
        .isEqualTo("1987-03-04");
    assertThat(copy.getPipe("M1:1").diameterMm()).isEqualTo(304.8);
    assertThat(copy.getRecords().pipes())
        .anyMatch(pipe -> pipe.details().containsValue("Fundición"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          valves           |                                           | Valve
          wSystemValve     | VALVETYPE=Butterfly,CURROPEN=1            | Valve
          wSystemValve     | VALVETYPE=Gate,CURROPEN=0                 | Valve closed
          wSystemValve     | VALVETYPE=Gate,OPERABLE=0                 | InoperableValve
          wControlValve    | VALVETYPE=Gate                            | ControlValve
          valves           | TYPE=Air Release                          | AirValve
          valves           | TYPE=Blow-off                             | WashoutValve
          valves           | valve_type=PRV                            | ControlValve
          valves           | TYPE=Hydrant valve,STATUS=Abandoned       | Retired
          valves           | SUBTYPE=3                                 | OtherValve
          valves           | STATUS=Active,NORMALPOSITION=Closed       | Valve closed
          valves           | STATUS=Out of service                     | InoperableValve
          valves           | state=NC,position=sidewalk                | Valve
          wells            | ACTIVEFLAG=0                              | Well closed
          pumps            | status=Off                                | Pump
          pumps            | Status (Initial)=Closed                   | Pump
          air_valves       |                                           | AirValve
          valve            | function=vanne de vidange,closed=true     | WashoutValve closed
          WaterDevice      | ASSETGROUP=System Valve,ASSETTYPE=System  | Valve
          WaterDevice      | ASSETGROUP=Flow Valve,ASSETTYPE=Air Gap   | AirValve
          WaterDevice      | ASSETGROUP=Service Meter                  | ServiceConnection
          v_edit_node      | node_type=SHUTOFF_VALVE,closed=f,broken=t | InoperableValve
          v_edit_node      | node_type=PR_REDUC_VALVE                  | ControlValve
          v_edit_node      | node_type=WATERWELL                       | Well
          v_edit_node      | node_type=EXPANTANK                       | EXPANTANK
          v_edit_node      | node_type=TANK,state=0,expl_id=1          | Retired
          Wells_Branch_nodes | type=Monitoring well                    | Monitoring well
          tank_farm        | type=Pump                                 | Pump
          tanks            | type=Elevated                             | Tank
          meters           |                                           | ServiceConnection
          pump_stations    |                                           | Pump
          valves           | NORMAL_POSITION=N.O.                      | Valve
          valves           | NORMAL_POSITION=NO                        | Valve
          valves           | NORMAL_POSITION=NC                        | Valve closed
          valves           | STATUS=N/O                                | Valve
          valves           | STATUS=No                                 | Valve closed
          wSystemValve     | CURROPEN=,NORMALLYOP=0                    | Valve closed
          wSystemValve     | CURROPEN=1,NORMALLYOP=0                   | Valve
          wSystemValve     | CURROPEN=Unknown,NORMALLYOP=N             | Valve closed
          valves           | PresentStatus=,NormalStatus=Closed        | Valve closed
          wells            | status=Non-functional                     | Well closed
          v_edit_node      | node_type=SHUTOFF_VALVE,closed_valve=true | Valve closed
          v_edit_node      | node_type=SHUTOFF_VALVE,broken_val=true   | InoperableValve
          valves           | TYPE=Hydrant                              | Valve
          valves           | TYPE=Well                                 | OtherValve
          valves           | TYPE=Roundway                             | Valve
          Airdrie_valves   | TYPE=Gate                                 | Valve
          wells            | TYPE=Abandoned well                       | Retired
          valves_and_hydrants | TYPE=Gate valve                        | Valve
          hydrants_and_valves | TYPE=Hydrant                           | Hydrant
          tanks_and_pumps  | TYPE=Elevated tank                        | Tank
          Gate_and_Ball_Valves |                                       | Valve
          assets           | type=Butterfly                            | Valve
          v_edit_node      | node_type=PR_SUSTA_VALVE                  | ControlValve
          WaterDevice      | ASSETGROUP=2,d_ASSETGRO=System Valve      | Valve
          valves           | SUBTYPE=3,d_SUBTYPE=Air Release           | AirValve
          valves           | STATUS=7,d_STATUS=Closed                  | Valve closed
          wells            | LIFECYCLES=32,d_LIFECYCL=Abandoned        | Retired
          sampling         |                                           | sampling
          """)
  void resolvesTypeFromRowOrLayer(String layer, String properties, String type) {
    ImportResult result =
        TestDirectory.createIn(tempDirectory)
            .writeLayer(
                layer, formatFeature("id=A," + (properties == null ? "" : properties), 0, 0))
            .readFiles();
    assertThat(result.describeAssets()).containsExactly("A " + type);
  }

  @Test
  void requiresTypeOptionForUnknownValveSubtype() {
    TestDirectory directory =
        TestDirectory.createIn(tempDirectory)
            .writeLayer("valves", formatFeature("id=A,SUBTYPE=3", 0, 0));
    assertThat(directory.readFiles().describeProblems()).contains("--type \"valves:3=Valve\"");
    assertThat(directory.readFiles("{'types': {'3': 'valve'}}").describeAssets())
        .containsExactly("A Valve");
  }

  /** As WNTR writes them, with column names truncated to ten characters. */
  @Test
  void mapsDeviceWithEndpointsAsModelLink() {
    ImportResult result =
        TestDirectory.createIn(tempDirectory)
            .writeLayer("net_reservoirs", formatFeature("name=R", 0, 0))
            .writeLayer(
                "net_junctions",
                formatFeature("name=A,base_deman=0.002,initial_qu=0", 10, 0),
                formatFeature("name=B", 20, 0),
                formatFeature("name=C", 30, 0))
            .writeLayer(
                "net_pumps",
                formatFeature("name=1,start_node=R,end_node_n=A,initial_st=Closed", 5, 0))
            .writeLayer(
                "net_valves",
                formatFeature(
                    "name=2,start_node=A,end_node_n=B,valve_type=PRV,initial_st=Active",
                    10,
                    0,
                    20,
                    0))
            .writeLayer(
                "net_pipes",
                formatFeature(
                    "name=3,start_node=B,end_node_n=C,check_valv=1,diameter=0.15", 20, 0, 30, 0))
            .readFiles();
    assertThat(result.describeAssets()).contains("pump:1 Pump", "valve:2 ControlValve");
    assertThat(result.describePipes())
        .containsExactly(
            "3: B -> C",
            "pump:1:in: R -> pump:1",
            "pump:1:out: pump:1 -> A",
            "valve:2:in: A -> valve:2",
            "valve:2:out: valve:2 -> B");
    assertThat(result.getAsset("A").demandLps()).isEqualTo(2);
    assertThat(result.getPipe("3").diameterMm()).isEqualTo(150);
  }

  @Test
  void prefixesRowNumberIdsWithLayerName() {
    ImportResult result =
        TestDirectory.createIn(tempDirectory)
            .writeLayer("valves", formatFeature("id=1", 0, 0), formatFeature("id=2", 5, 0))
            .writeLayer("tanks", formatFeature("id=1", 9, 0))
            .writeLayer(
                "wells",
                formatFeature("Id=0,OBJECTID=7", 20, 0),
                formatFeature("Id=0,OBJECTID=8", 30, 0))
            .writeLayer("meters", formatFeature("", 40, 0), formatFeature("", 40, 0))
            .readFiles();
    assertThat(result.describeAssets())
        .hasSize(7)
        .contains("tanks:1 Tank", "valves:1 Valve", "wells:7 Well");
  }

  @Test
  void allowsSameIdForNodePipeAndPump() {
    ImportResult result =
        TestDirectory.createIn(tempDirectory)
            .writeLayer("junctions", formatFeature("name=1", 0, 0), formatFeature("name=2", 9, 0))
            .writeLayer("pipes", formatFeature("name=1,node1=1,node2=2", 0, 0, 9, 0))
            .writeLayer("pumps", formatFeature("name=1,node1=2,node2=1", 5, 5))
            .readFiles();
    assertThat(result.describePipes())
        .containsExactly("1: 1 - 2", "pump:1:in: 2 -> pump:1", "pump:1:out: pump:1 -> 1");
  }

  /** Its valves are no nodes, and are numbered apart from them. */
  @Test
  void resolvesQwatForeignKeys() {
    ImportResult result =
        TestDirectory.createIn(tempDirectory)
            .writeLayer("node", formatFeature("id=1", 0, 0), formatFeature("id=2", 90, 0))
            .writeLayer(
                "pipe",
                formatFeature("id=1,fk_node_a=1,fk_node_b=2,fk_status=1301", 0, 0, 90, 0),
                formatFeature("id=2,fk_node_a=1,fk_node_b=2,fk_status=1304", 0, 0, 9, 9, 90, 0))
            .writeLayer(
                "valve",
                formatFeature("id=1,fk_valve_type=6301,fk_valve_function=6111", 30, 0),
                formatFeature("id=2,fk_valve_type=6301,fk_valve_function=6110", 60, 0))
            .readFiles();
    assertThat(result.describeAssets())
        .containsExactly("1 Junction", "2 Junction", "valve:1 Valve", "valve:2 WashoutValve");
    assertThat(result.describePipes())
        .containsExactly("1:1: 1 - valve:1", "1:2: valve:1 - valve:2", "1:3: valve:2 - 2");
  }

  @Test
  void usesGeometryWhenEndpointColumnsMatchNoAsset() {
    ImportResult result =
        TestDirectory.createIn(tempDirectory)
            .writeLayer("wells", formatFeature("id=1", 900, 0))
            .writeLayer("mains", formatFeature("id=M,FNODE_=1,TNODE_=2", 0, 0, 9, 0))
            .readFiles();
    assertThat(result.describePipes()).containsExactly("M: node:M:0 - node:M:1");
    assertThat(result.describeProblems()).contains("FNODE_ and TNODE_ do not name the assets");
  }

  @Test
  void reportsSkippedLayersAndAbandonedPipes() {
    ImportResult result =
        TestDirectory.createIn(tempDirectory)
            .writeLayer("wAbandonedLine", formatFeature("id=A", 9, 0, 9, 9))
            .writeLayer("roads", formatFeature("id=R", 0, 0, 0, 9))
            .writeLayer(
                "mains",
                formatFeature("id=M", 0, 0, 9, 0),
                formatFeature("id=old,LIFECYCLESTATUS=Abandoned", 9, 0, 19, 0))
            .readFiles();
    assertThat(result.describePipes()).containsExactly("M: node:M:0 - node:M:1");
    assertThat(result.describeProblems())
        .contains("roads.geojson: by its name", "pipe \"old\" is abandoned");
  }

  @Test
  void readsMixedGeometryLayerWithFlowDirection() {
    ImportResult result =
        TestDirectory.createIn(tempDirectory)
            .writeLayer(
                "network",
                formatFeature("id=W,type=Well", 0, 0),
                formatFeature("id=A", 9, 0),
                formatFeature("id=M,one_way=yes,flow_dir=Against digitized", 9, 0, 0, 0))
            .readFiles();
    assertThat(result.describePipes()).containsExactly("M: W -> A");
    assertThat(result.report().network().direction()).isEqualTo("given");
  }

  @Test
  void ignoresProjectedCrsForLayerInDegrees() {
    assertThat(
            TestDirectory.createIn(tempDirectory)
                .writeLayer("wells", formatFeature("id=W", 0, 0))
                .readFiles("{'crs': 'EPSG:3089'}")
                .getAsset("W")
                .lng())
        .isEqualTo(10);
  }

  @Test
  void rejectsZipWithPathTraversalOrExcessSize() throws IOException {
    assertThatThrownBy(
            () ->
                TestDirectory.createIn(tempDirectory)
                    .writeFile("a.zip", createZip("../wells.csv", 1))
                    .readFiles())
        .hasMessageContaining("a.zip: it holds a path that leads out of it");
    Path large =
        TestDirectory.createIn(tempDirectory)
            .writeFile("a.zip", createZip("wells.csv", 1001))
            .path();
    assertThatThrownBy(() -> InputFiles.collectFiles(List.of(large), 1000))
        .isInstanceOfSatisfying(
            InvalidRequestException.class,
            e -> assertThat(e.getKind()).isEqualTo(InvalidRequestException.Kind.TOO_LARGE));
  }

  @Test
  void limitsTotalExtractedBytes() throws IOException {
    byte[] falseSizeZip = createZip("wells.csv", 1001);
    ByteBuffer bytes = ByteBuffer.wrap(falseSizeZip).order(ByteOrder.LITTLE_ENDIAN);
    // The last record has the central directory's offset, and that has the file's size.
    bytes.putInt(bytes.getInt(falseSizeZip.length - 6) + 24, 1);
    Path understated =
        TestDirectory.createIn(tempDirectory).writeFile("a.zip", falseSizeZip).path();
    Path twoZips =
        TestDirectory.createIn(tempDirectory)
            .writeFile("a.zip", createZip("a.csv", 501))
            .writeFile("b.zip", createZip("b.csv", 500))
            .path();
    for (Path directory : List.of(understated, twoZips)) {
      InputFiles.collectFiles(List.of(directory), 1001).close();
      assertThatThrownBy(() -> InputFiles.collectFiles(List.of(directory), 1000))
          .hasMessageContaining("unzip it yourself");
    }
  }

  private static byte[] createZip(String name, int size) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      zip.putNextEntry(new ZipEntry(name));
      zip.write(new byte[size]);
    }
    return bytes.toByteArray();
  }

  @Test
  void reportsTruncatedLayer() {
    String page =
        "{\"properties\":{\"exceededTransferLimit\":true},\"features\":[%s]}"
            .formatted(formatFeature("id=W", 0, 0));
    assertThat(
            TestDirectory.createIn(tempDirectory)
                .writeFile("wells.geojson", page)
                .readFiles()
                .describeProblems())
        .contains("wells.geojson: the server that wrote it stopped at its limit");
  }

  @Test
  void readsNoAsNormallyOpenWhenColumnHasNc() {
    assertThat(
            TestDirectory.createIn(tempDirectory)
                .writeLayer(
                    "valves",
                    formatFeature("id=A,status=NO", 0, 0),
                    formatFeature("id=B,status=NC", 9, 0))
                .readFiles()
                .describeAssets())
        .containsExactly("A Valve", "B Valve closed");
  }

  @Test
  void suggestsColumnOptionForNumericStatus() {
    TestDirectory directory =
        TestDirectory.createIn(tempDirectory)
            .writeLayer(
                "valves",
                formatFeature("id=A,STATUS=1", 0, 0),
                formatFeature("id=B,STATUS=0", 9, 0));
    assertThat(directory.readFiles().describeProblems()).contains("--column open=STATUS");
    assertThat(directory.readFiles("{'columns': {'open': 'STATUS'}}").describeAssets())
        .containsExactly("A Valve", "B Valve closed");
  }

  @Test
  void reportsUnknownLifecycleStatus() {
    assertThat(
            TestDirectory.createIn(tempDirectory)
                .writeLayer("mains", formatFeature("id=M,LIFECYCLES=32", 0, 0, 9, 0))
                .readFiles()
                .describeProblems())
        .contains("LIFECYCLES: \"32\" is not known");
  }

  @Test
  void usesGiswaterNodeIdsReferencedByArcs() {
    ImportResult result =
        TestDirectory.createIn(tempDirectory)
            .writeLayer(
                "v_edit_node",
                formatFeature("node_id=1,asset_id=SAP-7,expl_id=1", 0, 0),
                formatFeature("node_id=2,asset_id=,expl_id=1", 9, 0))
            .writeLayer(
                "v_edit_arc", formatFeature("arc_id=3,node_1=1,node_2=2,expl_id=1", 0, 0, 9, 0))
            .readFiles();
    assertThat(result.describePipes()).containsExactly("3: 1 - 2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "valves:1"})
  void appliesValveSubtypeCodeToValveLayerOnly(String typeName) {
    ImportResult result =
        TestDirectory.createIn(tempDirectory)
            .writeLayer("valves", formatFeature("id=V,SUBTYPE=1", 0, 0))
            .writeLayer("hydrants", formatFeature("id=H,SUBTYPE=1", 9, 0))
            .writeLayer("mains", formatFeature("id=M,SUBTYPE=1", 0, 0, 9, 0))
            .readFiles("{'types': {'" + typeName + "': 'Valve'}}");
    assertThat(result.describeAssets()).containsExactly("H Hydrant", "V Valve");
    assertThat(result.describePipes()).containsExactly("M: V - H");
  }

  @Test
  void suggestsTypeOptionForNumericCode() {
    TestDirectory directory =
        TestDirectory.createIn(tempDirectory)
            .writeLayer(
                "WaterDevice",
                formatFeature("id=A,ASSETGROUP=2,ASSETTYPE=7", 0, 0),
                formatFeature("id=B,ASSETGROUP=7,ASSETTYPE=2", 9, 0));
    assertThat(directory.readFiles().describeProblems())
        .contains("--type \"WaterDevice:2 / 7=Valve\"");
    assertThat(directory.readFiles("{'types': {'WaterDevice:2 / 7': 'Valve'}}").describeAssets())
        .containsExactly("A Valve", "B 7");
  }

  @ParameterizedTest
  @CsvSource({
    "Palm_Springs,Meter,Meter",
    "Palm_Springs,,Junction",
    "net_with_valves,Hydrant,Hydrant"
  })
  void ignoresNameOfLayerWithJunctions(String layer, String typeName, String type) {
    ImportResult result =
        TestDirectory.createIn(tempDirectory)
            .writeLayer(
                layer,
                formatFeature("id=A,type=" + (typeName == null ? "" : typeName), 0, 0),
                formatFeature("id=J,type=Junction", 9, 0))
            .readFiles();
    assertThat(result.describeAssets()).containsExactly("A " + type, "J Junction");
  }

  @Test
  void skipsLinesThatCarryNoWater() {
    ImportResult result =
        TestDirectory.createIn(tempDirectory)
            .writeLayer("WaterSubnetLine", formatFeature("id=S", 0, 0, 9, 0))
            .writeLayer(
                "WaterLine",
                formatFeature("id=M,type=Sewer crossing", 0, 0, 9, 0),
                formatFeature("id=A,type=Abandoned", 0, 0, 9, 0),
                formatFeature("id=B,type=Sanitary Sewer", 0, 0, 9, 0),
                formatFeature("id=C,type=Test Lead Wire", 0, 0, 9, 0))
            .writeLayer("hydrant_valve_leads", formatFeature("id=L", 9, 0, 9, 9))
            .readFiles();
    assertThat(result.getRecords().pipes())
        .extracting(r -> r.pipe().id())
        .containsExactlyInAnyOrder("L", "M");
    assertThat(result.report().counts()).containsEntry(Kind.LEFT_OUT, 4);
  }

  @ParameterizedTest
  @CsvSource({
    "Closed,current_position,Valve closed",
    "ABANDONED,lifecycle_status,Retired",
    "Air Release,subtype,AirValve"
  })
  void reportsUnmappedColumnThatAffectsTraces(String cell, String field, String asset) {
    TestDirectory directory =
        TestDirectory.createIn(tempDirectory)
            .writeLayer("valves", formatFeature("id=A,VLV_X=" + cell, 0, 0));
    assertThat(directory.readFiles().describeAssets()).containsExactly("A Valve");
    assertThat(directory.readFiles().describeProblems())
        .contains("--column \"" + field + "=VLV_X\"");
    ImportResult mapped = directory.readFiles("{'columns': {'" + field + "': 'VLV_X'}}");
    assertThat(mapped.describeAssets()).containsExactly("A " + asset);
    assertThat(mapped.describeProblems()).doesNotContain("VLV_X");
  }
}

package org.watergraph.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.watergraph.ingest.TestDirectory.formatFeature;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.watergraph.graph.ReferenceAlgorithms;
import org.watergraph.ingest.TestDirectory.ImportResult;
import org.watergraph.ingest.report.ImportIssue.Kind;
import org.watergraph.model.AssetAttribute;

/** Utilities' exports that must import correctly with no options. Coordinates are in metres. */
class DefaultImportTest {
  private static final String MAIN = formatFeature("id=M", 0, 0, 100, 0);

  @TempDir Path tempDirectory;

  private TestDirectory writeMains(String... lines) {
    return TestDirectory.createIn(tempDirectory)
        .writeLayer("wells", formatFeature("id=W", 0, 0))
        .writeLayer("mains", lines);
  }

  private static Set<String> findDry(ImportResult result, String assetId) {
    return Set.copyOf(
        new ReferenceAlgorithms(result.toTestNetwork()).findDry(Set.of(assetId), Set.of()));
  }

  @Test
  void readsModelWithTxtExtension() {
    ImportResult result =
        TestDirectory.createIn(tempDirectory)
            .writeFile(
                "town.txt",
                "; model\n[JUNCTIONS]\nJ 10 1\n[RESERVOIRS]\nR 60\n[PIPES]\nP R J 100 200 120\n")
            .readFiles();
    assertThat(result.describePipes()).containsExactly("P: R - J");
  }

  @Test
  void readsSovAsIsolatingValve() {
    ImportResult result =
        writeMains(MAIN).writeLayer("valves", formatFeature("DC_ID=V,TYPE=SOV", 50, 0)).readFiles();
    assertThat(result.getAsset("V").type()).isEqualTo("Valve");
  }

  @Test
  void detectsIdColumnFromPipeEnds() {
    ImportResult result =
        TestDirectory.createIn(tempDirectory)
            .writeLayer("reservoirs", formatFeature("fid=1,index=R", 0, 0))
            .writeLayer("junctions", formatFeature("fid=1,index=J", 100, 0))
            .writeLayer(
                "pipes", formatFeature("index=P,start_node_name=R,end_node_name=J", 0, 0, 100, 0))
            .readFiles();
    assertThat(result.describePipes()).containsExactly("P: R - J");
  }

  @Test
  void readsModelLayerColumns() {
    ImportResult result =
        writeMains(
                formatFeature("Id=P,IniStatus=CV", 0, 0, 100, 0),
                formatFeature("Id=TIE,IniStatus=CLOSED", 0, 0, 50, 50, 100, 0))
            .writeLayer("junctions", formatFeature("Id=J,BaseDem=2.5", 100, 0))
            .readFiles();
    assertThat(result.describePipes()).contains("P: W -> J");
    assertThat(result.getPipe("TIE").closed()).isTrue();
    assertThat(result.getAsset("J").demandLps()).isEqualTo(2.5);
    assertThat(result.report().counts()).doesNotContainKey(Kind.NO_CUSTOMERS);
  }

  @Test
  void readsSpanishColumnsAndTypes() {
    ImportResult result =
        TestDirectory.createIn(tempDirectory)
            .writeFile(
                "elementos.csv",
                """
            Código;Tipo;Longitud;Latitud;Estado;Fecha instalación
            W;Pozo;10;1;;
            B;Bomba;10.001;1;;
            V;Válvula;10.002;1;Cerrada;2020-03-25
            """)
            .writeFile(
                "tuberias.csv",
                "Código;Nudo inicial;Nudo final;Bidireccional\nP;W;B;no\nQ;B;V;no\n")
            .readFiles();
    assertThat(result.describeAssets()).containsExactly("B Pump", "V Valve closed", "W Well");
    assertThat(result.describePipes()).containsExactly("P: W -> B", "Q: B -> V");
    assertThat(result.getAssetRecord("V").details().get(AssetAttribute.INSTALL_DATE))
        .isEqualTo(LocalDate.of(2020, 3, 25));
  }

  @Test
  void warnsOfNetworkWithoutCustomers() {
    assertThat(writeMains(MAIN).readFiles().report().counts()).containsOnlyKeys(Kind.NO_CUSTOMERS);
  }

  /** D leaves T through V and runs 20 m from it. C is nearer to T, and only T is near F. */
  @Test
  void attachesCustomerToDistributionMain() {
    ImportResult result =
        writeMains(
                formatFeature("id=T,type=Transmission Main", 0, 0, 900, 0),
                formatFeature("id=D,street=Trunk Road", 10, 0, 10, 20, 100, 20))
            .writeLayer("valves", formatFeature("id=V", 10, 10))
            .writeLayer("customers", formatFeature("id=C", 50, 8), formatFeature("id=F", 800, 8))
            .readFiles();
    assertThat(findDry(result, "V")).contains("C").doesNotContain("F");
    assertThat(result.describeProblems())
        .contains("\"F\" is served from the transmission main \"T\"");
  }

  private TestDirectory writeOffsetFacilities() {
    return writeMains(formatFeature("id=M", 0, 0, 200, 0), formatFeature("id=N", 210, 0, 400, 0))
        .writeLayer("pumps", formatFeature("id=inMain", 100, 6), formatFeature("id=inGap", 204, 2))
        .writeLayer("tanks", formatFeature("id=near", 50, 12), formatFeature("id=far", 50, 300))
        .writeLayer("customers", formatFeature("id=C", 400, 0));
  }

  @Test
  void attachesOffsetFacilitiesAndReportsUnconnectedFirst() {
    ImportResult result = writeOffsetFacilities().readFiles();
    assertThat(result.report().network().pieces()).isEqualTo(2);
    assertThat(findDry(result, "inMain")).contains("C");
    assertThat(findDry(result, "inGap")).contains("C");
    assertThat(findDry(result, "near")).doesNotContain("C");
    assertThat(result.report().counts())
        .containsEntry(Kind.ATTACHED, 3)
        .containsEntry(Kind.NOT_CONNECTED, 1);
    assertThat(result.report().problems().getFirst().message())
        .startsWith("\"far\" is connected to no pipe");
  }

  @Test
  void mergesOffsetFacilitiesIdempotently() {
    TestDirectory directory = writeOffsetFacilities();
    var merge = directory.mergeFiles("{}", directory.readFiles().getRecords()).report().merge();
    assertThat(List.of(merge.added(), merge.updated(), merge.removed()))
        .allMatch(count -> count.assets() + count.pipes() == 0);
  }

  @Test
  void joinsByGeometryWhenMostEndNodesAreAbsent() {
    ImportResult result =
        writeMains(
                formatFeature("id=M,node_a=W,node_b=7", 0, 0, 100, 0),
                formatFeature("id=N,node_a=7,node_b=8", 100, 0, 200, 0))
            .readFiles();
    assertThat(result.describePipes()).containsExactly("M: W - node:M:1", "N: node:M:1 - node:N:1");
    assertThat(result.describeProblems()).contains("joined by their geometry");
  }

  @Test
  void suggestsSnapDistanceThatExcludesOutliers() {
    TestDirectory directory =
        writeMains(
            MAIN,
            formatFeature("id=N", 101.5, 0, 200, 0),
            formatFeature("id=O", 202.5, 0, 300, 0),
            formatFeature("id=X", 320, 0, 400, 0));
    assertThat(directory.readFiles().describeProblems())
        .contains("--snap 3 would close 2 of the 3 gaps");
    assertThat(directory.readFiles("{'snap': 3}").report().network().pieces()).isEqualTo(2);
  }
}

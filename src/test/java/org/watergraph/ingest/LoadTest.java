package org.watergraph.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.ingest.options.ImportOptions;
import org.watergraph.registry.RecordLists;
import org.watergraph.registry.Registry;

/** Imports into a real registry, which receives CSV rows before they are validated. */
class LoadTest {
  private static final String ASSETS = "id,type,lng,lat\nA,Junction,1,1\nW,Well,1,1.001\n";

  @TempDir Path tempDirectory;

  private static void loadFiles(TestDirectory directory, Registry registry) {
    PreparedImport.readAndLoad(
        List.of(directory.path()),
        ImportOptions.createDefaults(),
        step -> {},
        read -> {},
        registry::replaceRecords);
  }

  private TestDirectory writeNetwork(String pipes) {
    return TestDirectory.createIn(tempDirectory)
        .writeFile("assets.csv", ASSETS)
        .writeFile("pipes.csv", pipes);
  }

  @Test
  void commitsFinalRecordsOrRollsBack() {
    try (Registry registry = Registry.openEmbedded(tempDirectory)) {
      for (TestDirectory directory :
          List.of(
              writeNetwork("id,from,to\n1,W,A\n")
                  .writeFile("history.csv", "asset_id,date\nA,2020-01-02\n"),
              writeNetwork("id,from,to,cv\n1,A,W,0\n"),
              writeNetwork("id,wkt\n1,\"LINESTRING (1 1, 1 1.002)\"\n"),
              writeNetwork("id,from,to,type\n1,W,A,Pump\n0,W,A,Main\n"),
              writeNetwork("id,from,to\n1,W,A\n").writeFile("valves.csv", "link,node\n1,A\n"))) {
        loadFiles(directory, registry);
        assertThat(RecordLists.copyOf(registry.readRecords()))
            .usingRecursiveComparison()
            .ignoringCollectionOrder()
            .isEqualTo(directory.readFiles().getRecords());
      }
      RecordLists before = RecordLists.copyOf(registry.readRecords());
      assertThatThrownBy(() -> loadFiles(writeNetwork("id,from,to\n1,W,A\n2,A,B\n"), registry))
          .isInstanceOf(InvalidRequestException.class)
          .hasMessageContaining("pipes.csv:3");
      assertThat(RecordLists.copyOf(registry.readRecords())).isEqualTo(before);
    }
  }
}

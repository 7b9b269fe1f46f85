package org.watergraph.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.watergraph.ingest.report.ImportIssue.Kind;

class InputTablesTest {
  @TempDir private Path tempDirectory;

  private TestDirectory writeAssets() {
    return TestDirectory.createIn(tempDirectory).writeFile("assets.csv", "id,type,x,y\nW,Well,1,1");
  }

  @ParameterizedTest
  @CsvSource({
    "plan.dwg, 'it is not CSV, EPANET INP, GeoJSON, Shapefile or GeoPackage'",
    "valves.XLSX, save each sheet as CSV",
    "style.json, it has no GeoJSON features"
  })
  void skipsUnsupportedFileUnlessItIsNamed(String fileName, String expectedCause) {
    TestDirectory directory = writeAssets().writeFile(fileName, "{}");
    assertThat(directory.readFiles().describeProblems()).contains(fileName, expectedCause);
    assertThatThrownBy(() -> PreparedImport.readFiles(directory.path().resolve(fileName)))
        .hasMessageContainingAll(fileName, expectedCause);
  }

  @Test
  void ignoresSidecarUnlessItIsNamedAlone() {
    TestDirectory directory = writeAssets().writeFile("mains.dbf", "");
    assertThat(directory.readFiles().report().counts()).containsOnlyKeys(Kind.NO_CUSTOMERS);
    assertThatThrownBy(() -> PreparedImport.readFiles(directory.path().resolve("mains.dbf")))
        .hasMessageContaining("mains.dbf: by its extension");
  }
}

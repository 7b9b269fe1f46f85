package org.watergraph.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.watergraph.ingest.TestDirectory.readSample;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.watergraph.ingest.TestDirectory.ImportResult;

/** Uncommon output of GDAL 3.6, all in {@code oddities.zip}. */
class GdalTest {
  @TempDir Path tempDirectory;

  private ImportResult importSample() {
    return TestDirectory.createIn(tempDirectory)
        .writeFile("oddities.zip", readSample("oddities.zip"))
        .readFiles();
  }

  /**
   * Main A runs 100 m north and then round three quarters of a circle of 50 m, with heights. The
   * valve is on the circle, between the three points that give it. Main B is straight.
   */
  @Test
  void convertsCurvesToLines() {
    ImportResult result = importSample();
    assertThat(result.describePipes())
        .containsExactly("A:1: W - V", "A:2: V - node:A:2", "B: W - node:B:1");
    assertThat(result.getPipe("A:1").lengthM()).isCloseTo(100 + 25 * Math.PI, within(1.0));
    assertThat(result.getPipe("A:2").lengthM()).isCloseTo(50 * Math.PI, within(1.0));
  }

  @Test
  void reportsSkippedTableWithoutGeometry() {
    assertThat(importSample().describeProblems()).contains("the table inspections has no geometry");
  }

  /** Neither has a .cpg. The wells name Windows-1251 in their header, and the valves nothing. */
  @Test
  void decodesDbfWithoutCpg() {
    ImportResult result = importSample();
    assertThat(result.getAssetRecord("W").name()).isEqualTo("Река");
    assertThat(result.getRecords().assets().toString()).doesNotContain("\uFFFD");
    assertThat(result.describeProblems()).containsOnlyOnce("read as windows-1252");
  }
}

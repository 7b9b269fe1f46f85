package org.watergraph.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.watergraph.ingest.TestDirectory.formatFeature;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.jgrapht.alg.util.UnionFind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.LineSegment;
import org.watergraph.graph.ReferenceAlgorithms;
import org.watergraph.ingest.TestDirectory.ImportResult;
import org.watergraph.model.FlowDirectionSource;

/** Connection by geometry. Coordinates are in metres. */
class ConnectTest {
  private static final String MAIN = formatFeature("id=M", 0, 0, 100, 0);

  @TempDir Path tempDirectory;

  private TestDirectory writeMains(String... lines) {
    return TestDirectory.createIn(tempDirectory)
        .writeLayer("wells", formatFeature("id=W", 0, 0))
        .writeLayer("mains", lines);
  }

  /** W --20-- V1 --30-- V2 --30-- V3 --20--, drawn as one line that runs towards the well. */
  @Test
  void splitsOneLineAtEachValve() {
    ImportResult result =
        writeMains(formatFeature("id=M,length_m=200", 100, 0, 0, 0))
            .writeLayer(
                "valves",
                formatFeature("id=V1", 20, 0),
                formatFeature("id=V2", 50, 0.01),
                formatFeature("id=V3", 80, 0))
            .readFiles();
    assertThat(result.describePipes())
        .containsExactly("M:1: V3 - node:M:0", "M:2: V2 - V3", "M:3: V1 - V2", "M:4: W - V1");
    assertThat(result.getPipe("M:2").lengthM()).isCloseTo(60, within(0.01));
    assertThat(result.getRecords().provenance().direction())
        .isEqualTo(FlowDirectionSource.ESTIMATED);
    assertThat(
            new ReferenceAlgorithms(result.toTestNetwork())
                .isolateFailure(Set.of(), Set.of("M:2"), Set.of())
                .boundary())
        .containsExactlyInAnyOrder("V2", "V3");
  }

  @Test
  void connectsNearbyEndpointButNotCrossing() {
    ImportResult result =
        writeMains(
                MAIN, formatFeature("id=S", 30, 0.001, 30, 9), formatFeature("id=X", 60, -9, 60, 9))
            .readFiles();
    assertThat(result.describePipes())
        .containsExactly(
            "M:1: W - node:M:1",
            "M:2: node:M:1 - node:M:2",
            "S: node:M:1 - node:S:1",
            "X: node:X:0 - node:X:1");
    assertThat(result.report().network().pieces()).isEqualTo(2);
  }

  @Test
  void connectsLinesAtSharedVertex() {
    ImportResult result =
        writeMains(
                formatFeature("id=M", 0, 0, 50, 0, 50, 0, 100, 0),
                formatFeature("id=X", 50, -9, 50, 0, 50, 9))
            .readFiles();
    assertThat(result.describePipes())
        .containsExactly(
            "M:1: W - node:M:1",
            "M:2: node:M:1 - node:M:2",
            "X:1: node:M:1 - node:X:0",
            "X:2: node:M:1 - node:X:2");
  }

  @Test
  void reportsGapBeyondSnapTolerance() {
    TestDirectory directory = writeMains(MAIN, formatFeature("id=N", 100.8, 0, 200, 0));
    assertThat(directory.readFiles().describeProblems())
        .contains("an end of \"N\" is 0.80 m from \"M\" and not joined to it; see --snap");
    assertThat(directory.readFiles("{'snap': 1}").describePipes())
        .containsExactly("M: W - node:M:1", "N: node:M:1 - node:N:1");
  }

  /** A tee at 100, with a valve 5 cm up its branch, drawn both with and without a pipe to it. */
  @Test
  void assignsValveNearTeeToItsOwnBranch() {
    String continuation = formatFeature("id=N", 100, 0, 200, 0);
    for (TestDirectory directory :
        List.of(
            writeMains(MAIN, continuation, formatFeature("id=B", 100, 0, 100, 50)),
            writeMains(
                MAIN,
                continuation,
                formatFeature("id=A", 100, 0, 100, 0.05),
                formatFeature("id=B", 100, 0.05, 100, 50)),
            writeMains(
                formatFeature("id=M", 0, 0, 200, 0),
                formatFeature("id=A", 100, 0, 100, 0.05),
                formatFeature("id=B", 100, 0.05, 100, 50)))) {
      ImportResult result =
          directory
              .writeLayer("valves", formatFeature("id=V", 100, 0.05))
              .writeLayer(
                  "hydrants", formatFeature("id=up", 100, 50), formatFeature("id=on", 200, 0))
              .readFiles();
      assertThat(new ReferenceAlgorithms(result.toTestNetwork()).findDry(Set.of("V"), Set.of()))
          .as("%s", result.describePipes())
          .containsExactly("up");
    }
  }

  @Test
  void assignsValveAtTeeToTheBranch() {
    for (String main : List.of(MAIN, formatFeature("id=M", 0, 0, 50, 0, 100, 0))) {
      ImportResult result =
          writeMains(main, formatFeature("id=B", 50, 0, 50, 9))
              .writeLayer("valves", formatFeature("id=V", 50, 0))
              .readFiles();
      assertThat(result.describePipes())
          .containsExactly(
              "B: V - node:B:1",
              "M:1: W - node:M:1",
              "M:2: node:M:1 - node:M:2",
              "link:V: node:M:1 - V");
    }
  }

  @Test
  void attachesLateralAssetsWithoutBlockingMain() {
    ImportResult result =
        writeMains(MAIN)
            .writeLayer("valves", formatFeature("id=WO,type=Washout,status=closed", 30, 0))
            .writeLayer("customers", formatFeature("id=C", 60, 0))
            .readFiles();
    assertThat(result.describePipes())
        .contains("link:WO: node:M:1 - WO", "link:C: node:M:2 - C", "M:2: node:M:1 - node:M:2");
    assertThat(result.report().network().unfed()).isZero();
  }

  @Test
  void insertsValveAtJunctionInline() {
    ImportResult result =
        writeMains(MAIN, formatFeature("id=N", 100, 0, 200, 0))
            .writeLayer("junctions", formatFeature("id=J", 100, 0), formatFeature("id=E", 200, 0))
            .writeLayer("valves", formatFeature("id=V", 100, 0))
            .readFiles();
    assertThat(result.describePipes()).containsExactly("M: W - V", "N: V - E", "link:J: V - J");
  }

  @Test
  void attachesCustomerToNamedOrNearestPipe() {
    ImportResult result =
        writeMains(MAIN, formatFeature("id=N", 0, 0, 0, 100))
            .writeLayer(
                "connec",
                formatFeature("connec_id=near", 40, 9),
                formatFeature("connec_id=named,arc_id=N", 70, 9),
                formatFeature("connec_id=opposite", 40, -9))
            .readFiles();
    assertThat(result.describePipes())
        .contains(
            "link:near: node:M:1 - near",
            "link:opposite: node:M:1 - opposite",
            "link:named: node:N:1 - named");
  }

  /** The columns say W - A and B - C, although A and B coincide and the lines share a vertex. */
  @Test
  void prefersEndpointColumnsAndSplitsAtUnreferencedValves() {
    ImportResult result =
        writeMains(
                formatFeature("id=M,from=W,to=A", 100, 0, 50, 0, 0, 0),
                formatFeature("id=N,from=B,to=C", 100, 0, 50, 0, 50, 50))
            .writeLayer(
                "junctions",
                formatFeature("id=A", 100, 0),
                formatFeature("id=B", 100, 0),
                formatFeature("id=C", 50, 50))
            .writeLayer("valves", formatFeature("id=V", 20, 0))
            .readFiles();
    assertThat(result.describePipes()).containsExactly("M:1: W - V", "M:2: V - A", "N: B - C");
  }

  @Test
  void insertsValveAtReferencedNodeInline() {
    ImportResult result =
        writeMains(
                formatFeature("id=M,from=W,to=A", 0, 0, 100, 0),
                formatFeature("id=N,from=A,to=B", 100, 0, 200, 0))
            .writeLayer("junctions", formatFeature("id=A", 100, 0), formatFeature("id=B", 200, 0))
            .writeLayer("valves", formatFeature("id=V", 100, 0))
            .readFiles();
    assertThat(new ReferenceAlgorithms(result.toTestNetwork()).findDry(Set.of("V"), Set.of()))
        .contains("B");
  }

  @Test
  void splitsStoredMainAtMergedService() {
    ImportResult result =
        TestDirectory.createIn(tempDirectory)
            .writeLayer("services", formatFeature("id=S", 30, 0, 30, 9))
            .mergeFiles("{}", writeMains(MAIN).readFiles().getRecords());
    assertThat(result.describePipes())
        .containsExactly(
            "M: W - node:M:1~2", "M:2: node:M:1~2 - node:M:1", "S: node:M:1~2 - node:S:1");
  }

  @Test
  void connectsLinesAcrossAntimeridian() {
    String lines =
        "id,wkt\nA,\"LINESTRING (179.999 -16, -179.999 -16)\"\nB,\"LINESTRING (180 -16, 180 -16.001)\"\n";
    ImportResult result =
        TestDirectory.createIn(tempDirectory).writeFile("pipes.csv", lines).readFiles();
    assertThat(result.report().network().pieces()).isEqualTo(1);
    assertThat(result.getPipe("A:1").lengthM()).isCloseTo(106.9, within(0.1));
  }

  /** Lines at any angle, most of which start within 2 cm of another's end or side. */
  @Test
  void matchesPairwiseComponentsInAnyOrder() {
    for (int seed = 0; seed < 60; seed++) {
      Random random = new Random(seed);
      List<LineSegment> lines = new ArrayList<>();
      List<String> features = new ArrayList<>();
      while (lines.size() < 25) {
        Coordinate start =
            lines.isEmpty() || random.nextInt(4) == 0
                ? new Coordinate(random.nextDouble(9000), random.nextDouble(9000))
                : lines
                    .get(random.nextInt(lines.size()))
                    .pointAlong(Math.clamp(random.nextDouble(-0.3, 1.3), 0, 1));
        double x = start.x + random.nextDouble(0.02);
        double y = start.y + random.nextDouble(0.02);
        LineSegment line = new LineSegment(x, y, random.nextDouble(9000), random.nextDouble(9000));
        lines.add(line);
        features.add(formatFeature("id=L" + lines.size(), x, y, line.p1.x, line.p1.y));
      }
      UnionFind<LineSegment> components = new UnionFind<>(new HashSet<>(lines));
      for (LineSegment one : lines) {
        lines.stream()
            .filter(other -> other.distance(one.p0) < 0.1 || other.distance(one.p1) < 0.1)
            .forEach(other -> components.union(one, other));
      }
      ImportResult result =
          TestDirectory.createIn(tempDirectory)
              .writeLayer("mains", features.toArray(String[]::new))
              .readFiles();
      assertThat(result.report().network().pieces())
          .as("seed %d", seed)
          .isEqualTo(components.numberOfSets());
      Collections.shuffle(features, random);
      assertThat(
              TestDirectory.createIn(tempDirectory)
                  .writeLayer("mains", features.toArray(String[]::new))
                  .readFiles()
                  .describePipes())
          .as("seed %d", seed)
          .isEqualTo(result.describePipes());
    }
  }
}

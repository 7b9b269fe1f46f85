package org.watergraph.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OneWayCheckTest {
  private static final String ASSETS =
      "id,type,lng,lat\nR,Reservoir,1,1\nT,Tank,1,2\nA,Junction,2,1\nB,Junction,2,2\nC,Junction,3,1\n";

  @TempDir Path directory;

  private TestDirectory writeNetwork(String pipes) {
    return TestDirectory.createIn(directory)
        .writeFile("assets.csv", ASSETS)
        .writeFile("pipes.csv", pipes.replace(' ', '\n'));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          from,to R,A A,B A,C                          | false
          id,from,to 1,R,A 2,R,A 3,A,B                 | false
          from,to R,T T,A                              | false
          from,to R,A B,A                              | true
          from,to R,A R,B A,C B,C                      | true
          from,to R,A A,T                              | true
          from,to,status R,A,open R,B,open A,B,closed  | true
          from,to,two_way R,A, R,B, A,B,               | true
          """)
  void requiresPipesOptionWhereSupplyDependsOnIt(String pipes, boolean expectedAmbiguous) {
    TestDirectory network = writeNetwork(pipes);
    TestDirectory.ImportResult result = network.readFiles();
    assertThat(result.report().ok()).isEqualTo(!expectedAmbiguous);
    assertThat(result.describeProblems())
        .contains(expectedAmbiguous ? "--pipes two-way" : "read as one-way");
    for (String option : List.of("one-way", "two-way")) {
      assertThat(network.readFiles("{'pipes': '" + option + "'}").describeProblems())
          .doesNotContain("two_way");
    }
  }

  @Test
  void agreesWithFailingEachAssetAndPipeInTurn() {
    for (int seed = 0; seed < 150; seed++) {
      Random random = new Random(seed);
      List<String> pipes = new ArrayList<>();
      StringBuilder csv = new StringBuilder("id,from,to");
      for (int count = 1 + random.nextInt(7); pipes.size() < count; ) {
        int from = random.nextInt(4);
        String pipe =
            "RTABC".charAt(from) + "," + "RTABC".charAt(from + 1 + random.nextInt(4 - from));
        csv.append(' ').append(pipes.size()).append(',').append(pipe);
        pipes.add(pipe);
      }
      boolean expectedAmbiguous = false;
      for (char failed : "-RTABC0123456".toCharArray()) {
        for (String supplies : List.of("R", "RT")) {
          expectedAmbiguous |=
              !findSupplied(pipes, supplies, failed, false)
                  .equals(findSupplied(pipes, supplies, failed, true));
        }
      }
      assertThat(writeNetwork(csv.toString()).readFiles().report().ok())
          .as("seed %d: %s", seed, csv)
          .isEqualTo(!expectedAmbiguous);
    }
  }

  private static Set<Character> findSupplied(
      List<String> pipes, String supplies, char failed, boolean twoWay) {
    Set<Character> supplied = new HashSet<>();
    supplies.chars().filter(id -> id != failed).forEach(id -> supplied.add((char) id));
    for (int round = 0; round < 5; round++) {
      for (int index = 0; index < pipes.size(); index++) {
        char from = pipes.get(index).charAt(0);
        char to = pipes.get(index).charAt(2);
        boolean intact = failed != '0' + index && failed != from && failed != to;
        if (intact && (supplied.contains(from) || (twoWay && supplied.contains(to)))) {
          supplied.addAll(List.of(from, to));
        }
      }
    }
    return supplied;
  }
}

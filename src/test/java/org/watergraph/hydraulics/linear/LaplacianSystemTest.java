package org.watergraph.hydraulics.linear;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LaplacianSystemTest {
  /** The larger grids take the paths for supernodes and for nested dissection. */
  @ParameterizedTest
  @CsvSource({"1, 1", "2, 1", "10, 0.1", "10, 0.6", "30, 1", "80, 0.9", "80, 1"})
  void recoversKnownSolutionOnGrid(int side, double density) {
    var random = new Random(side);
    var from = new IntArrayList();
    var to = new IntArrayList();
    int vertexCount = side * side;
    for (int vertex = 0; vertex < vertexCount; vertex++) {
      // Includes a loop and a parallel edge.
      for (int neighbor : new int[] {vertex, vertex + 1, vertex + 1, vertex + side}) {
        if (neighbor < vertexCount && random.nextDouble() < density) {
          from.add(vertex);
          to.add(neighbor);
        }
      }
    }
    var pattern =
        new SymbolicFactorization(vertexCount, from.toIntArray(), to.toIntArray(), () -> {});
    var system = new LaplacianSystem(pattern);
    double[] expected = random.doubles(vertexCount).toArray();
    for (int rank = 0; rank < vertexCount; rank++) {
      system.setRow(rank, 0.01, 0.01 * expected[rank]);
    }
    for (int edge = 0; edge < from.size(); edge++) {
      int first = pattern.getRank(from.getInt(edge));
      int second = pattern.getRank(to.getInt(edge));
      double weight = Math.pow(10, random.nextDouble(-3, 3));
      system.addWeight(pattern.findEntry(first, second), weight);
      system.addToRightHandSide(first, weight * (expected[first] - expected[second]));
      system.addToRightHandSide(second, weight * (expected[second] - expected[first]));
    }

    system.solveInPlace();

    assertThat(IntStream.range(0, vertexCount).mapToDouble(system::getSolution).toArray())
        .containsExactly(expected, within(1e-8));
  }

  @Test
  void eliminatesTreeWithoutFill() {
    var random = new Random(1);
    int[] children = IntStream.range(1, 10_000).toArray();
    int[] parents = Arrays.stream(children).map(random::nextInt).toArray();

    assertThat(new SymbolicFactorization(10_000, children, parents, () -> {}).rows)
        .hasSameSizeAs(children);
  }
}

package org.watergraph.trace;

import static org.assertj.core.api.Assertions.assertThat;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ForestSchedulerTest {
  @Test
  void agreesWithExhaustiveSearch() {
    for (int seed = 0; seed < 500; seed++) {
      Random random = new Random(seed);
      int[] weights = random.ints(1 + random.nextInt(8), -4, 9).map(n -> Math.max(0, n)).toArray();
      IntList parents = new IntArrayList();
      for (int node = 0; node < weights.length; node++) {
        parents.add(random.nextInt(node + 1) - 1);
      }
      int completed = 0;
      int cost = 0;
      for (int node : ForestScheduler.scheduleNodes(parents, weights)) {
        assertThat(isReady(parents, node, completed)).as("seed %d", seed).isTrue();
        completed |= 1 << node;
        cost += Integer.bitCount(completed) * weights[node];
      }
      assertThat(cost).as("seed %d", seed).isEqualTo(findMinimumCost(parents, weights, 0));
    }
  }

  /** {@code completed} is a bit set of nodes. */
  private static int findMinimumCost(IntList parents, int[] weights, int completed) {
    int time = Integer.bitCount(completed) + 1;
    int minimum = time > weights.length ? 0 : Integer.MAX_VALUE;
    for (int node = 0; node < weights.length; node++) {
      if (isReady(parents, node, completed)) {
        int remainder = findMinimumCost(parents, weights, completed | (1 << node));
        minimum = Math.min(minimum, time * weights[node] + remainder);
      }
    }
    return minimum;
  }

  private static boolean isReady(IntList parents, int node, int completed) {
    int parent = parents.getInt(node);
    return (completed & (1 << node)) == 0
        && (parent == ForestScheduler.NO_NODE || (completed & (1 << parent)) != 0);
  }
}

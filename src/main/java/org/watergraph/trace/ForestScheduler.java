package org.watergraph.trace;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import org.watergraph.common.Deadline;

/**
 * Orders unit-time jobs, each after its parent, for the least total weighted completion time, in
 * O(n log n) (Horn, "Single-machine job sequencing with treelike precedence ordering and linear
 * delay penalties", 1972). The sequence with the highest mean weight is repeatedly appended to the
 * sequence that holds its parent.
 */
final class ForestScheduler {
  static final int NO_NODE = -1;

  /** A linked list of nodes. The natural order is descending mean weight, then ascending head. */
  private record Sequence(int head, int tail, int length, long weight)
      implements Comparable<Sequence> {
    @Override
    public int compareTo(Sequence other) {
      int byMeanWeight = Long.compare(other.weight * length, weight * other.length);
      return byMeanWeight != 0 ? byMeanWeight : Integer.compare(head, other.head);
    }
  }

  private ForestScheduler() {}

  /**
   * The nodes in their optimal order, without the subtrees whose weight is 0.
   *
   * @param parents each node's parent, or {@link #NO_NODE} for a root
   */
  static IntList scheduleNodes(IntList parents, int[] weights) {
    int virtualRoot = weights.length;
    int[] nextNodes = new int[virtualRoot + 1];
    Arrays.fill(nextNodes, NO_NODE);
    // A disjoint-set forest, in which the head of a sequence represents all its nodes.
    int[] representatives = IntStream.rangeClosed(0, virtualRoot).toArray();
    Sequence[] sequences = new Sequence[virtualRoot + 1];
    Arrays.setAll(
        sequences, node -> new Sequence(node, node, 1, node == virtualRoot ? 0 : weights[node]));
    PriorityQueue<Sequence> queue =
        new PriorityQueue<>(Arrays.stream(sequences).filter(entry -> entry.weight > 0).toList());
    for (int step = 0; !queue.isEmpty(); step++) {
      Deadline.checkPeriodically(step);
      Sequence best = queue.remove();
      if (best.length != sequences[best.head].length) {
        continue; // Superseded by a longer sequence with the same head.
      }
      int parent = parents.getInt(best.head);
      int head = parent == NO_NODE ? virtualRoot : findHead(representatives, parent);
      Sequence prefix = sequences[head];
      nextNodes[prefix.tail] = best.head;
      representatives[best.head] = head;
      sequences[head] =
          new Sequence(head, best.tail, prefix.length + best.length, prefix.weight + best.weight);
      if (head != virtualRoot) {
        queue.add(sequences[head]);
      }
    }
    IntList order = new IntArrayList();
    for (int node = nextNodes[virtualRoot]; node != NO_NODE; node = nextNodes[node]) {
      order.add(node);
    }
    return order;
  }

  private static int findHead(int[] representatives, int start) {
    int node = start;
    while (representatives[node] != node) {
      representatives[node] = representatives[representatives[node]];
      node = representatives[node];
    }
    return node;
  }
}

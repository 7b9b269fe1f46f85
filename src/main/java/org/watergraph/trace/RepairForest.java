package org.watergraph.trace;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.watergraph.common.Deadline;

/**
 * Which repair depends on which, and which customers each one restores.
 *
 * <p>It simulates all repairs once, breadth first, so each customer is assigned to a shortest chain
 * of repairs. Within a level, the repair that reaches most customers is simulated first and is
 * assigned those that it shares with others. Nodes are numbered in simulation order, parents first.
 */
final class RepairForest {
  private record Candidate(Element element, int parent) {}

  private record RankedCandidate(Candidate candidate, int customerCount, boolean preferred) {}

  private static final Comparator<RankedCandidate> BEST_FIRST =
      Comparator.comparingInt(RankedCandidate::customerCount)
          .thenComparing(RankedCandidate::preferred)
          .reversed();

  private final List<Element> elements = new ArrayList<>();
  private final IntList parents = new IntArrayList();
  private final IntList customers = new IntArrayList();
  private final IntList customerOffsets = IntArrayList.of(0);

  /**
   * Builds the forest by making every reachable repair in {@code simulation}.
   *
   * @param roots broken elements that the supply reaches already
   * @param isPreferred breaks a tie between repairs that reach equally many customers
   */
  RepairForest(
      RepairSimulator simulation,
      List<Element> roots,
      IntPredicate isCustomer,
      Predicate<Element> isPreferred) {
    Set<Element> queued = new HashSet<>(roots);
    List<Candidate> level =
        roots.stream().map(root -> new Candidate(root, ForestScheduler.NO_NODE)).toList();
    while (!level.isEmpty()) {
      List<Candidate> nextLevel = new ArrayList<>();
      for (Candidate candidate : rankLevel(level, simulation, isCustomer, isPreferred)) {
        int node = elements.size();
        Deadline.checkPeriodically(node);
        IntList supplied =
            simulation.repairElement(
                candidate.element,
                blocking -> {
                  if (queued.add(blocking)) {
                    nextLevel.add(new Candidate(blocking, node));
                  }
                });
        elements.add(candidate.element);
        parents.add(candidate.parent);
        customers.addAll(HandleLists.filterHandles(supplied, isCustomer));
        customerOffsets.add(customers.size());
      }
      level = nextLevel;
    }
  }

  List<Element> getElements() {
    return elements;
  }

  /** Each node's parent, or {@link ForestScheduler#NO_NODE} for a root. */
  IntList getParents() {
    return parents;
  }

  IntList getCustomers(int node) {
    return customers.subList(customerOffsets.getInt(node), customerOffsets.getInt(node + 1));
  }

  /** The number of customers assigned to each node. */
  int[] countCustomers() {
    return IntStream.range(0, elements.size()).map(node -> getCustomers(node).size()).toArray();
  }

  /** Reads only assets that this level is about to supply, so all levels together are linear. */
  private static List<Candidate> rankLevel(
      List<Candidate> level,
      RepairSimulator simulation,
      IntPredicate isCustomer,
      Predicate<Element> isPreferred) {
    if (level.size() == 1) {
      return level;
    }
    int[] counts =
        simulation.countRestorable(level.stream().map(Candidate::element).toList(), isCustomer);
    return IntStream.range(0, counts.length)
        .mapToObj(
            i ->
                new RankedCandidate(
                    level.get(i), counts[i], isPreferred.test(level.get(i).element)))
        .sorted(BEST_FIRST)
        .map(RankedCandidate::candidate)
        .toList();
  }
}

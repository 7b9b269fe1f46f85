package org.watergraph.hydraulics;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.watergraph.hydraulics.model.Demand;
import org.watergraph.hydraulics.model.Node;

/** The demand categories of a component's junctions. Immutable. */
final class DemandTable {
  private final ModelIndex index;

  /** The model's indexes of the patterns in use. */
  private final int[] patterns;

  private final int[] categoryNodes;

  /** Indexes into {@link #patterns}. */
  private final int[] categoryPatterns;

  private final double[] categoryBaseLps;

  DemandTable(ModelIndex index, Node[] nodes) {
    this.index = index;
    Map<Integer, Integer> usedPatterns = new LinkedHashMap<>();
    var nodeList = new IntArrayList();
    var patternList = new IntArrayList();
    var baseList = new DoubleArrayList();
    for (int node = 0; node < nodes.length; node++) {
      if (nodes[node] instanceof Node.Junction junction) {
        for (Demand demand : junction.demands()) {
          if (demand.baseLps() != 0) {
            nodeList.add(node);
            patternList.add(
                usedPatterns
                    .computeIfAbsent(
                        index.findPattern(demand.patternId()), key -> usedPatterns.size())
                    .intValue());
            baseList.add(demand.baseLps() * index.model.options().demandMultiplier());
          }
        }
      }
    }
    patterns = usedPatterns.keySet().stream().mapToInt(Integer::intValue).toArray();
    categoryNodes = nodeList.toIntArray();
    categoryPatterns = patternList.toIntArray();
    categoryBaseLps = baseList.toDoubleArray();
  }

  /** Sets each node's total demand in a pattern period. */
  void computeDemands(long period, double[] requestedLps) {
    double[] multipliers = new double[patterns.length];
    for (int pattern = 0; pattern < patterns.length; pattern++) {
      multipliers[pattern] = index.getMultiplier(patterns[pattern], period);
    }
    Arrays.fill(requestedLps, 0);
    for (int category = 0; category < categoryNodes.length; category++) {
      requestedLps[categoryNodes[category]] +=
          categoryBaseLps[category] * multipliers[categoryPatterns[category]];
    }
  }

  /** The nodes whose demand can be negative, in ascending order. */
  int[] findInflowNodes() {
    boolean[] hasNegativeMultiplier = new boolean[patterns.length];
    for (int i = 0; i < patterns.length; i++) {
      hasNegativeMultiplier[i] =
          patterns[i] != ModelIndex.ABSENT && index.hasNegativeMultiplier(patterns[i]);
    }
    return IntStream.range(0, categoryNodes.length)
        .filter(
            category ->
                categoryBaseLps[category] < 0 || hasNegativeMultiplier[categoryPatterns[category]])
        .map(category -> categoryNodes[category])
        .distinct()
        .toArray();
  }
}

package org.watergraph.analysis;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.watergraph.graph.GraphSnapshot;
import org.watergraph.graph.TestNetwork;
import org.watergraph.model.Asset;
import org.watergraph.model.Pipe;
import org.watergraph.trace.AssetTotals;
import org.watergraph.trace.Failure;
import org.watergraph.trace.HandleLists;
import org.watergraph.trace.IsolationPlan;

/** Random networks, and the isolation of one pipe as the reference for every ranking. */
final class PlanningNetworks {
  private PlanningNetworks() {}

  /** Each network has its own density of valves, loops, supplies and one-way pipes. */
  static TestNetwork createRandom(Random random, int size) {
    double valveFraction = random.nextDouble(0.7);
    double oneWayFraction = random.nextInt(4) / 3.0 * random.nextDouble(0.5, 1);
    double supplyFraction = random.nextDouble(4.0 / size);
    boolean valvesHaveDemand = random.nextBoolean();
    TestNetwork network = new TestNetwork();
    for (int i = 0; i < size; i++) {
      String type = random.nextDouble() < valveFraction ? "Valve" : "Junction";
      if (i == 0 || random.nextDouble() < supplyFraction) {
        type = i > 0 && random.nextBoolean() ? "Tank" : "Reservoir";
      }
      boolean weighted = valvesHaveDemand || !type.equals("Valve");
      network.add(
          Asset.builder("a" + i, type, -66 + random.nextDouble(0.1), 18 + random.nextDouble(0.1))
              .demandLps(weighted && random.nextBoolean() ? 1.0 : null)
              .properties(random.nextBoolean() ? null : random.nextInt(5))
              .criticality(weighted && random.nextInt(6) == 0 ? 5 : null)
              .closed(random.nextInt(30) == 0)
              .build());
    }
    int span = 1 + random.nextInt(6);
    int pipeCount = size - 1 + random.nextInt(size);
    for (int i = 1; i <= pipeCount; i++) {
      int to = i < size ? i : random.nextInt(size);
      int offset = i < size ? -1 - random.nextInt(span) : random.nextInt(-2 * span, 2 * span);
      network.add(
          Pipe.builder("p" + i, "a" + Math.clamp(to + offset, 0, size - 1), "a" + to)
              .twoWay(random.nextDouble() >= oneWayFraction)
              .closed(random.nextInt(30) == 0)
              .lengthM((double) random.nextInt(10))
              .build());
    }
    return network;
  }

  static int[] listOpenPipes(GraphSnapshot graph) {
    return IntStream.range(0, graph.getPipeHandleLimit())
        .filter(pipe -> graph.hasPipe(pipe) && graph.canCarryWater(pipe))
        .toArray();
  }

  static IsolationPlan isolatePipe(GraphSnapshot graph, int pipe, int... stuckValves) {
    return IsolationPlan.computePlan(
        graph, new Failure(IntList.of(), IntList.of(pipe)), IntList.of(stuckValves), List.of());
  }

  static AssetTotals sumOut(GraphSnapshot graph, IsolationPlan plan) {
    return new AssetTotals(
        graph, HandleLists.concatHandles(plan.isolation().segment(), plan.outage().dry()));
  }

  static int countCustomersOut(GraphSnapshot graph, int pipe, int... stuckValves) {
    return sumOut(graph, isolatePipe(graph, pipe, stuckValves)).getCustomerCount();
  }
}

package org.watergraph.analysis;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntImmutableList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import org.watergraph.graph.GraphSnapshot;
import org.watergraph.graph.Topology;
import org.watergraph.model.AssetRole;

/**
 * Every open valve, in descending order of the customers that it adds to an isolation when it is
 * stuck. All segments at a stuck valve are shut down together. Immutable.
 *
 * @param pipes by rank, a pipe of the adjacent segment whose isolation grows most, or {@link
 *     Topology#NONE} if the valve has no open pipe
 */
public record ValveRanking(IntList valves, IntList addedCustomers, IntList pipes) {

  /** Ranks the valves of {@code graph}, for which {@code segments} must be valid. */
  public static ValveRanking rankValves(GraphSnapshot graph, SegmentRanking segments) {
    SupplyArea wet = SupplyArea.findWet(graph);
    StuckValves stuck = new StuckValves(graph, segments, wet);
    ShutdownSolver.solveAll(
        FlowGraphBuilder.buildGraph(
            graph, segments.getPartition(), wet, List.of(asset -> graph.isCustomer(asset) ? 1 : 0)),
        segments.getPartition(),
        stuck);
    int[] order = SegmentRanking.sortDescending(stuck.getCount(), i -> stuck.addedCustomers[i]);
    return new ValveRanking(
        permuteValues(stuck.valves, order),
        permuteValues(stuck.addedCustomers, order),
        permuteValues(stuck.pipes, order));
  }

  private static IntList permuteValues(int[] values, int[] order) {
    return new IntImmutableList(Arrays.stream(order).map(i -> values[i]).toArray());
  }

  /** One shutdown for each open valve. */
  private static final class StuckValves implements ShutdownSolver.Shutdowns {
    final int[] valves;
    final int[] addedCustomers;
    final int[] pipes;
    private final GraphSnapshot graph;
    private final SegmentRanking segments;
    private final SegmentPartition partition;

    // By segment: its customers that have no water anyway, and its boundary's that have water.
    private final int[] unsuppliedCounts;
    private final IntGroups boundaryCustomers;

    // The last shutdown, plus 1, that counted each segment and each boundary customer.
    private final int[] segmentEpochs;
    private final int[] assetEpochs;

    StuckValves(GraphSnapshot graph, SegmentRanking segments, SupplyArea wet) {
      this.graph = graph;
      this.segments = segments;
      partition = segments.getPartition();
      unsuppliedCounts = new int[partition.getSegmentCount()];
      segmentEpochs = new int[partition.getSegmentCount()];
      assetEpochs = new int[graph.getAssetHandleLimit()];
      IntArrayList openValves = new IntArrayList();
      IntGroups.Builder customers = new IntGroups.Builder(16);
      for (int handle = 0; handle < graph.getAssetHandleLimit(); handle++) {
        int asset = handle;
        if (partition.getAssetSegment(asset) != Topology.NONE) {
          unsuppliedCounts[partition.getAssetSegment(asset)] +=
              !wet.containsAsset(asset) && graph.isCustomer(asset) ? 1 : 0;
        } else if (graph.hasAsset(asset)
            && graph.getRole(asset) == AssetRole.VALVE
            && !graph.isClosed(asset)) {
          openValves.add(asset);
          if (wet.containsAsset(asset) && graph.isCustomer(asset)) {
            partition.forEachAdjacentSegment(asset, segment -> customers.addEntry(segment, asset));
          }
        }
      }
      boundaryCustomers = customers.buildGroups(partition.getSegmentCount());
      valves = openValves.toIntArray();
      addedCustomers = new int[valves.length];
      pipes = new int[valves.length];
    }

    @Override
    public int getCount() {
      return valves.length;
    }

    @Override
    public void forEachSegment(int shutdown, IntConsumer consumer) {
      partition.forEachAdjacentSegment(valves[shutdown], consumer);
    }

    @Override
    public void acceptLoss(int shutdown, ShutdownSolver.Loss loss) {
      int valve = valves[shutdown];
      int outCount = (int) loss.getWeight(0) + (graph.isCustomer(valve) ? 1 : 0);
      int minOutCount = Integer.MAX_VALUE;
      pipes[shutdown] = Topology.NONE;
      IntGroups ends = partition.getValveEnds();
      for (int i = ends.getStart(valve); i < ends.getEnd(valve); i++) {
        int pipe = ends.getValue(i) / 2;
        int segment = partition.getPipeSegment(pipe);
        outCount += countMembers(segment, shutdown + 1);
        if (segments.getCustomerCount(segment) < minOutCount) {
          minOutCount = segments.getCustomerCount(segment);
          pipes[shutdown] = pipe;
        }
      }
      addedCustomers[shutdown] = pipes[shutdown] == Topology.NONE ? 0 : outCount - minOutCount;
    }

    /** Returns the correction to the lost weight for {@code segment}, once per {@code epoch}. */
    private int countMembers(int segment, int epoch) {
      if (segmentEpochs[segment] == epoch) {
        return 0;
      }
      segmentEpochs[segment] = epoch;
      int correction = unsuppliedCounts[segment];
      for (int i = boundaryCustomers.getStart(segment);
          i < boundaryCustomers.getEnd(segment);
          i++) {
        correction -= assetEpochs[boundaryCustomers.getValue(i)] == epoch ? 0 : 1;
        assetEpochs[boundaryCustomers.getValue(i)] = epoch;
      }
      return correction;
    }
  }
}

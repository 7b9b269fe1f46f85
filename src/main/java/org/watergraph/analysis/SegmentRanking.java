package org.watergraph.analysis;

import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntImmutableList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import java.util.function.ObjIntConsumer;
import org.watergraph.graph.GraphSnapshot;
import org.watergraph.graph.Topology;

/** Every segment, with the figures that an isolation of any of its pipes gives. Immutable. */
public final class SegmentRanking {
  // The weight columns of the graph of wet assets.
  private static final int CUSTOMERS = 0;
  private static final int CRITICAL = 1;
  private static final int PROPERTIES = 2;
  private static final int FED_CUSTOMERS = 3;

  private final SegmentPartition partition;

  /** What is out of water, by column and then by segment. */
  private final long[][] outWeights;

  private final int[] onStorageCounts;
  private final int[] closeCounts;
  private final double[] lengthsM;
  private final IntList order;
  private final boolean hasCustomers;

  private SegmentRanking(GraphSnapshot graph) {
    partition = new SegmentPartition(graph);
    outWeights = new long[FED_CUSTOMERS + 1][getSegmentCount()];
    onStorageCounts = new int[getSegmentCount()];
    closeCounts = new int[getSegmentCount()];
    lengthsM = new double[getSegmentCount()];
    countLosses(graph);
    countValvesToClose(graph);
    for (int pipe = 0; pipe < graph.getPipeHandleLimit(); pipe++) {
      if (partition.getPipeSegment(pipe) != Topology.NONE) {
        lengthsM[partition.getPipeSegment(pipe)] += graph.getLengthM(pipe);
      }
    }
    order = new IntImmutableList(sortDescending(getSegmentCount(), this::getCustomerCount));
    hasCustomers = hasAnyCustomer(graph);
  }

  public static SegmentRanking rankSegments(GraphSnapshot graph) {
    return new SegmentRanking(graph);
  }

  public int getSegmentCount() {
    return partition.getSegmentCount();
  }

  /** Returns the segments in descending order of customers out. */
  public IntList getOrder() {
    return order;
  }

  /** Returns the segment of {@code pipe}, or {@link Topology#NONE} if it carries no water. */
  public int getPipeSegment(int pipe) {
    return partition.getPipeSegment(pipe);
  }

  /** Returns one pipe of {@code segment}. */
  public int getPipe(int segment) {
    return partition.getFirstPipe(segment);
  }

  public int getCustomerCount(int segment) {
    return (int) outWeights[CUSTOMERS][segment];
  }

  public int getCriticalCount(int segment) {
    return (int) outWeights[CRITICAL][segment];
  }

  public long getPropertyCount(int segment) {
    return outWeights[PROPERTIES][segment];
  }

  public int getOnStorageCount(int segment) {
    return onStorageCounts[segment];
  }

  public int getCloseCount(int segment) {
    return closeCounts[segment];
  }

  public double getLengthM(int segment) {
    return lengthsM[segment];
  }

  /** Returns whether any valve has an open pipe. */
  public boolean hasValves() {
    return partition.getValveCount() > 0;
  }

  public boolean hasCustomers() {
    return hasCustomers;
  }

  SegmentPartition getPartition() {
    return partition;
  }

  /** Returns the numbers below {@code count} in descending order of {@code key}; it is stable. */
  static int[] sortDescending(int count, IntUnaryOperator key) {
    int[] numbers = new int[count];
    int[] negatedKeys = new int[count];
    Arrays.setAll(numbers, number -> number);
    Arrays.setAll(negatedKeys, number -> -key.applyAsInt(number));
    IntArrays.radixSort(negatedKeys, numbers);
    return numbers;
  }

  private static boolean hasAnyCustomer(GraphSnapshot graph) {
    for (int asset = 0; asset < graph.getAssetHandleLimit(); asset++) {
      if (graph.hasAsset(asset) && graph.isCustomer(asset)) {
        return true;
      }
    }
    return false;
  }

  private void countLosses(GraphSnapshot graph) {
    SupplyArea wet = SupplyArea.findWet(graph);
    boolean hasTanks = SupplyArea.listSources(graph).size() < wet.roots().size();
    SupplyArea fed = hasTanks ? SupplyArea.findFed(graph) : wet;
    IntUnaryOperator customer = asset -> graph.isCustomer(asset) ? 1 : 0;
    List<IntUnaryOperator> weights =
        List.of(
            customer,
            asset -> graph.isCritical(asset) ? 1 : 0,
            asset -> graph.isCustomer(asset) ? graph.getProperties(asset) : 0,
            asset -> hasTanks && fed.containsAsset(asset) ? customer.applyAsInt(asset) : 0);
    solveSegments(
        FlowGraphBuilder.buildGraph(graph, partition, wet, weights),
        (loss, segment) -> {
          for (int column = 0; column < outWeights.length; column++) {
            outWeights[column][segment] = loss.getWeight(column);
          }
        });
    if (hasTanks) {
      // On storage are the customers that lose every source, less those that lose all water.
      solveSegments(
          FlowGraphBuilder.buildGraph(graph, partition, fed, List.of(customer)),
          (loss, segment) ->
              onStorageCounts[segment] =
                  (int) (loss.getWeight(0) - outWeights[FED_CUSTOMERS][segment]));
    }
    for (int column = 0; column < FED_CUSTOMERS; column++) {
      adjustForMembers(graph, wet, weights.get(column), outWeights[column]);
    }
  }

  /** An isolation counts the segment's assets even if they had no water, and not its boundary. */
  private void adjustForMembers(
      GraphSnapshot graph, SupplyArea wet, IntUnaryOperator assetWeight, long[] totals) {
    for (int asset = 0; asset < graph.getAssetHandleLimit(); asset++) {
      if (partition.getAssetSegment(asset) != Topology.NONE && !wet.containsAsset(asset)) {
        totals[partition.getAssetSegment(asset)] += assetWeight.applyAsInt(asset);
      }
    }
    IntGroups boundaries = partition.getBoundaries();
    for (int segment = 0; segment < totals.length; segment++) {
      for (int i = boundaries.getStart(segment); i < boundaries.getEnd(segment); i++) {
        int valve = boundaries.getValue(i);
        totals[segment] -= wet.containsAsset(valve) ? assetWeight.applyAsInt(valve) : 0;
      }
    }
  }

  private void countValvesToClose(GraphSnapshot graph) {
    IntGroups boundaries = partition.getBoundaries();
    IntGroups ends = partition.getValveEnds();
    ShutdownSolver.solveAll(
        FlowGraphBuilder.buildGraph(graph, partition, SupplyArea.findConnected(graph), List.of()),
        partition,
        new SegmentShutdowns() {
          @Override
          public void forEachProbe(int segment, IntConsumer consumer) {
            boundaries.forEachValue(
                segment, valve -> partition.forEachAdjacentSegment(valve, consumer));
          }

          @Override
          public void acceptLoss(int segment, ShutdownSolver.Loss loss) {
            for (int i = boundaries.getStart(segment); i < boundaries.getEnd(segment); i++) {
              int valve = boundaries.getValue(i);
              boolean supplied = false;
              for (int j = ends.getStart(valve); !supplied && j < ends.getEnd(valve); j++) {
                supplied = loss.isReachable(partition.getPipeSegment(ends.getValue(j) / 2));
              }
              closeCounts[segment] += supplied ? 1 : 0;
            }
          }
        });
  }

  private void solveSegments(FlowGraph flowGraph, ObjIntConsumer<ShutdownSolver.Loss> consumer) {
    ShutdownSolver.solveAll(
        flowGraph,
        partition,
        new SegmentShutdowns() {
          @Override
          public void acceptLoss(int segment, ShutdownSolver.Loss loss) {
            consumer.accept(loss, segment);
          }
        });
  }

  /** One shutdown for each segment. */
  private abstract class SegmentShutdowns implements ShutdownSolver.Shutdowns {
    @Override
    public int getCount() {
      return getSegmentCount();
    }

    @Override
    public void forEachSegment(int shutdown, IntConsumer consumer) {
      consumer.accept(shutdown);
    }
  }
}

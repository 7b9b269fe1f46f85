package org.watergraph.simulation.network;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.watergraph.model.Asset;
import org.watergraph.model.AssetRole;
import org.watergraph.model.Pipe;

/** The assets and pipes of one registry version, numbered from 0. Immutable. */
public final class NetworkIndex {
  public static final int ABSENT = -1;

  private final List<Asset> assets;
  private final List<Pipe> pipes;
  private final Object2IntMap<String> assetIndexes = new Object2IntOpenHashMap<>();
  private final Object2IntMap<String> pipeIndexes = new Object2IntOpenHashMap<>();
  private final int[] fromAssets;
  private final int[] toAssets;
  private final int[] incidenceStarts;
  private final int[] incidentPipes;

  /** Decides whether a traversal may enter {@code pipe} from {@code asset}. */
  public interface PipeFilter {
    boolean canTraverse(int asset, int pipe);
  }

  /** Both assets of each pipe must be in {@code assets}. */
  NetworkIndex(List<Asset> assets, List<Pipe> pipes) {
    this.assets = assets;
    this.pipes = pipes;
    assets.forEach(asset -> assetIndexes.put(asset.id(), assetIndexes.size()));
    pipes.forEach(pipe -> pipeIndexes.put(pipe.id(), pipeIndexes.size()));
    fromAssets = pipes.stream().mapToInt(pipe -> findAsset(pipe.from())).toArray();
    toAssets = pipes.stream().mapToInt(pipe -> findAsset(pipe.to())).toArray();
    incidenceStarts = new int[assets.size() + 1];
    for (int pipe = 0; pipe < pipes.size(); pipe++) {
      incidenceStarts[fromAssets[pipe]]++;
      incidenceStarts[toAssets[pipe]]++;
    }
    Arrays.parallelPrefix(incidenceStarts, Integer::sum);
    incidentPipes = new int[2 * pipes.size()];
    for (int pipe = pipes.size() - 1; pipe >= 0; pipe--) {
      incidentPipes[--incidenceStarts[fromAssets[pipe]]] = pipe;
      incidentPipes[--incidenceStarts[toAssets[pipe]]] = pipe;
    }
  }

  public int getAssetCount() {
    return assets.size();
  }

  public int getPipeCount() {
    return pipes.size();
  }

  public Asset getAsset(int asset) {
    return assets.get(asset);
  }

  public Pipe getPipe(int pipe) {
    return pipes.get(pipe);
  }

  /** Returns the index of the asset, or {@link #ABSENT}. */
  public int findAsset(String id) {
    return assetIndexes.getOrDefault(id, ABSENT);
  }

  /** Returns the index of the pipe, or {@link #ABSENT}. */
  public int findPipe(String id) {
    return pipeIndexes.getOrDefault(id, ABSENT);
  }

  public int getFromAsset(int pipe) {
    return fromAssets[pipe];
  }

  public int getToAsset(int pipe) {
    return toAssets[pipe];
  }

  /** Returns the end of {@code pipe} that is not {@code asset}. */
  public int getNeighbour(int asset, int pipe) {
    return fromAssets[pipe] == asset ? toAssets[pipe] : fromAssets[pipe];
  }

  public int getDegree(int asset) {
    return incidenceStarts[asset + 1] - incidenceStarts[asset];
  }

  public int[] getIncidentPipes(int asset) {
    return Arrays.copyOfRange(incidentPipes, incidenceStarts[asset], incidenceStarts[asset + 1]);
  }

  /** Returns the base demand, which is 0 if the asset has none. */
  public double getDemandLps(int asset) {
    Double demandLps = assets.get(asset).demandLps();
    return demandLps == null ? 0 : demandLps;
  }

  public boolean isCustomer(int asset) {
    return getAsset(asset).getRole() == AssetRole.CUSTOMER || getDemandLps(asset) > 0;
  }

  public IntList selectAssets(IntPredicate filter) {
    return IntArrayList.toList(IntStream.range(0, assets.size()).filter(filter));
  }

  /**
   * Returns the assets that a breadth-first search from {@code starts} reaches.
   *
   * @param markVisited marks an asset, and returns false if it was already marked
   */
  public IntList traverseFrom(IntList starts, PipeFilter filter, IntPredicate markVisited) {
    IntList queue = IntArrayList.toList(starts.intStream().filter(markVisited));
    for (int head = 0; head < queue.size(); head++) {
      int asset = queue.getInt(head);
      for (int i = incidenceStarts[asset]; i < incidenceStarts[asset + 1]; i++) {
        int neighbour = getNeighbour(asset, incidentPipes[i]);
        if (filter.canTraverse(asset, incidentPipes[i]) && markVisited.test(neighbour)) {
          queue.add(neighbour);
        }
      }
    }
    return queue;
  }
}

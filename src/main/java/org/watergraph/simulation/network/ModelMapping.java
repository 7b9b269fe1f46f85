package org.watergraph.simulation.network;

import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.watergraph.hydraulics.model.Control;
import org.watergraph.hydraulics.model.HydraulicModel;
import org.watergraph.hydraulics.model.Link;
import org.watergraph.hydraulics.model.LinkAction;
import org.watergraph.hydraulics.model.LinkStatus;
import org.watergraph.hydraulics.model.Node;

/** A hydraulic model, and how its nodes and links correspond to assets and pipes. Immutable. */
public final class ModelMapping {
  private final NetworkIndex network;
  private final HydraulicModel model;
  private final Indexes indexes;
  private final Set<String> operatedLinkIds;
  private final IntList closedAssets;
  private final IntList closedPipes;
  private final Set<String> closedLinkIds;

  /** The tables that {@link ModelAssembler} fills in. */
  static final class Indexes {
    final int[] nodeOfAsset;
    final IntList assetOfNode = new IntArrayList();
    final int[] linkOfPipe;
    final BitSet reversedPipes = new BitSet();
    final Int2IntMap deviceLinks = new Int2IntOpenHashMap();

    Indexes(NetworkIndex network) {
      nodeOfAsset = new int[network.getAssetCount()];
      linkOfPipe = new int[network.getPipeCount()];
      Arrays.fill(linkOfPipe, NetworkIndex.ABSENT);
    }
  }

  ModelMapping(NetworkIndex network, HydraulicModel model, Indexes indexes) {
    this.network = network;
    this.model = model;
    this.indexes = indexes;
    operatedLinkIds =
        Stream.concat(
                model.controls().stream().map(Control::action),
                model.rules().stream()
                    .flatMap(
                        rule ->
                            Stream.concat(
                                rule.thenActions().stream(), rule.elseActions().stream())))
            .map(LinkAction::linkId)
            .collect(Collectors.toSet());
    IntPredicate assetClosed = asset -> network.getAsset(asset).closed();
    IntPredicate pipeClosed = pipe -> network.getPipe(pipe).closed();
    closedAssets = network.selectAssets(assetClosed);
    closedPipes =
        IntArrayList.toList(IntStream.range(0, network.getPipeCount()).filter(pipeClosed));
    closedLinkIds = Set.copyOf(findClosedLinkIds(Set.of(), Set.of(), assetClosed, pipeClosed));
  }

  public NetworkIndex getNetwork() {
    return network;
  }

  /** Returns the model, in which the registry's closures are not applied. */
  public HydraulicModel getModel() {
    return model;
  }

  /** Returns the node that has an asset's pressure, which for a device is its outlet. */
  public int getNode(int asset) {
    return indexes.nodeOfAsset[asset];
  }

  /** Returns the asset that a node belongs to. A device may have two nodes. */
  public int getAsset(int node) {
    return indexes.assetOfNode.getInt(node);
  }

  public boolean hasOwnNode(int asset) {
    return getAsset(getNode(asset)) == asset;
  }

  /** Returns the link that carries a pipe's flow. */
  public int getLink(int pipe) {
    return indexes.linkOfPipe[pipe];
  }

  /** Returns -1 if the pipe's direction is opposite to its link's, and otherwise 1. */
  public int getFlowSign(int pipe) {
    return indexes.reversedPipes.get(pipe) ? -1 : 1;
  }

  /** Returns the links that the registry's statuses close. */
  public Set<String> getClosedLinkIds() {
    return closedLinkIds;
  }

  /**
   * Returns the links that are closed when the statuses are those of the two predicates, which may
   * differ from the registry's only for the given ids. It ignores an unknown id.
   */
  public Set<String> findClosedLinkIds(
      Set<String> changedAssetIds,
      Set<String> changedPipeIds,
      IntPredicate assetClosed,
      IntPredicate pipeClosed) {
    IntStream assets =
        IntStream.concat(
            closedAssets.intStream(), changedAssetIds.stream().mapToInt(network::findAsset));
    IntStream pipes =
        IntStream.concat(
            closedPipes.intStream(), changedPipeIds.stream().mapToInt(network::findPipe));
    return IntStream.concat(
            assets
                .filter(asset -> asset != NetworkIndex.ABSENT && assetClosed.test(asset))
                .flatMap(this::streamBlockedLinks),
            pipes
                .filter(pipe -> pipe != NetworkIndex.ABSENT && pipeClosed.test(pipe))
                .map(this::getLink))
        .mapToObj(link -> model.links().get(link).id())
        .collect(Collectors.toCollection(HashSet::new));
  }

  /**
   * Returns the links to close for a closed asset. For a valve in series, a plain pipe is enough:
   * reopening the valve must not also start the pump or override the control beside it.
   */
  private IntStream streamBlockedLinks(int asset) {
    int[] links = Arrays.stream(network.getIncidentPipes(asset)).map(this::getLink).toArray();
    if (indexes.deviceLinks.containsKey(asset)) {
      return IntStream.concat(Arrays.stream(links), IntStream.of(indexes.deviceLinks.get(asset)));
    }
    boolean inSeries =
        links.length == 2
            && model.nodes().get(getNode(asset)) instanceof Node.Junction junction
            && junction.demands().isEmpty()
            && junction.emitterCoefficient() == 0;
    int[] plainPipes = Arrays.stream(links).filter(this::isPlainPipe).toArray();
    return Arrays.stream(inSeries && plainPipes.length > 0 ? plainPipes : links);
  }

  private boolean isPlainPipe(int link) {
    return model.links().get(link) instanceof Link.Pipe pipe
        && pipe.status() == LinkStatus.OPEN
        && !operatedLinkIds.contains(pipe.id());
  }
}

package org.watergraph.simulation.network;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.watergraph.common.Deadline;
import org.watergraph.hydraulics.model.HydraulicModel;
import org.watergraph.hydraulics.model.Link;
import org.watergraph.hydraulics.model.Node;
import org.watergraph.hydraulics.storage.HydraulicData;
import org.watergraph.hydraulics.storage.LinkParameters;

/**
 * Makes a node of each asset and a link of each pipe. A pump or valve with parameters, a device,
 * becomes a link between an inlet and an outlet node. It absorbs a side's only pipe if that has no
 * length, so the three records of an imported pump are again one link.
 */
final class ModelAssembler {
  private static final int ABSENT = NetworkIndex.ABSENT;

  private final NetworkData data;
  private final NetworkIndex network;
  private final NodeFactory nodeFactory;
  private final LinkFactory linkFactory;
  private final List<Node> nodes = new ArrayList<>();
  private final List<Link> links = new ArrayList<>();
  private final ModelMapping.Indexes indexes;
  private final Map<Integer, String> inletNodeIds = new HashMap<>();
  private final Map<String, String> deviceLinkIds = new HashMap<>();

  ModelAssembler(NetworkData data) {
    this.data = data;
    network = data.network;
    nodeFactory = new NodeFactory(data);
    linkFactory = new LinkFactory(data);
    indexes = new ModelMapping.Indexes(network);
  }

  AssembledNetwork assembleNetwork() {
    for (int asset : network.selectAssets(asset -> data.findDevice(asset) == null)) {
      Deadline.checkPeriodically(asset);
      addOwnNode(asset, nodeFactory.createNode(asset));
    }
    for (int asset = 0; asset < network.getAssetCount(); asset++) {
      LinkParameters device = data.findDevice(asset);
      if (device != null) {
        addDevice(asset, device);
      }
    }
    for (int pipe = 0; pipe < network.getPipeCount(); pipe++) {
      Deadline.checkPeriodically(pipe);
      if (indexes.linkOfPipe[pipe] == ABSENT) {
        indexes.linkOfPipe[pipe] = links.size();
        links.add(
            linkFactory.createPipe(
                pipe,
                getEndNodeId(network.getFromAsset(pipe), pipe),
                getEndNodeId(network.getToAsset(pipe), pipe)));
      }
    }
    reportNetworkGaps();
    List<DataGap> missing = data.missing.listGaps();
    return new AssembledNetwork(
        network,
        nodeFactory.tanks,
        missing.isEmpty() ? new ModelMapping(network, createModel(), indexes) : null,
        missing,
        data.estimated.listGaps().stream()
            .filter(gap -> missing.isEmpty() || gap.field().matches("tank_level|demand_lps"))
            .toList(),
        data.hydraulics.times().startClockTimeS());
  }

  private void reportNetworkGaps() {
    if (!data.hasSupply()) {
      data.missing.addAsset("supply", null);
    }
    if (!data.hasStoredModel
        && network.selectAssets(asset -> network.getAsset(asset).demandLps() != null).isEmpty()) {
      network
          .selectAssets(asset -> !data.isFixedHead(asset))
          .forEach(asset -> data.reportAsset(data.missing, "demand_lps", asset));
    }
  }

  private HydraulicModel createModel() {
    HydraulicData stored = data.hydraulics;
    var rewriter =
        new ControlRewriter(id -> deviceLinkIds.getOrDefault(id, linkFactory.resolvePipeId(id)));
    return new HydraulicModel(
        nodes,
        links,
        stored.patterns(),
        stored.curves(),
        stored.controls().stream().map(rewriter::rewriteControl).toList(),
        stored.rules().stream().map(rewriter::rewriteRule).toList(),
        stored.options(),
        stored.times());
  }

  private void addDevice(int asset, LinkParameters device) {
    String id = network.getAsset(asset).id();
    int[] pipes = network.getIncidentPipes(asset);
    int[] inlets = Arrays.stream(pipes).filter(pipe -> data.isInlet(asset, pipe)).toArray();
    int[] outlets = Arrays.stream(pipes).filter(pipe -> !data.isInlet(asset, pipe)).toArray();
    if (pipes.length > 1 && (inlets.length == 0 || outlets.length == 0)) {
      data.reportAsset(data.missing, "flow_direction", asset);
    }
    int inletNode = absorbSide(asset, inlets);
    int outletNode = network.getDemandLps(asset) == 0 ? absorbSide(asset, outlets) : ABSENT;
    if (inletNode == ABSENT || outletNode == ABSENT) {
      Node ownNode = nodeFactory.createNode(asset);
      if (inletNode == ABSENT) {
        inletNode = nodes.size();
        String inletId = findUnusedId(id + ":inlet", network::findAsset);
        inletNodeIds.put(asset, inletId);
        nodes.add(new Node.Junction(inletId, ownNode.elevationM(), 0));
        indexes.assetOfNode.add(asset);
      }
      if (outletNode == ABSENT) {
        outletNode = nodes.size();
        addOwnNode(asset, ownNode);
      }
    }
    String linkId = findUnusedId(id, network::findPipe);
    deviceLinkIds.put(id, linkId);
    indexes.nodeOfAsset[asset] = outletNode;
    indexes.deviceLinks.put(asset, links.size());
    links.add(
        linkFactory.createDevice(
            asset, device, linkId, nodes.get(inletNode).id(), nodes.get(outletNode).id()));
  }

  /** Maps a side's pipe to the next link, and returns the node at its far end, or ABSENT. */
  private int absorbSide(int device, int[] pipes) {
    if (pipes.length != 1 || data.getLengthM(pipes[0]) > 0) {
      return ABSENT;
    }
    int pipe = pipes[0];
    int neighbour = network.getNeighbour(device, pipe);
    if (data.findDevice(neighbour) != null) {
      return ABSENT;
    }
    indexes.linkOfPipe[pipe] = links.size();
    indexes.reversedPipes.set(
        pipe, data.isInlet(device, pipe) != (network.getToAsset(pipe) == device));
    return indexes.nodeOfAsset[neighbour];
  }

  private void addOwnNode(int asset, Node node) {
    indexes.nodeOfAsset[asset] = nodes.size();
    indexes.assetOfNode.add(asset);
    nodes.add(node);
  }

  private String getEndNodeId(int asset, int pipe) {
    String inletId = inletNodeIds.get(asset);
    return inletId != null && data.isInlet(asset, pipe) ? inletId : network.getAsset(asset).id();
  }

  private static String findUnusedId(String preferredId, ToIntFunction<String> lookup) {
    String id = preferredId;
    while (lookup.applyAsInt(id) != ABSENT) {
      id += "#";
    }
    return id;
  }
}

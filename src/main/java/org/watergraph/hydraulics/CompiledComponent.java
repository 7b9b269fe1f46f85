package org.watergraph.hydraulics;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.watergraph.hydraulics.headloss.DarcyWeisbach;
import org.watergraph.hydraulics.headloss.HazenWilliams;
import org.watergraph.hydraulics.headloss.HeadLossFunction;
import org.watergraph.hydraulics.headloss.PumpCurve;
import org.watergraph.hydraulics.headloss.QuadraticLoss;
import org.watergraph.hydraulics.headloss.ValveLosses;
import org.watergraph.hydraulics.linear.SymbolicFactorization;
import org.watergraph.hydraulics.model.Control;
import org.watergraph.hydraulics.model.HydraulicModel;
import org.watergraph.hydraulics.model.HydraulicOptions;
import org.watergraph.hydraulics.model.Link;
import org.watergraph.hydraulics.model.LinkStatus;
import org.watergraph.hydraulics.model.Node;
import org.watergraph.hydraulics.model.Rule;
import org.watergraph.hydraulics.model.ValveType;

/**
 * One part of a model, compiled to arrays. Nodes are numbered in elimination order. Immutable, and
 * shared by all runs.
 */
final class CompiledComponent {
  private static final double MAX_INFLOW_PRESSURE_M = 100;

  final ModelIndex index;
  final SymbolicFactorization pattern;
  final List<Control> controls;
  final List<Rule> rules;

  final int nodeCount;
  final Node[] nodes;
  final int[] modelNodeIndexes;
  final double[] elevationM;

  /** Tanks and reservoirs. */
  final int[] fixedHeadNodes;

  final TankStorage[] tanks;
  final PressureOutlet[] outlets;
  final DemandTable demands;

  /** Junctions whose demand can be negative. */
  final int[] inflowNodes;

  /** The head at which an inflow with no path to a tank or reservoir is curtailed. */
  final double maxInflowHeadM;

  final int linkCount;

  /** The number of pumps and valves, which precede the pipes. */
  final int deviceCount;

  final Link[] links;
  final int[] modelLinkIndexes;
  final int[] from;
  final int[] to;
  final int[] matrixEntries;

  /** Links whose mode the solver decides: pumps, check and control valves, and links of tanks. */
  final int[] switchingLinks;

  /**
   * The links of node n are {@code incidentLinks[incidenceStarts[n] .. incidenceStarts[n + 1])}.
   */
  final int[] incidenceStarts;

  final int[] incidentLinks;

  private final @Nullable TankStorage[] tanksByNode;
  private final LocalIndexes localIndexes;

  /** Each node's and link's index in its component, by its index in the model. */
  static final class LocalIndexes {
    private final int[] nodes;
    private final int[] links;

    LocalIndexes(HydraulicModel model) {
      nodes = new int[model.nodes().size()];
      links = new int[model.links().size()];
    }
  }

  /** Compiles a part, and fills in its entries of {@code localIndexes}. */
  CompiledComponent(
      ModelIndex index,
      ModelPartition.Part part,
      LocalIndexes localIndexes,
      Runnable cancellationCheck) {
    this.index = index;
    this.localIndexes = localIndexes;
    HydraulicModel model = index.model;
    controls = part.controls();
    rules = part.rules();
    nodeCount = part.nodes().size();
    linkCount = part.links().size();

    int[] partNodes = part.nodes().toIntArray();
    int[] partLinks = part.links().toIntArray();
    invertMapping(partNodes, localIndexes.nodes);
    int[] partFrom =
        Arrays.stream(partLinks)
            .map(link -> localIndexes.nodes[index.findNode(model.links().get(link).fromId())])
            .toArray();
    int[] partTo =
        Arrays.stream(partLinks)
            .map(link -> localIndexes.nodes[index.findNode(model.links().get(link).toId())])
            .toArray();
    var ordering = new SymbolicFactorization(nodeCount, partFrom, partTo, cancellationCheck);
    pattern = ordering;
    modelNodeIndexes = new int[nodeCount];
    for (int node = 0; node < nodeCount; node++) {
      modelNodeIndexes[ordering.getRank(node)] = partNodes[node];
    }
    invertMapping(modelNodeIndexes, localIndexes.nodes);
    nodes = Arrays.stream(modelNodeIndexes).mapToObj(model.nodes()::get).toArray(Node[]::new);
    elevationM = Arrays.stream(nodes).mapToDouble(Node::elevationM).toArray();

    // Links follow the matrix, grouped by type, for sequential access and predictable branches.
    int[] entries =
        IntStream.range(0, linkCount)
            .map(
                link ->
                    ordering.findEntry(
                        ordering.getRank(partFrom[link]), ordering.getRank(partTo[link])))
            .toArray();
    int[] order =
        IntStream.range(0, linkCount)
            .boxed()
            .sorted(
                Comparator.<Integer, Boolean>comparing(
                        link -> model.links().get(partLinks[link]) instanceof Link.Pipe)
                    .thenComparingInt(link -> entries[link]))
            .mapToInt(Integer::intValue)
            .toArray();
    modelLinkIndexes = Arrays.stream(order).map(link -> partLinks[link]).toArray();
    invertMapping(modelLinkIndexes, localIndexes.links);
    links = Arrays.stream(modelLinkIndexes).mapToObj(model.links()::get).toArray(Link[]::new);
    from = Arrays.stream(order).map(link -> ordering.getRank(partFrom[link])).toArray();
    to = Arrays.stream(order).map(link -> ordering.getRank(partTo[link])).toArray();
    matrixEntries = Arrays.stream(order).map(link -> entries[link]).toArray();

    fixedHeadNodes =
        IntStream.range(0, nodeCount)
            .filter(node -> !(nodes[node] instanceof Node.Junction))
            .toArray();
    tanks =
        Arrays.stream(fixedHeadNodes)
            .filter(node -> TankStorage.hasStorage(nodes[node]))
            .mapToObj(this::createStorage)
            .toArray(TankStorage[]::new);
    tanksByNode = new TankStorage[nodeCount];
    for (TankStorage tank : tanks) {
      tanksByNode[tank.node] = tank;
    }
    outlets = PressureOutlet.createOutlets(nodes, links, from, to, model.options());
    demands = new DemandTable(index, nodes);
    inflowNodes = demands.findInflowNodes();
    maxInflowHeadM = Arrays.stream(elevationM).max().orElseThrow() + MAX_INFLOW_PRESSURE_M;
    deviceCount = (int) Arrays.stream(links).filter(link -> !(link instanceof Link.Pipe)).count();

    incidenceStarts = new int[nodeCount + 1];
    incidentLinks = new int[2 * linkCount];
    indexIncidentLinks();
    switchingLinks = IntStream.range(0, linkCount).filter(this::isSwitching).toArray();
  }

  /** The index of a node that is in this component. */
  int getNode(@Nullable String id) {
    return localIndexes.nodes[index.findNode(id)];
  }

  /** The index of a link that is in this component. */
  int getLink(@Nullable String id) {
    return localIndexes.links[index.findLink(id)];
  }

  @Nullable TankStorage findTank(int node) {
    return tanksByNode[node];
  }

  /** The head-loss function of a link that carries flow with the given status and setting. */
  HeadLossFunction createFunction(int link, LinkStatus status, double setting) {
    HydraulicOptions options = index.model.options();
    return switch (links[link]) {
      case Link.Pipe pipe ->
          switch (options.headLossFormula()) {
            case HAZEN_WILLIAMS -> HazenWilliams.createForPipe(pipe);
            case DARCY_WEISBACH -> new DarcyWeisbach(pipe, options.relativeViscosity());
            case CHEZY_MANNING -> QuadraticLoss.createChezyManning(pipe);
          };
      case Link.Pump pump ->
          pump.headCurveId() == null
              ? PumpCurve.createFromPower(pump.powerKw(), setting)
              : PumpCurve.createFromPoints(index.getPoints(pump.headCurveId()), setting);
      case Link.Valve valve ->
          ValveLosses.createFunction(
              valve, index.getPoints(valve.curveId()), status == LinkStatus.ACTIVE, setting);
    };
  }

  /** Whether a link is a valve that can hold a pressure or a flow. */
  boolean isRegulator(int link) {
    return links[link] instanceof Link.Valve valve
        && (valve.type() == ValveType.PRV
            || valve.type() == ValveType.PSV
            || valve.type() == ValveType.FCV);
  }

  private boolean isSwitching(int link) {
    return isRegulator(link)
        || links[link] instanceof Link.Pump
        || (links[link] instanceof Link.Pipe pipe
            && pipe.hasCheckValve()
            && !isPassiveLeaf(to[link]))
        || TankStorage.hasStorage(nodes[from[link]])
        || TankStorage.hasStorage(nodes[to[link]]);
  }

  /**
   * Whether a node has one link and never supplies water, so that a check valve to it never closes.
   */
  private boolean isPassiveLeaf(int node) {
    return incidenceStarts[node + 1] - incidenceStarts[node] == 1
        && nodes[node] instanceof Node.Junction junction
        && junction.emitterCoefficient() == 0
        && Arrays.binarySearch(inflowNodes, node) < 0;
  }

  private TankStorage createStorage(int node) {
    var tank = (Node.Tank) nodes[node];
    return new TankStorage(node, tank, index.getPoints(tank.volumeCurveId()));
  }

  private void indexIncidentLinks() {
    for (int link = 0; link < linkCount; link++) {
      incidenceStarts[from[link]]++;
      incidenceStarts[to[link]]++;
    }
    for (int node = 0; node < nodeCount; node++) {
      incidenceStarts[node + 1] += incidenceStarts[node];
    }
    for (int link = 0; link < linkCount; link++) {
      incidentLinks[--incidenceStarts[from[link]]] = link;
      incidentLinks[--incidenceStarts[to[link]]] = link;
    }
  }

  private static void invertMapping(int[] mapping, int[] inverse) {
    for (int i = 0; i < mapping.length; i++) {
      inverse[mapping[i]] = i;
    }
  }
}

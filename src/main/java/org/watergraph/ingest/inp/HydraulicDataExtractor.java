package org.watergraph.ingest.inp;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.watergraph.hydraulics.model.Control;
import org.watergraph.hydraulics.model.Demand;
import org.watergraph.hydraulics.model.HydraulicModel;
import org.watergraph.hydraulics.model.Link;
import org.watergraph.hydraulics.model.LinkAction;
import org.watergraph.hydraulics.model.LinkStatus;
import org.watergraph.hydraulics.model.Node;
import org.watergraph.hydraulics.model.Premise;
import org.watergraph.hydraulics.model.Rule;
import org.watergraph.hydraulics.storage.HydraulicData;
import org.watergraph.hydraulics.storage.LinkParameters;
import org.watergraph.hydraulics.storage.NodeParameters;

/** Extracts the part of a model that its assets and pipes do not hold, with the registry's ids. */
final class HydraulicDataExtractor {
  private final InpIndex index;
  private final LinkStatusResolver statuses;

  HydraulicDataExtractor(InpIndex index, LinkStatusResolver statuses) {
    this.index = index;
    this.statuses = statuses;
  }

  /** Omits each entry that has only default values. */
  HydraulicData extractData(@Nullable String defaultPatternId) {
    HydraulicModel model = index.model;
    Map<String, List<Demand>> demands = new HashMap<>();
    Map<String, NodeParameters> nodes = new HashMap<>();
    Map<String, LinkParameters> links = new HashMap<>();
    List<Demand> zeroDemand = List.of(new Demand(0, defaultPatternId, null));
    for (Node node : model.nodes()) {
      nodes.put(node.id(), createNodeParameters(node));
      if (node instanceof Node.Junction junction && !junction.demands().equals(zeroDemand)) {
        demands.put(node.id(), junction.demands());
      }
    }
    model
        .links()
        .forEach(link -> links.put(InpIndex.getRegistryId(link), createLinkParameters(link)));
    nodes.values().removeIf(NodeParameters.DEFAULT::equals);
    links.values().removeIf(LinkParameters.DEFAULT::equals);
    return new HydraulicData(
        model.options(),
        model.times(),
        defaultPatternId,
        model.patterns(),
        model.curves(),
        demands,
        nodes,
        links,
        model.controls().stream().map(this::convertControl).toList(),
        convertRules());
  }

  private static NodeParameters createNodeParameters(Node node) {
    return switch (node) {
      case Node.Junction junction ->
          new NodeParameters(junction.emitterCoefficient(), null, 0, null, false);
      case Node.Reservoir reservoir -> new NodeParameters(0, reservoir.patternId(), 0, null, false);
      case Node.Tank tank ->
          new NodeParameters(0, null, tank.minVolumeM3(), tank.volumeCurveId(), tank.canOverflow());
    };
  }

  private LinkParameters createLinkParameters(Link link) {
    LinkStatus status = link.status();
    if (statuses.isClosed(link) && !statuses.isOperated(link)) {
      // The record's status holds the closure, so that opening it there is sufficient.
      status = link instanceof Link.Valve ? LinkStatus.ACTIVE : LinkStatus.OPEN;
    }
    return switch (link) {
      case Link.Pipe pipe ->
          new LinkParameters(
              pipe.hasCheckValve() ? LinkParameters.Type.CV : LinkParameters.Type.PIPE,
              status,
              0,
              pipe.minorLoss(),
              null,
              0,
              null,
              pipe.leakAreaMm2(),
              pipe.leakExpansionMm2PerM());
      case Link.Pump pump ->
          new LinkParameters(
              LinkParameters.Type.PUMP,
              status,
              pump.speed(),
              0,
              pump.headCurveId(),
              pump.powerKw(),
              pump.speedPatternId(),
              0,
              0);
      case Link.Valve valve ->
          new LinkParameters(
              LinkParameters.Type.valueOf(valve.type().name()),
              status,
              valve.setting(),
              valve.minorLoss(),
              valve.curveId(),
              0,
              null,
              0,
              0);
    };
  }

  private Control convertControl(Control control) {
    return new Control(
        convertAction(control.action()),
        control.trigger(),
        control.nodeId(),
        control.threshold(),
        control.enabled());
  }

  /** A file may repeat a rule's id, which is a key in the registry. */
  private List<Rule> convertRules() {
    Set<String> usedIds = new HashSet<>();
    List<Rule> rules = new ArrayList<>();
    for (Rule rule : index.model.rules()) {
      String id = rule.id();
      while (!usedIds.add(id)) {
        id += "~" + (rules.size() + 1);
      }
      rules.add(
          new Rule(
              id,
              rule.premises().stream().map(this::convertPremise).toList(),
              rule.thenActions().stream().map(this::convertAction).toList(),
              rule.elseActions().stream().map(this::convertAction).toList(),
              rule.priority(),
              rule.enabled()));
    }
    return rules;
  }

  private Premise convertPremise(Premise premise) {
    if (premise.variable().getScope() != Premise.Scope.LINK) {
      return premise;
    }
    return new Premise(
        premise.conjunction(),
        premise.variable(),
        convertLinkId(Objects.requireNonNull(premise.elementId())),
        premise.relation(),
        premise.value(),
        premise.status());
  }

  private LinkAction convertAction(LinkAction action) {
    return new LinkAction(convertLinkId(action.linkId()), action.status(), action.setting());
  }

  private String convertLinkId(String fileId) {
    return InpIndex.getRegistryId(Objects.requireNonNull(index.findLink(fileId)));
  }
}

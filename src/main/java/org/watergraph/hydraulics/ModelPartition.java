package org.watergraph.hydraulics;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.watergraph.hydraulics.model.Control;
import org.watergraph.hydraulics.model.HydraulicModel;
import org.watergraph.hydraulics.model.Node;
import org.watergraph.hydraulics.model.Premise;
import org.watergraph.hydraulics.model.Rule;

/**
 * Divides a model into parts that can be simulated independently: connected components, merged
 * where a control or rule reads one and operates another. All those with no tank or reservoir form
 * one part, so that stray nodes cost little.
 */
final class ModelPartition {
  /** The model's indexes of a part's nodes and links, and its enabled controls and rules. */
  record Part(IntArrayList nodes, IntArrayList links, List<Control> controls, List<Rule> rules) {}

  final List<Part> parts = new ArrayList<>();
  private final ModelIndex index;
  private final int[] parents;
  private final int[] partIndexes;

  ModelPartition(ModelIndex index) {
    this.index = index;
    HydraulicModel model = index.model;
    parents = IntStream.range(0, model.nodes().size()).toArray();
    List<Control> controls = model.controls().stream().filter(Control::enabled).toList();
    List<Rule> rules = model.rules().stream().filter(Rule::enabled).toList();
    model
        .links()
        .forEach(link -> mergeSets(index.findNode(link.fromId()), index.findNode(link.toId())));
    for (Control control : controls) {
      if (index.findNode(control.nodeId()) != ModelIndex.ABSENT) {
        mergeSets(index.findNode(control.nodeId()), getStartNode(control.action().linkId()));
      }
    }
    rules.forEach(this::mergeRuleElements);
    partIndexes = assignNodes(model.nodes());
    for (int link = 0; link < model.links().size(); link++) {
      getLinkPart(model.links().get(link).id()).links.add(link);
    }
    controls.forEach(control -> getLinkPart(control.action().linkId()).controls.add(control));
    rules.forEach(rule -> getLinkPart(rule.thenActions().getFirst().linkId()).rules.add(rule));
  }

  int getPartIndex(int node) {
    return partIndexes[node];
  }

  private int[] assignNodes(List<Node> nodes) {
    boolean[] hasSource = new boolean[nodes.size()];
    for (int node = 0; node < nodes.size(); node++) {
      hasSource[findRoot(node)] |= !(nodes.get(node) instanceof Node.Junction);
    }
    Map<Integer, Integer> partsByRoot = new HashMap<>();
    int[] assigned = new int[nodes.size()];
    for (int node = 0; node < nodes.size(); node++) {
      int root = findRoot(node);
      assigned[node] =
          partsByRoot.computeIfAbsent(
              hasSource[root] ? root : ModelIndex.ABSENT, key -> parts.size());
      if (assigned[node] == parts.size()) {
        parts.add(
            new Part(new IntArrayList(), new IntArrayList(), new ArrayList<>(), new ArrayList<>()));
      }
      parts.get(assigned[node]).nodes.add(node);
    }
    return assigned;
  }

  private void mergeRuleElements(Rule rule) {
    int anchor = getStartNode(rule.thenActions().getFirst().linkId());
    Stream.concat(rule.thenActions().stream(), rule.elseActions().stream())
        .forEach(action -> mergeSets(anchor, getStartNode(action.linkId())));
    for (Premise premise : rule.premises()) {
      if (premise.variable().getScope() == Premise.Scope.NODE) {
        mergeSets(anchor, index.findNode(premise.elementId()));
      } else if (premise.variable().getScope() == Premise.Scope.LINK) {
        mergeSets(anchor, getStartNode(premise.elementId()));
      } else if (premise.variable() == Premise.Variable.SYSTEM_DEMAND) {
        Arrays.fill(parents, 0);
      }
    }
  }

  private Part getLinkPart(String linkId) {
    return parts.get(partIndexes[getStartNode(linkId)]);
  }

  private int getStartNode(@Nullable String linkId) {
    return index.findNode(index.model.links().get(index.findLink(linkId)).fromId());
  }

  private void mergeSets(int first, int second) {
    int root = findRoot(second);
    parents[findRoot(first)] = root;
  }

  private int findRoot(int node) {
    int current = node;
    while (parents[current] != current) {
      parents[current] = parents[parents[current]];
      current = parents[current];
    }
    return current;
  }
}

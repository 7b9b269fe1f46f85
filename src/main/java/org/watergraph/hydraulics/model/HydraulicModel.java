package org.watergraph.hydraulics.model;

import java.util.List;

/**
 * All that an extended-period simulation needs. Results index nodes and links as these lists do.
 * The order of controls and rules is significant. The solver validates the model.
 */
public record HydraulicModel(
    List<Node> nodes,
    List<Link> links,
    List<TimePattern> patterns,
    List<Curve> curves,
    List<Control> controls,
    List<Rule> rules,
    HydraulicOptions options,
    TimeOptions times) {
  public HydraulicModel {
    nodes = List.copyOf(nodes);
    links = List.copyOf(links);
    patterns = List.copyOf(patterns);
    curves = List.copyOf(curves);
    controls = List.copyOf(controls);
    rules = List.copyOf(rules);
  }

  /** A model with default options and times, and no patterns, curves, controls or rules. */
  public HydraulicModel(List<Node> nodes, List<Link> links) {
    this(
        nodes,
        links,
        List.of(),
        List.of(),
        List.of(),
        List.of(),
        HydraulicOptions.DEFAULT,
        TimeOptions.DEFAULT);
  }
}

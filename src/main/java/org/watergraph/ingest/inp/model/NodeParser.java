package org.watergraph.ingest.inp.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.watergraph.hydraulics.model.Curve;
import org.watergraph.hydraulics.model.Demand;
import org.watergraph.hydraulics.model.Node;
import org.watergraph.ingest.inp.model.InpSections.Section;

/** Parses junctions, reservoirs and tanks, with their demands and emitters. */
final class NodeParser {
  final ElementTable<Node> nodes = new ElementTable<>("node");
  private final InpSections sections;
  private final OptionsParser options;
  private final CurveTable curves;
  private final double lengthM;
  private final Map<Integer, List<Demand>> demandsByNode = new HashMap<>();

  NodeParser(InpSections sections, OptionsParser options, CurveTable curves) {
    this.sections = sections;
    this.options = options;
    this.curves = curves;
    lengthM = options.flowUnit.getLengthM();
    sections.parseSection(Section.JUNCTIONS, this::parseJunction);
    sections.parseSection(Section.RESERVOIRS, this::parseFixedHeadNode);
    sections.parseSection(Section.TANKS, this::parseFixedHeadNode);
    sections.parseSection(Section.DEMANDS, this::parseDemandCategory);
    sections.parseSection(Section.EMITTERS, this::parseEmitter);
    // A junction's lines in [DEMANDS] replace the demand in its own line.
    demandsByNode.forEach(
        (index, demands) -> {
          if (nodes.elements.get(index) instanceof Node.Junction junction) {
            nodes.elements.set(
                index,
                new Node.Junction(
                    junction.id(), junction.elevationM(), demands, junction.emitterCoefficient()));
          }
        });
  }

  private void parseJunction(InpLine line) {
    nodes.addElement(
        line,
        new Node.Junction(
            line.getId(),
            line.getNumber(1, "elevation", lengthM, 0),
            line.getFieldCount() > 2 ? List.of(parseDemand(line, 2, null)) : List.of(),
            0));
  }

  /** The number of fields, not the section, tells a reservoir from a tank. */
  private void parseFixedHeadNode(InpLine line) {
    String id = line.getId();
    if (line.getFieldCount() <= 3) {
      double headM = line.getNumber(1, "head", lengthM, 0);
      sections.parseParameter(() -> line.getField(1, "head"), "");
      nodes.addElement(line, new Node.Reservoir(id, headM, line.findField(2)));
    } else {
      double elevationM = line.getNumber(1, "elevation", lengthM);
      var fallback = new Node.Tank(id, elevationM, 0, 0, 0, 0, 0, null, false);
      nodes.addElement(line, sections.parseParameter(() -> parseTank(line, elevationM), fallback));
    }
  }

  private Node.Tank parseTank(InpLine line, double elevationM) {
    return new Node.Tank(
        line.getId(),
        elevationM,
        line.getNumber(2, "initial level", lengthM),
        line.getNumber(3, "minimum level", lengthM),
        line.getNumber(4, "maximum level", lengthM),
        line.getNumber(5, "diameter", lengthM),
        line.getNumber(6, "minimum volume", lengthM * lengthM * lengthM, 0),
        curves.resolveCurve(line, 7, Curve.Type.VOLUME),
        line.hasKeyword(8, "YES"));
  }

  private void parseDemandCategory(InpLine line) {
    if (line.getKeyword(0).equals("MULTIPLY")) {
      options.demandMultiplier = line.getNumber(1, "demand multiplier", 1);
    } else {
      Demand demand = parseDemand(line, 1, line.comment().isEmpty() ? null : line.comment());
      demandsByNode
          .computeIfAbsent(nodes.getIndex(line, 0), index -> new ArrayList<>(1))
          .add(demand);
    }
  }

  private Demand parseDemand(InpLine line, int fieldIndex, @Nullable String category) {
    String patternId = line.findField(fieldIndex + 1);
    if (patternId == null && curves.hasPattern(options.defaultPatternId)) {
      patternId = options.defaultPatternId;
    }
    return new Demand(
        line.getNumber(fieldIndex, "demand", options.flowUnit.exactLps), patternId, category);
  }

  private void parseEmitter(InpLine line) {
    double coefficient = line.getSize(1, "emitter coefficient", options.getEmitterFactor(), 0);
    nodes.updateElement(
        line,
        node ->
            node instanceof Node.Junction junction
                ? new Node.Junction(
                    junction.id(), junction.elevationM(), junction.demands(), coefficient)
                : node);
  }
}

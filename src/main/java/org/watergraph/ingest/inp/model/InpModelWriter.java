package org.watergraph.ingest.inp.model;

import java.io.IOException;
import java.io.Writer;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.watergraph.hydraulics.model.Curve;
import org.watergraph.hydraulics.model.Demand;
import org.watergraph.hydraulics.model.HydraulicModel;
import org.watergraph.hydraulics.model.HydraulicOptions;
import org.watergraph.hydraulics.model.Link;
import org.watergraph.hydraulics.model.LinkStatus;
import org.watergraph.hydraulics.model.Node;
import org.watergraph.hydraulics.model.TimeOptions;
import org.watergraph.hydraulics.model.TimePattern;
import org.watergraph.hydraulics.model.ValveType;
import org.watergraph.ingest.inp.model.InpSections.Section;

/**
 * Writes a model as an INP file in LPS, within what EPANET accepts. An id that it cannot read is
 * replaced, and given in the line's comment. A link from a node to itself and a junction with no
 * link become comments, and a length or roughness of zero becomes a small positive one.
 */
public final class InpModelWriter {
  private static final double MIN_SIZE = 1e-6;
  private static final int MULTIPLIERS_PER_LINE = 8;

  private final InpOutput output = new InpOutput();
  private final IdMapping ids;

  private InpModelWriter(HydraulicModel model) {
    ids =
        new IdMapping(
            Stream.of(
                    model.nodes().stream().map(Node::id),
                    model.links().stream().map(Link::id),
                    model.patterns().stream().map(TimePattern::id),
                    model.curves().stream().map(Curve::id))
                .flatMap(Function.identity()));
  }

  public static void writeDocument(InpDocument document, Writer writer) throws IOException {
    var modelWriter = new InpModelWriter(document.model());
    modelWriter.writeElements(document);
    modelWriter.writeOperations(document.model());
    modelWriter.writeOptions(document.model().options());
    modelWriter.writeTimes(document.model().times());
    modelWriter.output.writeTo(writer);
  }

  private void writeElements(InpDocument document) {
    document
        .title()
        .forEach(
            line ->
                output.addLine(
                    Section.TITLE, InpOutput.sanitizeText(line).replaceFirst("^[\\s\"]*\\[", "(")));
    HydraulicModel model = document.model();
    Set<String> linkedNodeIds = new HashSet<>();
    for (int i = 0; i < model.links().size(); i++) {
      Link link = model.links().get(i);
      if (link.fromId().equals(link.toId())) {
        output.addCommentedLine(Section.PIPES, "Omitted, as its ends coincide: " + link.id());
      } else {
        linkedNodeIds.addAll(List.of(link.fromId(), link.toId()));
        writeLink(
            link,
            writeAnnotation(
                link.id(), document.linkAnnotations().get(i), "LINK", Section.VERTICES));
      }
    }
    for (int i = 0; i < model.nodes().size(); i++) {
      Node node = model.nodes().get(i);
      if (node instanceof Node.Junction && !linkedNodeIds.contains(node.id())) {
        output.addCommentedLine(Section.JUNCTIONS, "Omitted, as it has no link: " + node.id());
      } else {
        writeNode(
            node,
            writeAnnotation(
                node.id(), document.nodeAnnotations().get(i), "NODE", Section.COORDINATES));
      }
    }
  }

  /** Writes an element's tag and points, and returns the comment for its own line. */
  private String writeAnnotation(
      String id, InpDocument.Annotation annotation, String elementType, Section pointSection) {
    String mappedId = ids.mapId(id);
    annotation
        .points()
        .forEach(point -> output.addLine(pointSection, mappedId, point.x(), point.y()));
    if (!annotation.tag().isEmpty()) {
      output.addLine(
          Section.TAGS,
          elementType,
          mappedId,
          InpOutput.sanitizeText(annotation.tag()).replaceAll("[ ;\"]", "_"));
    }
    return mappedId.equals(id) ? annotation.comment() : (id + " " + annotation.comment()).strip();
  }

  private void writeNode(Node node, String comment) {
    String id = ids.mapId(node.id());
    switch (node) {
      case Node.Junction junction -> {
        output.addCommentedLine(Section.JUNCTIONS, comment, id, junction.elevationM());
        for (Demand demand : junction.demands()) {
          output.addCommentedLine(
              Section.DEMANDS,
              Objects.requireNonNullElse(demand.category(), ""),
              id,
              demand.baseLps(),
              ids.mapId(demand.patternId()));
        }
        if (junction.emitterCoefficient() > 0) {
          output.addLine(Section.EMITTERS, id, junction.emitterCoefficient());
        }
      }
      case Node.Reservoir reservoir ->
          output.addCommentedLine(
              Section.RESERVOIRS, comment, id, reservoir.headM(), ids.mapId(reservoir.patternId()));
      case Node.Tank tank ->
          output.addCommentedLine(
              Section.TANKS,
              comment,
              id,
              tank.elevationM(),
              tank.initialLevelM(),
              tank.minLevelM(),
              tank.maxLevelM(),
              tank.diameterM(),
              tank.minVolumeM3(),
              tank.volumeCurveId() == null && tank.canOverflow()
                  ? "*"
                  : ids.mapId(tank.volumeCurveId()),
              tank.canOverflow() ? "YES" : "");
    }
  }

  private void writeLink(Link link, String comment) {
    String id = ids.mapId(link.id());
    String idAndEnds = String.join(" ", id, ids.mapId(link.fromId()), ids.mapId(link.toId()));
    boolean closed = link.status() == LinkStatus.CLOSED;
    switch (link) {
      case Link.Pipe pipe -> {
        output.addCommentedLine(
            Section.PIPES,
            comment,
            idAndEnds,
            Math.max(pipe.lengthM(), MIN_SIZE),
            pipe.diameterMm(),
            Math.max(pipe.roughness(), MIN_SIZE),
            pipe.minorLoss(),
            closed ? "CLOSED" : pipe.hasCheckValve() ? "CV" : "OPEN");
        if (pipe.leakAreaMm2() + pipe.leakExpansionMm2PerM() > 0) {
          output.addLine(Section.LEAKAGE, id, pipe.leakAreaMm2(), pipe.leakExpansionMm2PerM());
        }
      }
      case Link.Pump pump -> {
        output.addCommentedLine(
            Section.PUMPS,
            comment,
            idAndEnds,
            pump.headCurveId() == null
                ? "POWER " + pump.powerKw() / FlowUnit.LPS.getPowerKw()
                : "HEAD " + ids.mapId(pump.headCurveId()),
            "SPEED",
            pump.speed(),
            pump.speedPatternId() == null ? "" : "PATTERN " + ids.mapId(pump.speedPatternId()));
        if (closed) {
          output.addLine(Section.STATUS, id, LinkStatus.CLOSED);
        }
      }
      case Link.Valve valve -> {
        output.addCommentedLine(
            Section.VALVES,
            comment,
            idAndEnds,
            valve.diameterMm(),
            valve.type(),
            valve.type() == ValveType.GPV ? ids.mapId(valve.curveId()) : valve.setting(),
            valve.minorLoss(),
            valve.type() == ValveType.PCV ? ids.mapId(valve.curveId()) : "");
        if (valve.status() != LinkStatus.ACTIVE) {
          output.addLine(Section.STATUS, id, valve.status());
        }
      }
    }
  }

  private void writeOperations(HydraulicModel model) {
    for (TimePattern pattern : model.patterns()) {
      List<Double> multipliers =
          pattern.multipliers().isEmpty() ? List.of(1.0) : pattern.multipliers();
      for (int start = 0; start < multipliers.size(); start += MULTIPLIERS_PER_LINE) {
        output.addLine(
            Section.PATTERNS,
            Stream.concat(
                    Stream.of(ids.mapId(pattern.id())),
                    multipliers
                        .subList(start, Math.min(start + MULTIPLIERS_PER_LINE, multipliers.size()))
                        .stream())
                .toArray());
      }
    }
    for (Curve curve : model.curves()) {
      curve
          .points()
          .forEach(
              point -> output.addLine(Section.CURVES, ids.mapId(curve.id()), point.x(), point.y()));
    }
    var controlWriter = new ControlWriter(output, ids);
    model.controls().forEach(controlWriter::writeControl);
    model.rules().forEach(controlWriter::writeRule);
  }

  private void writeOptions(HydraulicOptions options) {
    writeOption("UNITS", "LPS");
    writeOption(
        "HEADLOSS",
        switch (options.headLossFormula()) {
          case HAZEN_WILLIAMS -> "H-W";
          case DARCY_WEISBACH -> "D-W";
          case CHEZY_MANNING -> "C-M";
        });
    // An undefined default pattern keeps the demands that have no pattern constant.
    writeOption("PATTERN", ids.createUnusedId());
    writeOption("SPECIFIC GRAVITY", options.specificGravity());
    writeOption("VISCOSITY", options.relativeViscosity());
    writeOption("DEMAND MULTIPLIER", options.demandMultiplier());
    writeOption("EMITTER EXPONENT", options.emitterExponent());
    if (!options.emitterBackflow()) {
      writeOption("BACKFLOW ALLOWED", "NO");
    }
    writeOption("TRIALS", options.maxTrials());
    writeOption("ACCURACY", options.accuracy());
    writeOption("CHECKFREQ", options.checkFrequency());
    writeOption("MAXCHECK", options.maxCheck());
    writeOption("DAMPLIMIT", options.dampLimit());
    writeOption("DEMAND MODEL", options.pressureDriven() ? "PDA" : "DDA");
    writeOption("MINIMUM PRESSURE", options.minimumPressureM());
    // EPANET rejects a range under 0.1 in the file's unit, which 0.1 psi is in metres.
    writeOption(
        "REQUIRED PRESSURE",
        Math.max(options.requiredPressureM(), options.minimumPressureM() + 0.1));
    writeOption("PRESSURE EXPONENT", options.pressureExponent());
  }

  private void writeOption(String name, Object value) {
    output.addLine(Section.OPTIONS, name, value);
  }

  private void writeTimes(TimeOptions times) {
    writeTime("DURATION", times.durationS());
    writeTime("HYDRAULIC TIMESTEP", times.hydraulicStepS());
    writeTime("PATTERN TIMESTEP", times.patternStepS());
    writeTime("PATTERN START", times.patternStartS());
    writeTime("REPORT TIMESTEP", times.reportStepS());
    writeTime("START CLOCKTIME", times.startClockTimeS());
    if (times.ruleStepS() > 0) {
      writeTime("RULE TIMESTEP", times.ruleStepS());
    }
  }

  private void writeTime(String name, long timeS) {
    output.addLine(Section.TIMES, name, InpOutput.formatTime((double) timeS));
  }
}

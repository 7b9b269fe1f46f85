package org.watergraph.ingest.inp.model;

import java.util.Arrays;
import java.util.List;
import org.watergraph.hydraulics.model.Curve;
import org.watergraph.hydraulics.model.Link;
import org.watergraph.hydraulics.model.LinkStatus;
import org.watergraph.hydraulics.model.ValveType;
import org.watergraph.ingest.inp.model.InpSections.Section;

/** Parses pipes, pumps and valves, with their leakage and initial status. */
final class LinkParser {
  private static final double DEFAULT_LENGTH = 330;
  private static final double DEFAULT_DIAMETER = 10;

  final ElementTable<Link> links = new ElementTable<>("link");
  private final InpSections sections;
  private final OptionsParser options;
  private final CurveTable curves;
  private final FlowUnit unit;

  LinkParser(InpSections sections, OptionsParser options, CurveTable curves) {
    this.sections = sections;
    this.options = options;
    this.curves = curves;
    unit = options.flowUnit;
    sections.parseSection(Section.PIPES, this::parsePipe);
    sections.parseSection(Section.LEAKAGE, this::parseLeakage);
    sections.parseSection(Section.PUMPS, this::parsePump);
    sections.parseSection(Section.VALVES, this::parseValve);
    sections.parseSection(Section.STATUS, this::parseStatus);
  }

  /** The seventh field is a minor loss or a status. */
  private void parsePipe(InpLine line) {
    boolean hasMinorLoss = line.isNumber(6);
    int statusIndex = hasMinorLoss ? 7 : 6;
    if (!line.getKeyword(statusIndex).matches("|OPEN.*|CLOSED.*|CV")) {
      throw line.createKeywordError(statusIndex, "pipe status");
    }
    double roughness =
        sections.parseParameter(
            () ->
                switch (options.formula) {
                  case HAZEN_WILLIAMS -> line.getSize(5, "roughness", 1, 130);
                  // In US units it is in thousandths of a foot.
                  case DARCY_WEISBACH -> line.getSize(5, "roughness", unit.getLengthM(), 0.0005);
                  case CHEZY_MANNING -> line.getSize(5, "roughness", 1, 0.01);
                },
            0.0);
    links.addElement(
        line,
        new Link.Pipe(
            line.getId(),
            line.getField(1, "start node"),
            line.getField(2, "end node"),
            line.hasKeyword(statusIndex, "CLOSED") ? LinkStatus.CLOSED : LinkStatus.OPEN,
            line.getSize(3, "length", unit.getLengthM(), DEFAULT_LENGTH),
            line.getSize(4, "diameter", unit.getDiameterMm(), DEFAULT_DIAMETER),
            roughness,
            hasMinorLoss ? parseMinorLoss(line) : 0,
            line.hasKeyword(statusIndex, "CV"),
            0,
            0));
  }

  private void parseLeakage(InpLine line) {
    double area = line.getSize(1, "leak area", 1 / unit.getLengthM(), 0);
    double expansion = line.getSize(2, "leak expansion", 1 / unit.getLengthM(), 0);
    links.updateElement(
        line,
        link ->
            link instanceof Link.Pipe pipe ? copyPipe(pipe, pipe.status(), area, expansion) : link);
  }

  private void parsePump(InpLine line) {
    String fromId = line.getField(1, "start node");
    String toId = line.getField(2, "end node");
    var fallback = new Link.Pump(line.getId(), fromId, toId, LinkStatus.OPEN, null, 0, 1, null);
    links.addElement(
        line, sections.parseParameter(() -> parsePumpParameters(line, fromId, toId), fallback));
  }

  private Link.Pump parsePumpParameters(InpLine line, String fromId, String toId) {
    double powerFactor = unit.getPowerKw();
    String curveId = null;
    String patternId = null;
    double powerKw = 0;
    double speed = 1;
    if (line.isNumber(3) && line.getFieldCount() == 4) {
      powerKw = line.getSize(3, "power", powerFactor, 0);
    } else if (line.isNumber(3)) {
      curveId = curves.addUnnamedCurve(line.getId(), Curve.Type.HEAD, parseInlineCurve(line));
    }
    for (int i = 3; i + 1 < line.getFieldCount() && !line.isNumber(3); i += 2) {
      if (line.hasKeyword(i, "HEAD")) {
        curveId = curves.resolveCurve(line, i + 1, Curve.Type.HEAD);
      } else if (line.hasKeyword(i, "POWE")) {
        powerKw = line.getSize(i + 1, "power", powerFactor, 0);
      } else if (line.hasKeyword(i, "SPEE")) {
        speed = line.getSize(i + 1, "speed", 1, 0);
      } else if (line.hasKeyword(i, "PATT")) {
        patternId = line.findField(i + 1);
      } else {
        throw line.createKeywordError(i, "pump parameter");
      }
    }
    return new Link.Pump(
        line.getId(),
        fromId,
        toId,
        LinkStatus.OPEN,
        powerKw > 0 ? null : curveId,
        powerKw,
        speed,
        patternId);
  }

  /** EPANET 1 lists a design head and flow, or a shutoff head and two such pairs. */
  private static List<Curve.Point> parseInlineCurve(InpLine line) {
    if (line.getFieldCount() == 5) {
      return List.of(parseHeadAndFlow(line, 3));
    }
    return List.of(
        new Curve.Point(0, line.getNumber(3, "shutoff head", 1)),
        parseHeadAndFlow(line, 4),
        parseHeadAndFlow(line, 6));
  }

  private static Curve.Point parseHeadAndFlow(InpLine line, int index) {
    return new Curve.Point(
        line.getNumber(index + 1, "pump flow", 1), line.getNumber(index, "pump head", 1));
  }

  private void parseValve(InpLine line) {
    ValveType type =
        Arrays.stream(ValveType.values())
            .filter(value -> line.hasKeyword(4, value.name()))
            .findFirst()
            .orElseThrow(() -> line.createKeywordError(4, "valve type"));
    String curveId =
        switch (type) {
          case GPV -> curves.resolveCurve(line, 5, Curve.Type.HEAD);
          case PCV -> curves.resolveCurve(line, 7, Curve.Type.VALVE);
          default -> null;
        };
    links.addElement(
        line,
        new Link.Valve(
            line.getId(),
            line.getField(1, "start node"),
            line.getField(2, "end node"),
            LinkStatus.ACTIVE,
            type,
            line.getSize(3, "diameter", unit.getDiameterMm(), DEFAULT_DIAMETER),
            type == ValveType.GPV
                ? 0
                : sections.parseParameter(
                    () -> line.getNumber(5, "setting", options.getSettingFactor(type), 0), 0.0),
            parseMinorLoss(line),
            curveId));
  }

  private double parseMinorLoss(InpLine line) {
    return sections.parseParameter(() -> line.getSize(6, "minor loss", 1, 0), 0.0);
  }

  /** A link, or the first and last of a range of links, then a status or a setting. */
  private void parseStatus(InpLine line) {
    if (line.getFieldCount() <= 2) {
      links.updateElement(line, link -> applyStatus(link, line, 1));
    } else {
      links.elements.replaceAll(
          link ->
              isInRange(link.id(), line.getId(), line.getField(1, "link"))
                  ? applyStatus(link, line, 2)
                  : link);
    }
  }

  private Link applyStatus(Link link, InpLine line, int fieldIndex) {
    LinkStatus status = line.findStatus(fieldIndex);
    double setting =
        status == null
            ? line.getNumber(fieldIndex, "status or setting", options.getSettingFactor(link))
            : 0;
    LinkStatus openOrClosed = status == LinkStatus.CLOSED ? LinkStatus.CLOSED : LinkStatus.OPEN;
    return switch (link) {
      case Link.Pipe pipe ->
          status == null
              ? pipe
              : copyPipe(pipe, openOrClosed, pipe.leakAreaMm2(), pipe.leakExpansionMm2PerM());
      case Link.Pump pump -> {
        double speed = status == null ? setting : status == LinkStatus.OPEN ? 1 : pump.speed();
        yield new Link.Pump(
            pump.id(),
            pump.fromId(),
            pump.toId(),
            speed == 0 ? LinkStatus.CLOSED : openOrClosed,
            pump.headCurveId(),
            pump.powerKw(),
            speed,
            pump.speedPatternId());
      }
      case Link.Valve valve ->
          new Link.Valve(
              valve.id(),
              valve.fromId(),
              valve.toId(),
              status == null ? LinkStatus.ACTIVE : status,
              valve.type(),
              valve.diameterMm(),
              status == null ? setting : valve.setting(),
              valve.minorLoss(),
              valve.curveId());
    };
  }

  private static Link.Pipe copyPipe(
      Link.Pipe pipe, LinkStatus status, double leakArea, double leakExpansion) {
    return new Link.Pipe(
        pipe.id(),
        pipe.fromId(),
        pipe.toId(),
        status,
        pipe.lengthM(),
        pipe.diameterMm(),
        pipe.roughness(),
        pipe.minorLoss(),
        pipe.hasCheckValve(),
        leakArea,
        leakExpansion);
  }

  /** Integers are compared as numbers, and other ids as text. */
  private static boolean isInRange(String id, String first, String last) {
    if (isInteger(first) && isInteger(last)) {
      return isInteger(id)
          && Long.parseLong(first) <= Long.parseLong(id)
          && Long.parseLong(id) <= Long.parseLong(last);
    }
    return first.compareTo(id) <= 0 && id.compareTo(last) <= 0;
  }

  private static boolean isInteger(String id) {
    return id.length() < 18
        && id.chars().allMatch(character -> character >= '0' && character <= '9');
  }
}

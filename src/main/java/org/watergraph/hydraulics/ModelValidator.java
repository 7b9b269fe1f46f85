package org.watergraph.hydraulics;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.watergraph.hydraulics.model.Control;
import org.watergraph.hydraulics.model.Curve;
import org.watergraph.hydraulics.model.Demand;
import org.watergraph.hydraulics.model.HydraulicModel;
import org.watergraph.hydraulics.model.HydraulicOptions;
import org.watergraph.hydraulics.model.Link;
import org.watergraph.hydraulics.model.LinkAction;
import org.watergraph.hydraulics.model.Node;
import org.watergraph.hydraulics.model.Premise;
import org.watergraph.hydraulics.model.Rule;
import org.watergraph.hydraulics.model.TimeOptions;
import org.watergraph.hydraulics.model.TimePattern;
import org.watergraph.hydraulics.model.ValveType;

/** Rejects a model with a dangling reference or a value that has no physical meaning. */
final class ModelValidator {
  private final ModelIndex index;
  private final Set<String> regulatedNodeIds = new HashSet<>();
  private String elementType = "";
  private String elementId = "";

  private ModelValidator(ModelIndex index) {
    this.index = index;
  }

  static void validateModel(ModelIndex index) {
    var validator = new ModelValidator(index);
    HydraulicModel model = index.model;
    validator.validateOptions(model.options(), model.times());
    model.patterns().forEach(validator::validatePattern);
    model.nodes().forEach(validator::validateNode);
    model.links().forEach(validator::validateLink);
    model.controls().stream().filter(Control::enabled).forEach(validator::validateControl);
    model.rules().stream().filter(Rule::enabled).forEach(validator::validateRule);
  }

  private void validateOptions(HydraulicOptions options, TimeOptions times) {
    selectElement("section", "OPTIONS");
    requirePositive("viscosity", options.relativeViscosity());
    requirePositive("emitter exponent", options.emitterExponent());
    requireNonNegative("demand multiplier", options.demandMultiplier());
    selectElement("section", "TIMES");
    requirePositive("hydraulic step", (double) times.hydraulicStepS());
    requirePositive("pattern step", (double) times.patternStepS());
    requirePositive("report step", (double) times.reportStepS());
    requireNonNegative("rule step", (double) times.ruleStepS());
    requireNonNegative("pattern start", (double) times.patternStartS());
    requireNonNegative("start clock time", (double) times.startClockTimeS());
  }

  private void validatePattern(TimePattern pattern) {
    selectElement("pattern", pattern.id());
    pattern.multipliers().forEach(multiplier -> requireFinite("multiplier", multiplier));
  }

  private void validateNode(Node node) {
    selectElement("node", node.id());
    requireFinite("elevation", node.elevationM());
    switch (node) {
      case Node.Junction junction -> {
        requireNonNegative("emitter coefficient", junction.emitterCoefficient());
        for (Demand demand : junction.demands()) {
          requireFinite("demand", demand.baseLps());
          requirePattern(demand.patternId());
        }
      }
      case Node.Reservoir reservoir -> requirePattern(reservoir.patternId());
      case Node.Tank tank -> validateTank(tank);
    }
  }

  private void validateTank(Node.Tank tank) {
    requireNonNegative("diameter", tank.diameterM());
    requireNonNegative("minimum level", tank.minLevelM());
    requireFinite("maximum level", tank.maxLevelM());
    if (!(tank.minLevelM() <= tank.initialLevelM() && tank.initialLevelM() <= tank.maxLevelM())) {
      throw createError(
          "has initial level %s m, outside its range of %s to %s m"
              .formatted(tank.initialLevelM(), tank.minLevelM(), tank.maxLevelM()));
    }
    if (tank.volumeCurveId() != null) {
      List<Curve.Point> points = requireCurve(tank.volumeCurveId(), 2);
      for (int i = 1; i < points.size(); i++) {
        requireNonNegative("volume increment", points.get(i).y() - points.get(i - 1).y());
      }
    }
  }

  private void validateLink(Link link) {
    selectElement("link", link.id());
    requireNode(link.fromId());
    requireNode(link.toId());
    switch (link) {
      case Link.Pipe pipe -> {
        requireNonNegative("length", pipe.lengthM());
        requirePositive("diameter", pipe.diameterMm());
        requireNonNegative("roughness", pipe.roughness());
        if (index.model.options().headLossFormula()
            == HydraulicOptions.HeadLossFormula.HAZEN_WILLIAMS) {
          requirePositive("roughness", pipe.roughness());
        }
        requireNonNegative("minor loss", pipe.minorLoss());
        requireNonNegative("leak area", pipe.leakAreaMm2());
        requireNonNegative("leak expansion", pipe.leakExpansionMm2PerM());
      }
      case Link.Pump pump -> validatePump(pump);
      case Link.Valve valve -> validateValve(valve);
    }
  }

  private void validatePump(Link.Pump pump) {
    requireNonNegative("speed", pump.speed());
    requirePattern(pump.speedPatternId());
    if (pump.headCurveId() == null) {
      requirePositive("power", pump.powerKw());
      return;
    }
    List<Curve.Point> points = requireCurve(pump.headCurveId(), 1);
    requirePositive("maximum flow", points.getLast().x());
    requirePositive("maximum head", points.getFirst().y());
    for (int i = 1; i < points.size(); i++) {
      if (points.get(i).y() >= points.get(i - 1).y()) {
        throw createError(
            "has curve \"%s\", whose head does not decrease with flow"
                .formatted(pump.headCurveId()));
      }
    }
  }

  private void validateValve(Link.Valve valve) {
    requirePositive("diameter", valve.diameterMm());
    requireNonNegative("minor loss", valve.minorLoss());
    requireFinite("setting", valve.setting());
    if (valve.type() == ValveType.GPV || valve.curveId() != null) {
      requireCurve(valve.curveId(), valve.type() == ValveType.GPV ? 2 : 1);
    }
    if (valve.type() == ValveType.PRV || valve.type() == ValveType.PSV) {
      String nodeId = valve.type() == ValveType.PRV ? valve.toId() : valve.fromId();
      if (!(requireNode(nodeId) instanceof Node.Junction) || !regulatedNodeIds.add(nodeId)) {
        throw createError(
            "regulates node \"%s\", whose head a tank, reservoir or other valve sets"
                .formatted(nodeId));
      }
    }
  }

  private void validateControl(Control control) {
    selectElement("the control of link", control.action().linkId());
    validateAction(control.action());
    requireFinite("threshold", control.threshold());
    if (control.trigger() == Control.Trigger.ABOVE || control.trigger() == Control.Trigger.BELOW) {
      requireNode(control.nodeId());
    }
  }

  private void validateRule(Rule rule) {
    selectElement("rule", rule.id());
    requirePositive("premise count", rule.premises().size());
    requirePositive("action count", rule.thenActions().size());
    rule.thenActions().forEach(this::validateAction);
    rule.elseActions().forEach(this::validateAction);
    for (Premise premise : rule.premises()) {
      requireFinite("premise value", premise.value());
      if (premise.variable().getScope() == Premise.Scope.NODE) {
        requireNode(premise.elementId());
      } else if (premise.variable().getScope() == Premise.Scope.LINK) {
        requireLink(premise.elementId());
      }
    }
  }

  private void validateAction(LinkAction action) {
    requireLink(action.linkId());
    if ((action.status() == null) == (action.setting() == null)) {
      throw createError("must set either a status or a setting");
    } else if (action.setting() != null) {
      requireFinite("setting", action.setting());
    }
  }

  private List<Curve.Point> requireCurve(@Nullable String id, int minPointCount) {
    List<Curve.Point> points = index.getPoints(id);
    if (points.size() < minPointCount) {
      throw createError(
          "needs curve \"%s\" to have at least %d points, not %d"
              .formatted(id, minPointCount, points.size()));
    }
    for (int i = 0; i < points.size(); i++) {
      requireFinite("curve value", points.get(i).x() + points.get(i).y());
      if (i > 0 && points.get(i).x() <= points.get(i - 1).x()) {
        throw createError("has curve \"%s\", whose x values do not increase".formatted(id));
      }
    }
    return points;
  }

  private Node requireNode(@Nullable String id) {
    requireReference("node", id, index.findNode(id));
    return index.model.nodes().get(index.findNode(id));
  }

  private void requireLink(@Nullable String id) {
    requireReference("link", id, index.findLink(id));
  }

  private void requirePattern(@Nullable String id) {
    if (id != null) {
      requireReference("pattern", id, index.findPattern(id));
    }
  }

  private void requireReference(String type, @Nullable String id, int foundIndex) {
    if (foundIndex == ModelIndex.ABSENT) {
      throw createError("refers to undefined %s \"%s\"".formatted(type, id));
    }
  }

  private void requirePositive(String name, double value) {
    requireValue(value > 0, name, value, "positive");
  }

  private void requireNonNegative(String name, double value) {
    requireValue(value >= 0, name, value, "at least 0");
  }

  private void requireFinite(String name, double value) {
    requireValue(true, name, value, "finite");
  }

  private void requireValue(boolean valid, String name, double value, String expected) {
    if (!valid || !Double.isFinite(value)) {
      throw createError("has %s %s, which must be %s".formatted(name, value, expected));
    }
  }

  private void selectElement(String type, String id) {
    elementType = type;
    elementId = id;
  }

  private HydraulicsException createError(String reason) {
    return HydraulicsException.createInvalidModel(elementType, elementId, reason);
  }
}

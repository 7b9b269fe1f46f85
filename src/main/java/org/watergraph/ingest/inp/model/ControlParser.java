package org.watergraph.ingest.inp.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.watergraph.hydraulics.model.Control;
import org.watergraph.hydraulics.model.Link;
import org.watergraph.hydraulics.model.LinkAction;
import org.watergraph.hydraulics.model.LinkStatus;
import org.watergraph.hydraulics.model.Node;
import org.watergraph.hydraulics.model.Premise;
import org.watergraph.hydraulics.model.Rule;
import org.watergraph.ingest.inp.model.InpSections.Section;

/** Parses [CONTROLS] and [RULES]. A rule with an invalid clause is left out whole. */
final class ControlParser {
  final List<Control> controls = new ArrayList<>();
  private final List<RuleBuilder> ruleBuilders = new ArrayList<>();
  private final OptionsParser options;
  private final ElementTable<Node> nodes;
  private final ElementTable<Link> links;

  private static final class RuleBuilder {
    final InpLine heading;
    final List<Premise> premises = new ArrayList<>();
    final List<LinkAction> thenActions = new ArrayList<>();
    final List<LinkAction> elseActions = new ArrayList<>();
    double priority;
    boolean enabled = true;
    boolean valid = true;

    RuleBuilder(InpLine heading) {
      this.heading = heading;
    }
  }

  ControlParser(
      InpSections sections,
      OptionsParser options,
      ElementTable<Node> nodes,
      ElementTable<Link> links) {
    this.options = options;
    this.nodes = nodes;
    this.links = links;
    sections.parseSection(Section.CONTROLS, this::parseControl);
    sections.parseSection(Section.RULES, this::parseRuleLine);
    for (RuleBuilder rule : ruleBuilders) {
      if (rule.valid && (rule.premises.isEmpty() || rule.thenActions.isEmpty())) {
        rule.valid = false;
        sections.reportError(rule.heading.createError("the rule needs an IF and a THEN clause"));
      }
    }
  }

  List<Rule> createRules() {
    return ruleBuilders.stream()
        .filter(rule -> rule.valid)
        .map(
            rule ->
                new Rule(
                    Objects.requireNonNullElse(rule.heading.findField(1), "rule"),
                    rule.premises,
                    rule.thenActions,
                    rule.elseActions,
                    rule.priority,
                    rule.enabled))
        .toList();
  }

  private void parseControl(InpLine line) {
    LinkAction action = parseAction(line, 1, 2);
    boolean enabled = !line.hasKeyword(line.getFieldCount() - 1, "DISABLED");
    if (line.hasKeyword(4, "TIME")) {
      controls.add(
          new Control(action, Control.Trigger.TIME, null, (double) line.getTimeS(5), enabled));
    } else if (line.hasKeyword(4, "CLOCKTIME")) {
      controls.add(
          new Control(
              action,
              Control.Trigger.CLOCK_TIME,
              null,
              (double) (line.getTimeS(5) % 86_400),
              enabled));
    } else if (line.hasKeyword(6, "ABOVE") || line.hasKeyword(6, "BELOW")) {
      Node node = nodes.getElement(line, 5);
      double factor =
          node instanceof Node.Junction ? options.getPressureM() : options.flowUnit.getLengthM();
      controls.add(
          new Control(
              action,
              line.hasKeyword(6, "ABOVE") ? Control.Trigger.ABOVE : Control.Trigger.BELOW,
              node.id(),
              line.getNumber(7, "threshold", factor),
              enabled));
    } else {
      throw line.createError(
          "the control needs AT TIME, AT CLOCKTIME, or IF NODE with ABOVE or BELOW");
    }
  }

  private LinkAction parseAction(InpLine line, int linkIndex, int valueIndex) {
    Link link = links.getElement(line, linkIndex);
    LinkStatus status = line.findStatus(valueIndex);
    return new LinkAction(
        link.id(),
        status,
        status == null
            ? line.getNumber(valueIndex, "status or setting", options.getSettingFactor(link))
            : null);
  }

  private void parseRuleLine(InpLine line) {
    if (line.hasKeyword(0, "RULE")) {
      ruleBuilders.add(new RuleBuilder(line));
    } else if (ruleBuilders.isEmpty()) {
      throw line.createError("the clause does not follow a RULE line");
    } else if (ruleBuilders.getLast().valid) {
      try {
        parseClause(line, ruleBuilders.getLast());
      } catch (InpFormatException e) {
        ruleBuilders.getLast().valid = false;
        throw e;
      }
    }
  }

  private void parseClause(InpLine line, RuleBuilder rule) {
    switch (line.getKeyword(0)) {
      case "IF" -> rule.premises.add(parsePremise(line, Premise.Conjunction.AND));
      case "OR" -> rule.premises.add(parsePremise(line, Premise.Conjunction.OR));
      case "THEN" -> rule.thenActions.add(parseAction(line, 2, 5));
      case "ELSE" -> rule.elseActions.add(parseAction(line, 2, 5));
      case "AND" -> {
        if (rule.thenActions.isEmpty()) {
          rule.premises.add(parsePremise(line, Premise.Conjunction.AND));
        } else {
          (rule.elseActions.isEmpty() ? rule.thenActions : rule.elseActions)
              .add(parseAction(line, 2, 5));
        }
      }
      case "PRIORITY" -> rule.priority = line.getNumber(1, "priority", 1);
      case "DISABLED" -> rule.enabled = false;
      default -> throw line.createKeywordError(0, "rule clause");
    }
  }

  private Premise parsePremise(InpLine line, Premise.Conjunction conjunction) {
    Premise.Scope scope =
        switch (line.getKeyword(1)) {
          case "NODE", "JUNCTION", "JUNC", "RESERVOIR", "RESERV", "TANK" -> Premise.Scope.NODE;
          case "LINK", "PIPE", "PUMP", "VALVE" -> Premise.Scope.LINK;
          case "SYSTEM" -> Premise.Scope.SYSTEM;
          default -> throw line.createKeywordError(1, "object type");
        };
    String elementId =
        switch (scope) {
          case NODE -> nodes.getElement(line, 2).id();
          case LINK -> links.getElement(line, 2).id();
          case SYSTEM -> null;
        };
    int variableIndex = scope == Premise.Scope.SYSTEM ? 2 : 3;
    int valueIndex = variableIndex + 2;
    Premise.Variable variable =
        Arrays.stream(Premise.Variable.values())
            .filter(
                value ->
                    value.getScope() == scope
                        && line.getKeyword(variableIndex)
                            .replace("GRADE", "HEAD")
                            .equals(getKeyword(value)))
            .findFirst()
            .orElseThrow(() -> line.createKeywordError(variableIndex, "attribute"));
    LinkStatus status = line.findStatus(valueIndex);
    if (variable == Premise.Variable.STATUS && status == null) {
      throw line.createKeywordError(valueIndex, "status");
    }
    double value =
        switch (variable) {
          case STATUS -> 0;
          case TIME, CLOCK_TIME, FILL_TIME, DRAIN_TIME -> (double) line.getTimeS(valueIndex);
          case DEMAND, SYSTEM_DEMAND, FLOW ->
              line.getNumber(valueIndex, "flow", options.flowUnit.lps);
          case HEAD, LEVEL -> line.getNumber(valueIndex, "level", options.flowUnit.getLengthM());
          case PRESSURE -> line.getNumber(valueIndex, "pressure", options.getPressureM());
          case SETTING ->
              line.getNumber(
                  valueIndex, "setting", options.getSettingFactor(links.getElement(line, 2)));
        };
    return new Premise(
        conjunction, variable, elementId, parseRelation(line, variableIndex + 1), value, status);
  }

  /** A variable's name in an INP file. */
  static String getKeyword(Premise.Variable variable) {
    return variable.name().replace("SYSTEM", "").replace("_", "");
  }

  private static Premise.Relation parseRelation(InpLine line, int index) {
    return switch (line.getKeyword(index)) {
      case "=", "IS" -> Premise.Relation.EQUAL;
      case "<>", "NOT" -> Premise.Relation.NOT_EQUAL;
      case "<", "BELOW" -> Premise.Relation.LESS;
      case "<=" -> Premise.Relation.LESS_OR_EQUAL;
      case ">", "ABOVE" -> Premise.Relation.GREATER;
      case ">=" -> Premise.Relation.GREATER_OR_EQUAL;
      default -> throw line.createKeywordError(index, "relation");
    };
  }
}

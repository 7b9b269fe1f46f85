package org.watergraph.ingest.inp.model;

import java.util.List;
import java.util.Objects;
import org.watergraph.hydraulics.model.Control;
import org.watergraph.hydraulics.model.LinkAction;
import org.watergraph.hydraulics.model.Premise;
import org.watergraph.hydraulics.model.Rule;
import org.watergraph.ingest.inp.model.InpSections.Section;

/** Writes [CONTROLS] and [RULES]. */
final class ControlWriter {
  private final InpOutput output;
  private final IdMapping ids;

  ControlWriter(InpOutput output, IdMapping ids) {
    this.output = output;
    this.ids = ids;
  }

  void writeControl(Control control) {
    String condition =
        switch (control.trigger()) {
          case TIME -> "AT TIME " + InpOutput.formatTime(control.threshold());
          case CLOCK_TIME -> "AT CLOCKTIME " + InpOutput.formatTime(control.threshold());
          case ABOVE, BELOW ->
              "IF NODE %s %s %s"
                  .formatted(ids.mapId(control.nodeId()), control.trigger(), control.threshold());
        };
    output.addLine(
        Section.CONTROLS,
        "LINK",
        ids.mapId(control.action().linkId()),
        getValue(control.action()),
        condition,
        control.enabled() ? "" : "DISABLED");
  }

  void writeRule(Rule rule) {
    output.addLine(Section.RULES, "RULE", ids.mapId(rule.id()));
    for (int i = 0; i < rule.premises().size(); i++) {
      Premise premise = rule.premises().get(i);
      output.addLine(
          Section.RULES,
          i == 0 ? "IF" : premise.conjunction(),
          premise.variable().getScope(),
          ids.mapId(premise.elementId()),
          ControlParser.getKeyword(premise.variable()),
          getSymbol(premise.relation()),
          getValue(premise));
    }
    writeActions("THEN", rule.thenActions());
    writeActions("ELSE", rule.elseActions());
    output.addLine(Section.RULES, "PRIORITY", rule.priority());
    if (!rule.enabled()) {
      output.addLine(Section.RULES, "DISABLED");
    }
  }

  private void writeActions(String keyword, List<LinkAction> actions) {
    for (int i = 0; i < actions.size(); i++) {
      LinkAction action = actions.get(i);
      output.addLine(
          Section.RULES,
          i == 0 ? keyword : "AND",
          "LINK",
          ids.mapId(action.linkId()),
          action.status() == null ? "SETTING" : "STATUS",
          "IS",
          getValue(action));
    }
  }

  private static Object getValue(LinkAction action) {
    return action.status() == null ? Objects.requireNonNull(action.setting()) : action.status();
  }

  private static Object getValue(Premise premise) {
    return switch (premise.variable()) {
      case STATUS -> Objects.requireNonNull(premise.status());
      case TIME, CLOCK_TIME -> InpOutput.formatTime(premise.value());
      case FILL_TIME, DRAIN_TIME -> premise.value() / 3600;
      default -> premise.value();
    };
  }

  private static String getSymbol(Premise.Relation relation) {
    return switch (relation) {
      case EQUAL -> "=";
      case NOT_EQUAL -> "<>";
      case LESS -> "<";
      case LESS_OR_EQUAL -> "<=";
      case GREATER -> ">";
      case GREATER_OR_EQUAL -> ">=";
    };
  }
}

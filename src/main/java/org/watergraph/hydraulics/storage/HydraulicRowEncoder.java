package org.watergraph.hydraulics.storage;

import static org.watergraph.model.HydraulicTable.HYDRAULIC_CLAUSE;
import static org.watergraph.model.HydraulicTable.HYDRAULIC_CONTROL;
import static org.watergraph.model.HydraulicTable.HYDRAULIC_CURVE;
import static org.watergraph.model.HydraulicTable.HYDRAULIC_DEMAND;
import static org.watergraph.model.HydraulicTable.HYDRAULIC_LINK;
import static org.watergraph.model.HydraulicTable.HYDRAULIC_NODE;
import static org.watergraph.model.HydraulicTable.HYDRAULIC_OPTION;
import static org.watergraph.model.HydraulicTable.HYDRAULIC_PATTERN;
import static org.watergraph.model.HydraulicTable.HYDRAULIC_RULE;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;
import org.watergraph.hydraulics.model.Control;
import org.watergraph.hydraulics.model.Curve;
import org.watergraph.hydraulics.model.Demand;
import org.watergraph.hydraulics.model.HydraulicOptions;
import org.watergraph.hydraulics.model.LinkAction;
import org.watergraph.hydraulics.model.Premise;
import org.watergraph.hydraulics.model.Rule;
import org.watergraph.hydraulics.model.TimeOptions;
import org.watergraph.hydraulics.model.TimePattern;
import org.watergraph.model.HydraulicRow;
import org.watergraph.model.HydraulicTable;

/** Converts {@link HydraulicData} to the registry's rows. */
public final class HydraulicRowEncoder {
  private final List<HydraulicRow> rows = new ArrayList<>();

  private HydraulicRowEncoder() {}

  /** Returns the rows, grouped by table. Pattern, curve and rule ids must be unique. */
  public static List<HydraulicRow> encodeData(HydraulicData data) {
    HydraulicRowEncoder encoder = new HydraulicRowEncoder();
    encoder.addOptions(data.options(), data.times(), data.defaultPatternId());
    data.patterns().forEach(encoder::addPattern);
    data.curves().forEach(encoder::addCurve);
    data.demandsByAssetId().forEach(encoder::addDemands);
    data.nodesByAssetId().forEach(encoder::addNode);
    data.linksById().forEach(encoder::addLink);
    forEachNumbered(data.controls(), encoder::addControl);
    forEachNumbered(data.rules(), encoder::addRule);
    encoder.rows.sort(Comparator.comparing(HydraulicRow::table));
    return encoder.rows;
  }

  private void addOptions(
      HydraulicOptions options, TimeOptions times, @Nullable String defaultPatternId) {
    addRow(
        HYDRAULIC_OPTION,
        options.headLossFormula(),
        options.specificGravity(),
        options.relativeViscosity(),
        options.demandMultiplier(),
        defaultPatternId,
        options.emitterExponent(),
        options.emitterBackflow(),
        options.maxTrials(),
        options.accuracy(),
        options.checkFrequency(),
        options.maxCheck(),
        options.dampLimit(),
        options.pressureDriven(),
        options.minimumPressureM(),
        options.requiredPressureM(),
        options.pressureExponent(),
        times.durationS(),
        times.hydraulicStepS(),
        times.patternStepS(),
        times.patternStartS(),
        times.reportStepS(),
        times.ruleStepS(),
        times.startClockTimeS());
  }

  private void addPattern(TimePattern pattern) {
    forEachNumbered(
        pattern.multipliers().isEmpty() ? List.of(1.0) : pattern.multipliers(),
        (multiplier, seq) -> addRow(HYDRAULIC_PATTERN, pattern.id(), seq, multiplier));
  }

  private void addCurve(Curve curve) {
    forEachNumbered(
        curve.points(),
        (point, seq) ->
            addRow(HYDRAULIC_CURVE, curve.id(), seq, curve.type(), point.x(), point.y()));
  }

  private void addDemands(String assetId, List<Demand> demands) {
    forEachNumbered(
        demands,
        (demand, seq) ->
            addRow(
                HYDRAULIC_DEMAND,
                assetId,
                seq,
                demand.baseLps(),
                demand.patternId(),
                demand.category()));
  }

  private void addNode(String assetId, NodeParameters node) {
    addRow(
        HYDRAULIC_NODE,
        assetId,
        node.emitterCoefficient(),
        node.headPatternId(),
        node.minVolumeM3(),
        node.volumeCurveId(),
        node.canOverflow());
  }

  private void addLink(String linkId, LinkParameters link) {
    addRow(
        HYDRAULIC_LINK,
        linkId,
        link.type(),
        link.initialStatus(),
        link.setting(),
        link.minorLoss(),
        link.curveId(),
        link.powerKw(),
        link.speedPatternId(),
        link.leakAreaMm2(),
        link.leakExpansionMm2PerM());
  }

  private void addControl(Control control, int seq) {
    LinkAction action = control.action();
    addRow(
        HYDRAULIC_CONTROL,
        action.linkId(),
        seq,
        action.status(),
        action.setting(),
        control.trigger(),
        control.nodeId(),
        control.threshold(),
        control.enabled());
  }

  private void addRule(Rule rule, int ruleSeq) {
    addRow(HYDRAULIC_RULE, rule.id(), ruleSeq, rule.priority(), rule.enabled());
    int seq = 0;
    for (Premise premise : rule.premises()) {
      addRow(
          HYDRAULIC_CLAUSE,
          rule.id(),
          ++seq,
          premise.conjunction(),
          premise.variable(),
          premise.elementId(),
          premise.relation(),
          premise.status(),
          premise.value());
    }
    for (LinkAction action : rule.thenActions()) {
      addAction(rule, ++seq, "THEN", action);
    }
    for (LinkAction action : rule.elseActions()) {
      addAction(rule, ++seq, "ELSE", action);
    }
  }

  private void addAction(Rule rule, int seq, String keyword, LinkAction action) {
    addRow(
        HYDRAULIC_CLAUSE,
        rule.id(),
        seq,
        keyword,
        null,
        action.linkId(),
        null,
        action.status(),
        action.setting());
  }

  private void addRow(HydraulicTable table, @Nullable Object... values) {
    rows.add(HydraulicRow.createRow(table, values));
  }

  /** Numbers the elements from 1. */
  private static <T> void forEachNumbered(List<T> elements, ObjIntConsumer<T> action) {
    for (int index = 0; index < elements.size(); index++) {
      action.accept(elements.get(index), index + 1);
    }
  }
}

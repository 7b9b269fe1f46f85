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
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.hydraulics.model.Control;
import org.watergraph.hydraulics.model.Curve;
import org.watergraph.hydraulics.model.Demand;
import org.watergraph.hydraulics.model.HydraulicOptions;
import org.watergraph.hydraulics.model.LinkAction;
import org.watergraph.hydraulics.model.LinkStatus;
import org.watergraph.hydraulics.model.Premise;
import org.watergraph.hydraulics.model.Rule;
import org.watergraph.hydraulics.model.TimeOptions;
import org.watergraph.hydraulics.model.TimePattern;
import org.watergraph.model.HydraulicRow;
import org.watergraph.model.HydraulicTable;

/**
 * Converts the registry's rows to {@link HydraulicData}. A null option or parameter has its
 * default.
 */
public final class HydraulicRowDecoder {
  private final Map<HydraulicTable, List<HydraulicRow>> rowsByTable;

  private enum Keyword {
    AND,
    OR,
    THEN,
    ELSE
  }

  private HydraulicRowDecoder(Collection<HydraulicRow> rows) {
    rowsByTable = rows.stream().collect(Collectors.groupingBy(HydraulicRow::table));
  }

  /** Takes rows in any order. Throws {@link InvalidRequestException} for an invalid value. */
  public static HydraulicData decodeRows(Collection<HydraulicRow> rows) {
    return new HydraulicRowDecoder(rows).createData();
  }

  private HydraulicData createData() {
    List<HydraulicRow> optionRows = listRows(HYDRAULIC_OPTION);
    if (optionRows.size() > 1) {
      throw optionRows.getLast().createException("head_loss_formula", "only one row");
    }
    HydraulicRow options = optionRows.isEmpty() ? null : optionRows.getFirst();
    Map<String, List<HydraulicRow>> clauses = decodeGroups(HYDRAULIC_CLAUSE, rows -> rows);
    return new HydraulicData(
        options == null ? HydraulicOptions.DEFAULT : decodeOptions(options),
        options == null ? TimeOptions.DEFAULT : decodeTimes(options),
        options == null ? null : options.findText("default_pattern_id"),
        List.copyOf(decodeGroups(HYDRAULIC_PATTERN, HydraulicRowDecoder::decodePattern).values()),
        List.copyOf(decodeGroups(HYDRAULIC_CURVE, HydraulicRowDecoder::decodeCurve).values()),
        decodeGroups(
            HYDRAULIC_DEMAND,
            rows -> rows.stream().map(HydraulicRowDecoder::decodeDemand).toList()),
        decodeGroups(HYDRAULIC_NODE, rows -> decodeNode(rows.getFirst())),
        decodeGroups(HYDRAULIC_LINK, rows -> decodeLink(rows.getFirst())),
        listRows(HYDRAULIC_CONTROL).stream().map(HydraulicRowDecoder::decodeControl).toList(),
        listRows(HYDRAULIC_RULE).stream()
            .map(row -> decodeRule(row, clauses.getOrDefault(row.getKey(), List.of())))
            .toList());
  }

  /** Returns the rows in order of {@code seq}, if the table has it. */
  private List<HydraulicRow> listRows(HydraulicTable table) {
    List<HydraulicRow> rows = rowsByTable.getOrDefault(table, List.of());
    return table.isSequenced()
        ? rows.stream().sorted(Comparator.comparingDouble(row -> row.getNumber("seq"))).toList()
        : rows;
  }

  private <T> Map<String, T> decodeGroups(
      HydraulicTable table, Function<List<HydraulicRow>, T> decoder) {
    Map<String, T> decoded = new LinkedHashMap<>();
    listRows(table).stream()
        .collect(
            Collectors.groupingBy(HydraulicRow::getKey, LinkedHashMap::new, Collectors.toList()))
        .forEach((key, rows) -> decoded.put(key, decoder.apply(rows)));
    return decoded;
  }

  private static HydraulicOptions decodeOptions(HydraulicRow row) {
    HydraulicOptions defaults = HydraulicOptions.DEFAULT;
    return new HydraulicOptions(
        row.getConstant("head_loss_formula", HydraulicOptions.HeadLossFormula.class),
        row.getNumber("specific_gravity", defaults.specificGravity()),
        row.getNumber("relative_viscosity", defaults.relativeViscosity()),
        row.getNumber("demand_multiplier", defaults.demandMultiplier()),
        row.getNumber("emitter_exponent", defaults.emitterExponent()),
        row.getFlag("emitter_backflow", defaults.emitterBackflow()),
        (int) row.getNumber("max_trials", defaults.maxTrials()),
        row.getNumber("accuracy", defaults.accuracy()),
        (int) row.getNumber("check_frequency", defaults.checkFrequency()),
        (int) row.getNumber("max_check", defaults.maxCheck()),
        row.getNumber("damp_limit", defaults.dampLimit()),
        row.getFlag("pressure_driven", defaults.pressureDriven()),
        row.getNumber("minimum_pressure_m", defaults.minimumPressureM()),
        row.getNumber("required_pressure_m", defaults.requiredPressureM()),
        row.getNumber("pressure_exponent", defaults.pressureExponent()));
  }

  private static TimeOptions decodeTimes(HydraulicRow row) {
    TimeOptions defaults = TimeOptions.DEFAULT;
    return new TimeOptions(
        getSeconds(row, "duration_s", defaults.durationS()),
        getSeconds(row, "hydraulic_step_s", defaults.hydraulicStepS()),
        getSeconds(row, "pattern_step_s", defaults.patternStepS()),
        getSeconds(row, "pattern_start_s", defaults.patternStartS()),
        getSeconds(row, "report_step_s", defaults.reportStepS()),
        getSeconds(row, "rule_step_s", defaults.ruleStepS()),
        getSeconds(row, "start_clock_time_s", defaults.startClockTimeS()));
  }

  private static long getSeconds(HydraulicRow row, String column, long defaultValue) {
    return Math.round(row.getNumber(column, (double) defaultValue));
  }

  private static TimePattern decodePattern(List<HydraulicRow> rows) {
    return new TimePattern(
        rows.getFirst().getKey(), rows.stream().map(row -> row.getNumber("multiplier")).toList());
  }

  private static Curve decodeCurve(List<HydraulicRow> rows) {
    return new Curve(
        rows.getFirst().getKey(),
        rows.getFirst().getConstant("curve_type", Curve.Type.class),
        rows.stream().map(row -> new Curve.Point(row.getNumber("x"), row.getNumber("y"))).toList());
  }

  private static Demand decodeDemand(HydraulicRow row) {
    return new Demand(
        row.getNumber("base_lps"), row.findText("pattern_id"), row.findText("category"));
  }

  private static NodeParameters decodeNode(HydraulicRow row) {
    return new NodeParameters(
        row.getNumber("emitter_coefficient", 0),
        row.findText("head_pattern_id"),
        row.getNumber("min_volume_m3", 0),
        row.findText("volume_curve_id"),
        row.getFlag("can_overflow", false));
  }

  private static LinkParameters decodeLink(HydraulicRow row) {
    LinkParameters.Type type = row.getConstant("link_type", LinkParameters.Type.class);
    return new LinkParameters(
        type,
        Objects.requireNonNullElse(
            row.findConstant("initial_status", LinkStatus.class),
            type.isValve() ? LinkStatus.ACTIVE : LinkStatus.OPEN),
        row.getNumber("setting", type == LinkParameters.Type.PUMP ? 1 : 0),
        row.getNumber("minor_loss", 0),
        row.findText("curve_id"),
        row.getNumber("power_kw", 0),
        row.findText("speed_pattern_id"),
        row.getNumber("leak_area_mm2", 0),
        row.getNumber("leak_expansion_mm2_per_m", 0));
  }

  private static Control decodeControl(HydraulicRow row) {
    return new Control(
        decodeAction(row, "link_id", "setting"),
        row.getConstant("trigger_type", Control.Trigger.class),
        row.findText("asset_id"),
        row.getNumber("threshold"),
        row.getFlag("enabled", true));
  }

  private static LinkAction decodeAction(
      HydraulicRow row, String linkColumn, String settingColumn) {
    LinkStatus status = row.findConstant("status", LinkStatus.class);
    return new LinkAction(
        row.getText(linkColumn), status, status == null ? row.getNumber(settingColumn) : null);
  }

  private static Rule decodeRule(HydraulicRow rule, List<HydraulicRow> clauses) {
    List<Premise> premises = new ArrayList<>();
    List<LinkAction> thenActions = new ArrayList<>();
    List<LinkAction> elseActions = new ArrayList<>();
    for (HydraulicRow clause : clauses) {
      switch (clause.getConstant("keyword", Keyword.class)) {
        case AND, OR -> premises.add(decodePremise(clause));
        case THEN -> thenActions.add(decodeAction(clause, "element_id", "operand"));
        case ELSE -> elseActions.add(decodeAction(clause, "element_id", "operand"));
      }
    }
    return new Rule(
        rule.getKey(),
        premises,
        thenActions,
        elseActions,
        rule.getNumber("priority", 0),
        rule.getFlag("enabled", true));
  }

  private static Premise decodePremise(HydraulicRow row) {
    Premise.Variable variable = row.getConstant("variable_name", Premise.Variable.class);
    boolean comparesStatus = variable == Premise.Variable.STATUS;
    return new Premise(
        row.getConstant("keyword", Premise.Conjunction.class),
        variable,
        variable.getScope() == Premise.Scope.SYSTEM ? null : row.getText("element_id"),
        row.getConstant("relation", Premise.Relation.class),
        comparesStatus ? 0 : row.getNumber("operand"),
        comparesStatus ? row.getConstant("status", LinkStatus.class) : null);
  }
}

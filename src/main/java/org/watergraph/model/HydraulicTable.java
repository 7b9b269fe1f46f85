package org.watergraph.model;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * The registry's tables for the parts of a hydraulic model that are not attributes of an asset or a
 * pipe. The first column is the key. Rows that share a key differ in {@code seq}, the second
 * column.
 */
@SuppressWarnings("ImmutableEnumChecker") // both lists are unmodifiable
public enum HydraulicTable {
  /** At most one row. */
  HYDRAULIC_OPTION(
      """
      head_loss_formula TEXT, specific_gravity REAL, relative_viscosity REAL,
      demand_multiplier REAL, default_pattern_id TEXT, emitter_exponent REAL,
      emitter_backflow INTEGER, max_trials INTEGER, accuracy REAL, check_frequency INTEGER,
      max_check INTEGER, damp_limit REAL, pressure_driven INTEGER, minimum_pressure_m REAL,
      required_pressure_m REAL, pressure_exponent REAL, duration_s INTEGER,
      hydraulic_step_s INTEGER, pattern_step_s INTEGER, pattern_start_s INTEGER,
      report_step_s INTEGER, rule_step_s INTEGER, start_clock_time_s INTEGER"""),
  /** One row for each multiplier. */
  HYDRAULIC_PATTERN(
      """
      pattern_id TEXT, seq INTEGER, multiplier REAL"""),
  /** One row for each point. */
  HYDRAULIC_CURVE(
      """
      curve_id TEXT, seq INTEGER, curve_type TEXT, x REAL, y REAL"""),
  /** The categories of an asset's demand. */
  HYDRAULIC_DEMAND(
      """
      asset_id TEXT, seq INTEGER, base_lps REAL, pattern_id TEXT, category TEXT"""),
  /** Parameters of a junction, reservoir or tank that are not asset attributes. */
  HYDRAULIC_NODE(
      """
      asset_id TEXT, emitter_coefficient REAL, head_pattern_id TEXT, min_volume_m3 REAL,
      volume_curve_id TEXT, can_overflow INTEGER"""),
  /** Parameters of a pipe, or of the asset that represents a pump or valve. */
  HYDRAULIC_LINK(
      """
      link_id TEXT, link_type TEXT, initial_status TEXT, setting REAL, minor_loss REAL,
      curve_id TEXT, power_kw REAL, speed_pattern_id TEXT, leak_area_mm2 REAL,
      leak_expansion_mm2_per_m REAL"""),
  /** Simple controls, which apply in order of seq. */
  HYDRAULIC_CONTROL(
      """
      link_id TEXT, seq INTEGER, status TEXT, setting REAL, trigger_type TEXT, asset_id TEXT,
      threshold REAL, enabled INTEGER"""),
  /** Rules, which apply in order of seq. */
  HYDRAULIC_RULE(
      """
      rule_id TEXT, seq INTEGER, priority REAL, enabled INTEGER"""),
  /** The premises and actions of each rule. */
  HYDRAULIC_CLAUSE(
      """
      rule_id TEXT, seq INTEGER, keyword TEXT, variable_name TEXT, element_id TEXT,
      relation TEXT, status TEXT, operand REAL""");

  private final List<Column> columns;
  private final List<String> columnNames;

  /** A value is a String, a Long or a Double. A flag is the INTEGER 0 or 1. */
  public enum ColumnType {
    TEXT,
    INTEGER,
    REAL
  }

  /** A column, whose name is the same in the registry and in an export. */
  public record Column(String name, ColumnType type) {}

  HydraulicTable(String definitions) {
    columns =
        Stream.of(definitions.split(",\\s", -1))
            .map(definition -> definition.split(" ", -1))
            .map(words -> new Column(words[0], ColumnType.valueOf(words[1])))
            .toList();
    columnNames = columns.stream().map(Column::name).toList();
  }

  public List<Column> getColumns() {
    return columns;
  }

  public List<String> getColumnNames() {
    return columnNames;
  }

  /** Returns the name of its file in an export or an import. */
  public String getFileName() {
    return name().toLowerCase(Locale.ROOT) + ".csv";
  }

  /** Returns whether it has the column {@code seq}. */
  public boolean isSequenced() {
    return columnNames.get(1).equals("seq");
  }
}

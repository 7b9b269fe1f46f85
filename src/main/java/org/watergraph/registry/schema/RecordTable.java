package org.watergraph.registry.schema;

import static java.sql.Types.CLOB;
import static java.sql.Types.DATE;
import static java.sql.Types.DOUBLE;
import static java.sql.Types.INTEGER;
import static java.sql.Types.SMALLINT;
import static java.sql.Types.VARCHAR;

import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.watergraph.model.AssetAttribute;
import org.watergraph.model.Attribute;
import org.watergraph.model.HydraulicTable;
import org.watergraph.model.PipeAttribute;

/**
 * The tables that an import replaces. Columns are in the order that {@code RecordRowMapper} and
 * {@code RowBatch} use.
 */
public enum RecordTable {
  ASSET_DETAIL(AssetAttribute.ALL),
  ASSET_FEEDS(PipeAttribute.ALL),
  ASSET_HISTORY("asset_id", "asset_id, event_date, kind, note", VARCHAR, DATE, VARCHAR, VARCHAR),
  HYDRAULIC_OPTION(HydraulicTable.HYDRAULIC_OPTION),
  HYDRAULIC_PATTERN(HydraulicTable.HYDRAULIC_PATTERN),
  HYDRAULIC_CURVE(HydraulicTable.HYDRAULIC_CURVE),
  HYDRAULIC_DEMAND(HydraulicTable.HYDRAULIC_DEMAND),
  HYDRAULIC_NODE(HydraulicTable.HYDRAULIC_NODE),
  HYDRAULIC_LINK(HydraulicTable.HYDRAULIC_LINK),
  HYDRAULIC_CONTROL(HydraulicTable.HYDRAULIC_CONTROL),
  HYDRAULIC_RULE(HydraulicTable.HYDRAULIC_RULE),
  HYDRAULIC_CLAUSE(HydraulicTable.HYDRAULIC_CLAUSE);

  private static final int IDS_PER_QUERY = 500;

  private final String graphColumns;
  private final String columns;

  @SuppressWarnings("ImmutableEnumChecker") // private and never modified
  private final int[] sqlTypes;

  RecordTable(List<? extends Attribute> attributes) {
    this(
        joinColumns(attributes.stream().filter(Attribute::isGraphAttribute)),
        joinColumns(attributes.stream()) + ", specs",
        IntStream.concat(attributes.stream().mapToInt(RecordTable::toSqlType), IntStream.of(CLOB))
            .toArray());
  }

  RecordTable(HydraulicTable table) {
    this(
        "",
        String.join(", ", table.getColumnNames()),
        table.getColumns().stream().mapToInt(RecordTable::toSqlType).toArray());
  }

  RecordTable(String graphColumns, String columns, int... sqlTypes) {
    this.graphColumns = graphColumns;
    this.columns = columns;
    this.sqlTypes = sqlTypes;
  }

  public static RecordTable forHydraulicTable(HydraulicTable table) {
    return valueOf(table.name());
  }

  private static int toSqlType(HydraulicTable.Column column) {
    return switch (column.type()) {
      case TEXT -> VARCHAR;
      case INTEGER -> INTEGER;
      case REAL -> DOUBLE;
    };
  }

  private static String joinColumns(Stream<? extends Attribute> attributes) {
    return attributes.map(Attribute::getColumn).collect(Collectors.joining(", "));
  }

  private static int toSqlType(Attribute attribute) {
    return switch (attribute.getType()) {
      case TEXT, STATUS -> VARCHAR;
      case INTEGER -> INTEGER;
      case BOOLEAN -> SMALLINT;
      case DOUBLE -> DOUBLE;
      case DATE -> DATE;
      case LINE -> CLOB;
    };
  }

  /** The column that holds the id. */
  public String getKeyColumn() {
    return columns.substring(0, columns.indexOf(','));
  }

  /** The columns that the graph holds. */
  public String getGraphColumns() {
    return graphColumns;
  }

  public String getColumns() {
    return columns;
  }

  public List<String> getColumnList() {
    return Arrays.asList(columns.split(", "));
  }

  public int getColumnCount() {
    return sqlTypes.length;
  }

  public int getSqlType(int column) {
    return sqlTypes[column];
  }

  public String buildSelect(String selectList) {
    return "SELECT " + selectList + " FROM " + this;
  }

  /** Runs {@code select} on the rows with {@code ids}, in queries of {@code IDS_PER_QUERY} ids. */
  public void queryByIds(
      JdbcTemplate jdbc, String select, Collection<String> ids, RowCallbackHandler sink) {
    // Sorting makes consecutive queries read adjacent index pages.
    Object[] sorted = ids.stream().sorted().distinct().toArray();
    for (int from = 0; from < sorted.length; from += IDS_PER_QUERY) {
      Object[] idBatch =
          Arrays.copyOfRange(sorted, from, Math.min(sorted.length, from + IDS_PER_QUERY));
      jdbc.query(
          select + " WHERE " + getKeyColumn() + " IN " + buildPlaceholders(idBatch.length),
          sink,
          idBatch);
    }
  }

  public static String buildPlaceholders(int count) {
    return "(" + String.join(",", Collections.nCopies(count, "?")) + ")";
  }
}

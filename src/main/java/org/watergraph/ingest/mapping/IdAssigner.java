package org.watergraph.ingest.mapping;

import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import org.locationtech.jts.geom.Geometry;
import org.watergraph.ingest.format.TableRow;
import org.watergraph.ingest.report.InvalidRowException;
import org.watergraph.ingest.staging.StagedRecords;
import org.watergraph.model.TextNormalizer;

/** Assigns ids to a layer's rows. GIS layers often have none, or only layer-local numbers. */
final class IdAssigner {
  private static final Set<String> ROW_NUMBER_COLUMNS = Set.of("objectid", "fid", "gid", "ogcfid");
  private static final Set<String> LABEL_COLUMNS = Set.of("name", "label", "code", "codigo");

  private static final Pattern NUMBER = Pattern.compile("\\d{1,18}");

  private final ImportLayer layer;
  private final ColumnMapping columns;
  private final ImportField field;
  private final LongSet numericIds = new LongOpenHashSet();
  private boolean prefixed;

  IdAssigner(ImportLayer layer, ColumnMapping columns, ImportField field) {
    this.layer = layer;
    this.columns = columns;
    this.field = field;
    List<Integer> candidates = columns.getCandidates(field);
    if (layer.isGiswater()) {
      // Its arcs reference nodes by node_id, and asset_id is an external system's number.
      int externalIdColumn = ColumnMapping.indexOf(layer.getMetadata().columns(), "asset_id");
      candidates = candidates.stream().filter(column -> column != externalIdColumn).toList();
    }
    boolean gis = layer.getMetadata().spatial() && !layer.isExport();
    boolean labelled =
        field == ImportField.PIPE_ID
            && LABEL_COLUMNS.contains(TextNormalizer.toKey(columns.getColumnName(field)));
    if ((gis || labelled) && !columns.isExplicit(field)) {
      columns.assignColumn(
          field,
          candidates.stream().filter(this::isIdColumn).findFirst().orElse(ColumnMapping.NO_COLUMN));
    }
  }

  /** A column with an id-like name may be empty, all zeros, or filled with street names. */
  private boolean isIdColumn(int column) {
    Set<String> values = new HashSet<>();
    int[] nonEmptyCount = {0};
    layer
        .table()
        .forEachRow(
            row -> {
              if (!TextNormalizer.isMissingValue(row.getCell(column))) {
                values.add(row.getCell(column));
                nonEmptyCount[0]++;
              }
            });
    boolean label =
        LABEL_COLUMNS.contains(TextNormalizer.toKey(layer.getMetadata().columns().get(column)));
    if (values.isEmpty()
        || (nonEmptyCount[0] > 1 && values.equals(Set.of("0")))
        || (label && values.size() < 0.9 * nonEmptyCount[0])) {
      return false;
    }
    numericIds.clear();
    if (values.stream().allMatch(NUMBER.asMatchPredicate())) {
      values.forEach(value -> numericIds.add(Long.parseLong(value)));
    }
    return true;
  }

  /** Returns whether the ids are GIS row numbers, which have no meaning outside the layer. */
  boolean areRowNumbers() {
    return layer.getMetadata().spatial()
        && ROW_NUMBER_COLUMNS.contains(TextNormalizer.toKey(columns.getColumnName(field)));
  }

  /**
   * Returns whether a GIS layer has no id column other than row numbers, and no option names one.
   */
  boolean lacksIds() {
    return layer.getMetadata().spatial()
        && !layer.isExport()
        && !columns.isExplicit(field)
        && (!columns.hasField(field) || areRowNumbers());
  }

  /** Reads ids from the column {@code name}, if the layer has it and it has values. */
  void assignIdColumn(String name) {
    int column = layer.getMetadata().columns().indexOf(name);
    if (column != ColumnMapping.NO_COLUMN && isIdColumn(column)) {
      columns.assignColumn(field, column);
    }
  }

  /** Returns whether both layers have only numeric ids, and share some. */
  boolean collidesWith(IdAssigner other) {
    return other != this
        && other.field == field
        && numericIds.longStream().anyMatch(other.numericIds::contains);
  }

  /** Prefixes every id with the layer's name. */
  void enableLayerPrefix() {
    prefixed = true;
  }

  /** Returns the id in {@code row}, or an empty string. */
  String readId(TableRow row) {
    String cell = columns.getCell(row, field);
    if (cell.isEmpty()
        || (layer.getMetadata().spatial()
            && !layer.isExport()
            && TextNormalizer.isMissingValue(cell))) {
      return "";
    }
    return prefixed ? layer.getMetadata().layer() + ":" + cell : cell;
  }

  /** Returns the row's id, or else a hash of its content, which is independent of its position. */
  String assignId(TableRow row, StagedRecords<?> records) {
    String explicitId = readId(row);
    if (!explicitId.isEmpty()) {
      return explicitId;
    } else if (columns.hasField(field) && !layer.getMetadata().spatial()) {
      throw new InvalidRowException(columns.getColumnName(field) + " is empty");
    }
    Geometry geometry = row.geometry();
    String content =
        row.cells().stream().sorted().toList() + (geometry == null ? "" : geometry.toText());
    long hash = UUID.nameUUIDFromBytes(content.getBytes(UTF_8)).getLeastSignificantBits();
    return records.findUnusedId(
        layer.getMetadata().layer() + ":" + Long.toString(hash << 18 >>> 18, 36));
  }
}

package org.watergraph.ingest.mapping;

import static java.util.Objects.requireNonNullElse;
import static org.watergraph.ingest.mapping.TypeVocabulary.IGNORE;
import static org.watergraph.ingest.mapping.TypeVocabulary.PUMP;
import static org.watergraph.ingest.mapping.TypeVocabulary.VALVE;
import static org.watergraph.ingest.report.InvalidRowException.quoteValue;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.watergraph.geo.Line;
import org.watergraph.ingest.format.TableRow;
import org.watergraph.ingest.report.ImportIssue.Kind;
import org.watergraph.ingest.report.ImportReport;
import org.watergraph.ingest.report.InvalidRowException;
import org.watergraph.ingest.report.RowLocation;
import org.watergraph.ingest.staging.PipeGeometries;
import org.watergraph.ingest.staging.StagedNetwork;
import org.watergraph.model.AssetRecord;
import org.watergraph.model.AssetTypes;
import org.watergraph.model.Pipe;
import org.watergraph.model.StatusKeyword;
import org.watergraph.model.TextNormalizer;

/**
 * Reads a layer of assets, pipes or both. Each row is an asset, a pipe, or a pump or valve link.
 */
final class FeatureLayerReader {
  private static final Pattern ONE_WAY_VALVE =
      Pattern.compile("prv|psv|reduc|sustain|check|non ?return|nrv|\\bcv\\b");

  private final ImportLayer layer;
  private final GeometryReader geometryReader;
  private final AssetRowMapper assetMapper;
  private final PipeRowMapper pipeMapper;
  private final UnmappedColumnDetector unmappedColumns;
  private final boolean hasPointRows;
  private final boolean hasLineRows;

  /**
   * @param hasPointRows whether any row is an asset
   * @param hasLineRows whether any row is a pipe or a link
   */
  FeatureLayerReader(ImportLayer layer, boolean hasPointRows, boolean hasLineRows) {
    this.layer = layer;
    this.hasPointRows = hasPointRows;
    this.hasLineRows = hasLineRows;
    ColumnMapping columns = layer.mapColumns(ImportField.ASSET_FIELDS);
    if (!hasLineRows) {
      columns.assignColumn(ImportField.FROM, ColumnMapping.NO_COLUMN);
      columns.assignColumn(ImportField.TO, ColumnMapping.NO_COLUMN);
    } else if (!hasPointRows) {
      columns.assignColumn(ImportField.LNG, ColumnMapping.NO_COLUMN);
      columns.assignColumn(ImportField.LAT, ColumnMapping.NO_COLUMN);
    }
    CellParser cells = new CellParser(layer, columns);
    geometryReader = new GeometryReader(layer, columns, cells);
    pipeMapper =
        new PipeRowMapper(
            layer,
            layer.mapColumns(
                hasLineRows ? ImportField.PIPE_FIELDS : ImportField.VALVE_LAYER_FIELDS),
            geometryReader);
    IdAssigner ids =
        hasPointRows ? new IdAssigner(layer, columns, ImportField.ASSET_ID) : pipeMapper.ids;
    assetMapper = new AssetRowMapper(layer, columns, cells, ids);
    unmappedColumns = new UnmappedColumnDetector(layer, columns);
  }

  ImportLayer getLayer() {
    return layer;
  }

  boolean hasLines() {
    return hasLineRows;
  }

  boolean namesEnds() {
    return pipeMapper.namesEnds();
  }

  /** Returns the assigners whose ids could collide with another layer's. Link ids have a prefix. */
  List<IdAssigner> getIdAssigners() {
    String type = TypeVocabulary.findLineType(layer.getMetadata().layer());
    if (hasLineRows && type != null && TypeResolver.isPumpOrValve(type)) {
      return List.of();
    }
    return hasPointRows && hasLineRows
        ? List.of(assetMapper.ids, pipeMapper.ids)
        : List.of(assetMapper.ids);
  }

  /** Returns the assigner of the layer's assets, or of its pipes if it has only lines. */
  IdAssigner getIdAssigner() {
    return assetMapper.ids;
  }

  /** Returns the ids in the from and to columns. */
  Set<String> readEndIds() {
    Set<String> ids = new HashSet<>();
    if (namesEnds()) {
      layer
          .table()
          .forEachRow(
              row -> {
                ids.add(pipeMapper.readEndId(row, ImportField.FROM));
                ids.add(pipeMapper.readEndId(row, ImportField.TO));
              });
    }
    ids.remove(StagedNetwork.UNRESOLVED_END);
    return ids;
  }

  void readLayer() {
    if (hasLineRows) {
      pipeMapper.inspectRows(!hasPointRows);
    }
    if (hasPointRows && layer.getMetadata().spatial() && !layer.isExport()) {
      layer.context().requireGeometryJoin();
    }
    int rowCount = layer.readRows(this::readRow, this::markRejected);
    layer
        .context()
        .getColumnsByFile()
        .put(
            layer.getMetadata().name(),
            ProvidedColumnResolver.resolveColumns(layer, assetMapper.columns, pipeMapper.columns));
    Map<String, String> descriptions = new LinkedHashMap<>();
    if (hasPointRows) {
      descriptions.putAll(assetMapper.cells.describeColumns());
    }
    if (hasLineRows) {
      pipeMapper
          .cells
          .describeColumns()
          .forEach((name, m) -> descriptions.merge(name, m, (a, b) -> b.equals("spec") ? a : b));
    }
    layer
        .getNetwork()
        .getIssues()
        .addFile(
            new ImportReport.File(
                layer.getMetadata().name(),
                !hasLineRows ? "assets" : hasPointRows ? "assets and links" : "pipes",
                rowCount,
                geometryReader.getCrsName(),
                descriptions,
                assetMapper.typeResolver.getInterpretedTypes()));
  }

  private void readRow(TableRow row) {
    Geometry geometry = geometryReader.readGeometry(row);
    boolean line =
        geometry == null
            ? hasLineRows && (!hasPointRows || namesBothEnds(row))
            : geometry.getDimension() == 1;
    if (line ? !hasLineRows : !hasPointRows) {
      throw new InvalidRowException("its geometry is " + (line ? "a line" : "not a line"));
    }
    String type =
        line ? assetMapper.typeResolver.resolveLineType(row) : assetMapper.resolveType(row);
    unmappedColumns.checkRow(row, type);
    boolean footprint = geometry != null && geometry.getDimension() == 2;
    if ((type.equals(IGNORE) && !layer.isExport()) || (footprint && !AssetTypes.isKnown(type))) {
      layer.addWarning(
          Kind.LEFT_OUT,
          row,
          footprint ? "it is an area" : "by its type it is no part of the network; see --type");
    } else if (TypeResolver.isPumpOrValve(type)
        && (line || namesBothEnds(row))
        && !layer.isExport()) {
      addLinkAsset(row, type, geometry);
    } else if (line) {
      pipeMapper.addPipe(row, geometry);
    } else {
      assetMapper.addAsset(row, type, geometry == null ? null : geometryReader.toPoint(geometry));
    }
  }

  private boolean namesBothEnds(TableRow row) {
    return !pipeMapper.readEndId(row, ImportField.FROM).isEmpty()
        && !pipeMapper.readEndId(row, ImportField.TO).isEmpty();
  }

  /** A pump or valve between two nodes becomes an asset between two pipes, as in a model. */
  private void addLinkAsset(TableRow row, String type, @Nullable Geometry geometry) {
    StagedNetwork network = layer.getNetwork();
    boolean pump = type.equals(PUMP);
    String id = (pump ? "pump:" : "valve:") + assetMapper.ids.assignId(row, network.getAssets());
    boolean oneWay = pump || (!type.equals(VALVE) && isOneWay(row) && !isFixedOpen(row));
    Pipe link = pipeMapper.createLink(row, id, geometry, !oneWay);
    StatusKeyword state = assetMapper.statusResolver.resolveStatus(row);
    // A pump that is currently off is still a supply path.
    state =
        assetMapper.retainClosure(
            row, id, pump && state == StatusKeyword.CLOSED ? StatusKeyword.OPEN : state);
    String actualType = requireNonNullElse(assetMapper.findRetainedType(row, id), type);
    AssetRecord device =
        assetMapper.createRecord(row, id, actualType, getMidpoint(link, geometry), state);
    RowLocation location = layer.getLocation(row);
    network.add(device, location);
    network.add(PipeGeometries.createDevicePipe(link, device, true), location, false);
    network.add(PipeGeometries.createDevicePipe(link, device, false), location, false);
  }

  private boolean isOneWay(TableRow row) {
    return assetMapper.columns.getCandidates(ImportField.SUBTYPE).stream()
        .anyMatch(
            column -> ONE_WAY_VALVE.matcher(TextNormalizer.toWords(row.getCell(column))).find());
  }

  /** In a model's layer, a regulating valve's initial status is Active, and Open disables it. */
  private boolean isFixedOpen(TableRow row) {
    return TextNormalizer.toKey(assetMapper.columns.getColumnName(ImportField.STATUS))
            .contains("ini")
        && TextNormalizer.toKey(assetMapper.columns.getCell(row, ImportField.STATUS))
            .matches("open(ed)?")
        && TextNormalizer.toKey(assetMapper.columns.getCell(row, ImportField.SUBTYPE))
            .matches("prv|psv");
  }

  private Coordinate getMidpoint(Pipe link, @Nullable Geometry geometry) {
    Line line = link.geometry();
    if (line == null && geometry != null) {
      return geometryReader.toPoint(geometry);
    } else if (line == null) {
      double[] from = pipeMapper.findAssetLocation(link.from());
      double[] to = pipeMapper.findAssetLocation(link.to());
      if (from == null || to == null) {
        throw new InvalidRowException(
            quoteValue(from == null ? link.from() : link.to()) + " is not among the assets");
      }
      line = new Line(from[0], from[1], to[0], to[1]);
    }
    Line half = PipeGeometries.getSecondHalf(line);
    return new Coordinate(half.getLng(0), half.getLat(0));
  }

  /** Prevents follow-up errors for the pipes at an invalid row's asset. */
  private void markRejected(TableRow row) {
    if (!hasLineRows && !assetMapper.ids.readId(row).isEmpty()) {
      layer.getNetwork().getAssets().rejectId(assetMapper.ids.readId(row));
    }
  }
}

package org.watergraph.ingest.mapping;

import static org.watergraph.ingest.report.InvalidRowException.quoteValue;
import static org.watergraph.ingest.staging.StagedNetwork.UNRESOLVED_END;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.operation.linemerge.LineMerger;
import org.watergraph.geo.Line;
import org.watergraph.ingest.format.TableRow;
import org.watergraph.ingest.mapping.PipeFlowResolver.Flow;
import org.watergraph.ingest.report.ImportIssue.Kind;
import org.watergraph.ingest.report.InvalidRowException;
import org.watergraph.ingest.staging.PipeGeometries;
import org.watergraph.ingest.staging.RegistryMerger;
import org.watergraph.ingest.staging.RegistryMerger.Omission;
import org.watergraph.ingest.staging.StagedNetwork;
import org.watergraph.model.Pipe;
import org.watergraph.model.PipeAttribute;
import org.watergraph.model.PipeRecord;
import org.watergraph.model.StatusKeyword;
import org.watergraph.model.TextNormalizer;

/** Maps the rows of a layer to pipes. */
final class PipeRowMapper {
  private static final Pattern UNITLESS = Pattern.compile("[\\d.,' ]+");

  final ColumnMapping columns;
  final CellParser cells;
  final IdAssigner ids;
  private final ImportLayer layer;
  private final GeometryReader geometryReader;
  private final StagedNetwork network;
  private final StatusResolver statusResolver;
  private final PipeFlowResolver flowResolver;
  private final List<PipeAttribute> mappedAttributes;

  PipeRowMapper(ImportLayer layer, ColumnMapping columns, GeometryReader geometryReader) {
    this.layer = layer;
    this.columns = columns;
    this.geometryReader = geometryReader;
    network = layer.getNetwork();
    cells = new CellParser(layer, columns);
    flowResolver = new PipeFlowResolver(layer, columns, cells);
    mappedAttributes = ImportField.filterMapped(PipeAttribute.ALL, columns::hasField);
    statusResolver = new StatusResolver(layer, columns, cells);
    ids = new IdAssigner(layer, columns, ImportField.PIPE_ID);
    // A column such as source or start references an asset only if its counterpart exists.
    if (columns.hasField(ImportField.FROM) != columns.hasField(ImportField.TO)) {
      clearEndColumns();
    }
  }

  /** Infers from the values, once the assets are read, what the column names do not specify. */
  void inspectRows(boolean assetsLoaded) {
    if (assetsLoaded
        && !layer.isExport()
        && layer.getMetadata().spatial()
        && namesEnds()
        && !namesAssets()) {
      layer.addWarning(
          Kind.READING,
          "%s and %s do not name the assets at the ends, so the pipes are joined by their geometry"
              .formatted(
                  columns.getColumnName(ImportField.FROM), columns.getColumnName(ImportField.TO)));
      clearEndColumns();
    }
    cells.resolveUnits(mappedAttributes, this::inferUnit);
  }

  private String inferUnit(PipeAttribute attribute) {
    ImportField field = ImportField.forAttribute(attribute);
    return switch (attribute) {
      case DIAMETER_MM ->
          UnitConverter.inferDiameterUnit(
              collectPositiveValues(row -> readUnitlessValue(row, field)));
      case LENGTH_M ->
          UnitConverter.inferLengthUnit(
              collectPositiveValues(row -> readUnitlessValue(row, field) / getSpanM(row)));
      default -> "";
    };
  }

  boolean namesEnds() {
    return columns.hasField(ImportField.FROM);
  }

  private void clearEndColumns() {
    columns.assignColumn(ImportField.FROM, ColumnMapping.NO_COLUMN);
    columns.assignColumn(ImportField.TO, ColumnMapping.NO_COLUMN);
  }

  /** The columns may reference nodes that are in no layer, and match a few ids by chance. */
  private boolean namesAssets() {
    double namedCount =
        DoubleStream.of(collectPositiveValues(row -> streamEndIds(row).count())).sum();
    double matchCount = DoubleStream.of(collectPositiveValues(this::countMatchingEnds)).sum();
    return matchCount > 0 && 2 * matchCount >= namedCount;
  }

  private Stream<String> streamEndIds(TableRow row) {
    return Stream.of(readEndId(row, ImportField.FROM), readEndId(row, ImportField.TO))
        .filter(id -> !id.equals(UNRESOLVED_END));
  }

  private long countMatchingEnds(TableRow row) {
    Geometry geometry = geometryReader.readGeometry(row);
    Line line =
        geometry == null || geometry.getDimension() != 1 ? null : geometryReader.toLine(geometry);
    return streamEndIds(row)
        .filter(id -> findAssetLocation(id) != null)
        .filter(
            id ->
                line == null
                    || Math.min(getGapM(id, line), getGapM(id, line.toReversed()))
                        < StagedNetwork.MAX_CONNECTION_DISTANCE_M)
        .count();
  }

  void addPipe(TableRow row, @Nullable Geometry geometry) {
    String id = ids.assignId(row, network.getPipes());
    StatusKeyword state = statusResolver.resolveStatus(row);
    RegistryMerger merge = layer.context().getMerge();
    Pipe storedPipe = merge == null ? null : merge.findStoredPipe(id);
    boolean retired = state == StatusKeyword.RETIRED;
    if (retired) {
      String outcome = storedPipe == null ? "" : ", so it is closed in the registry";
      layer.addWarning(
          storedPipe == null ? Kind.LEFT_OUT : Kind.READING,
          row,
          "pipe " + quoteValue(id) + " is abandoned or only planned" + outcome);
      if (storedPipe == null) {
        return;
      }
    }
    Map<String, String> specs = columns.readSpecs(row);
    PipeRecord.Builder builder = PipeRecord.builder().specs(specs);
    for (PipeAttribute attribute : mappedAttributes) {
      builder.set(attribute, readAttribute(row, attribute, specs));
    }
    Flow flow = flowResolver.resolveFlow(row, state, storedPipe);

    // Such a row updates the stored pipe, or all its parts, wherever they run.
    boolean attributesOnly =
        storedPipe != null
            && (retired
                || (geometry == null
                    && readEndId(row, ImportField.FROM).isEmpty()
                    && readEndId(row, ImportField.TO).isEmpty()));
    List<@Nullable Line> parts = readParts(row, attributesOnly ? null : geometry);
    builder
        .set(PipeAttribute.FROM, attributesOnly ? UNRESOLVED_END : readEndId(row, ImportField.FROM))
        .set(PipeAttribute.TO, attributesOnly ? UNRESOLVED_END : readEndId(row, ImportField.TO))
        .set(PipeAttribute.TWO_WAY, flow.twoWay())
        .set(PipeAttribute.STATUS, retired || state.isClosed());
    if (parts.size() > 1) {
      builder.set(PipeAttribute.LENGTH_M, null);
    }
    for (int i = 0; i < parts.size(); i++) {
      builder.set(PipeAttribute.ID, parts.size() == 1 ? id : id + ":part" + (i + 1));
      PipeRecord record = builder.set(PipeAttribute.GEOMETRY, parts.get(i)).build();
      Pipe pipe = record.pipe();
      Pipe oriented = attributesOnly ? pipe : orientGeometry(pipe);
      if (!oriented.equals(pipe)) {
        record = builder.pipe(oriented).build();
      }
      network.add(
          flow.backward() ? PipeGeometries.reversePipe(record) : record,
          layer.getLocation(row),
          flow.hasDirection());
      if (merge != null && storedPipe != null) {
        merge.recordOmissions(pipe.id(), findOmissions(row, pipe, flow));
      }
    }
  }

  private Set<Omission> findOmissions(TableRow row, Pipe pipe, Flow flow) {
    Set<Omission> omissions = EnumSet.noneOf(Omission.class);
    if (!pipe.closed() && !statusResolver.isStatedOpen(row)) {
      omissions.add(Omission.STATUS);
    }
    if (pipe.lengthM() == null) {
      omissions.add(Omission.LENGTH);
    }
    if (flow.inherited()) {
      omissions.add(Omission.TWO_WAY);
    }
    if (flow.inherited() && !flow.hasDirection()) {
      omissions.add(Omission.DIRECTION);
    }
    return omissions;
  }

  /** Returns the pipe of a pump or valve that {@code row} represents as a link. */
  Pipe createLink(TableRow row, String id, @Nullable Geometry geometry, boolean twoWay) {
    Line line =
        geometry == null || geometry.getDimension() != 1 ? null : geometryReader.toLine(geometry);
    Object diameter = readAttribute(row, PipeAttribute.DIAMETER_MM, columns.readSpecs(row));
    return orientGeometry(
        Pipe.builder(id, readEndId(row, ImportField.FROM), readEndId(row, ImportField.TO))
            .twoWay(twoWay)
            .set(PipeAttribute.DIAMETER_MM, diameter)
            .geometry(line)
            .build());
  }

  String readEndId(TableRow row, ImportField end) {
    String cell = columns.getCell(row, end);
    return layer.getMetadata().spatial() && !layer.isExport() && TextNormalizer.isMissingValue(cell)
        ? UNRESOLVED_END
        : cell;
  }

  /** Requires ends or a geometry, and orients the geometry to start at the pipe's start. */
  private Pipe orientGeometry(Pipe pipe) {
    Line line = pipe.geometry();
    if (pipe.from().equals(UNRESOLVED_END) || pipe.to().equals(UNRESOLVED_END)) {
      if (line == null) {
        String end =
            columns.getColumnName(
                pipe.from().equals(UNRESOLVED_END) ? ImportField.FROM : ImportField.TO);
        throw new InvalidRowException(
            quoteValue(pipe.id()) + " has no geometry" + (end.isEmpty() ? "" : " and no " + end));
      }
      layer.context().requireGeometryJoin();
    }
    if (line == null || (layer.isExport() && !layer.getMetadata().spatial())) {
      return pipe;
    }
    Line reversed = line.toReversed();
    boolean straight =
        line.getPointCount() == 2
            && findAssetLocation(pipe.from()) != null
            && findAssetLocation(pipe.to()) != null;
    if (straight && getGapM(pipe.from(), line) + getGapM(pipe.to(), reversed) == 0) {
      return pipe.toBuilder().geometry(null).build();
    }
    boolean forward =
        getGapM(pipe.from(), line) + getGapM(pipe.to(), reversed)
            <= getGapM(pipe.from(), reversed) + getGapM(pipe.to(), line);
    return forward ? pipe : pipe.toBuilder().geometry(reversed).build();
  }

  /** A multi-part line is one pipe where its parts meet end to end, and several otherwise. */
  private List<@Nullable Line> readParts(TableRow row, @Nullable Geometry geometry) {
    List<@Nullable Line> parts = new ArrayList<>();
    if (geometry == null) {
      parts.add(null);
    } else if (geometry.getNumGeometries() > 1
        && readEndId(row, ImportField.FROM).isEmpty()
        && readEndId(row, ImportField.TO).isEmpty()) {
      LineMerger merger = new LineMerger();
      merger.add(geometry);
      for (Object part : merger.getMergedLineStrings()) {
        parts.add(geometryReader.toLine((Geometry) part));
      }
    }
    if (geometry != null && parts.isEmpty()) {
      parts.add(geometryReader.toLine(geometry));
    }
    return parts;
  }

  /** A GIS writes 0 for a missing size, which is a number that cannot be negative. */
  private @Nullable Object readAttribute(
      TableRow row, PipeAttribute attribute, Map<String, String> specs) {
    Object value = cells.readAttribute(row, attribute, specs);
    boolean zeroSize = value instanceof Double number && number == 0 && attribute.getMin() == 0;
    return zeroSize && layer.getMetadata().spatial() && !layer.isExport() ? null : value;
  }

  /** Returns the positive, finite values of {@code measure} over all rows. */
  private double[] collectPositiveValues(ToDoubleFunction<TableRow> measure) {
    DoubleArrayList values = new DoubleArrayList();
    layer
        .table()
        .forEachRow(
            row -> {
              try {
                values.add(measure.applyAsDouble(row));
              } catch (InvalidRowException reportedWhenRead) {
                values.add(Double.NaN);
              }
            });
    return values.doubleStream().filter(value -> value > 0 && Double.isFinite(value)).toArray();
  }

  /** Returns the number in a cell that has no unit, or NaN. */
  private double readUnitlessValue(TableRow row, ImportField field) {
    Double value =
        UNITLESS.matcher(columns.getCell(row, field)).matches()
            ? cells.readNumber(row, field)
            : null;
    return value == null ? Double.NaN : value;
  }

  private double getSpanM(TableRow row) {
    Geometry geometry = geometryReader.readGeometry(row);
    if (geometry != null && geometry.getDimension() == 1) {
      return geometryReader.toLine(geometry).getLengthM();
    }
    double[] from = findAssetLocation(readEndId(row, ImportField.FROM));
    double[] to = findAssetLocation(readEndId(row, ImportField.TO));
    return from == null || to == null
        ? Double.NaN
        : new Line(from[0], from[1], to[0], to[1]).getLengthM();
  }

  /** Returns the distance from an asset to the start of {@code line}, or 0 for an unknown id. */
  private double getGapM(String id, Line line) {
    double[] location = findAssetLocation(id);
    return location == null
        ? 0
        : new Line(location[0], location[1], line.getLng(0), line.getLat(0)).getLengthM();
  }

  /** Returns the longitude and latitude of an asset that is staged or in the registry. */
  double @Nullable [] findAssetLocation(String id) {
    StagedNetwork registry = layer.context().getStoredNetwork();
    StagedNetwork owner =
        registry == null || network.getAssets().isPresent(network.getAssets().findHandle(id))
            ? network
            : registry;
    int asset = owner.getAssets().findHandle(id);
    return owner.getAssets().isPresent(asset)
        ? new double[] {owner.getLng(asset), owner.getLat(asset)}
        : null;
  }
}

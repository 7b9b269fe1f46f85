package org.watergraph.ingest.mapping;

import static java.util.Objects.requireNonNull;
import static org.watergraph.ingest.report.InvalidRowException.quoteValue;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.watergraph.ingest.format.TableRow;
import org.watergraph.ingest.report.InvalidRowException;
import org.watergraph.ingest.staging.StagedNetwork;
import org.watergraph.model.Asset;
import org.watergraph.model.AssetAttribute;
import org.watergraph.model.AssetRecord;
import org.watergraph.model.AssetRole;
import org.watergraph.model.AssetTypes;
import org.watergraph.model.StatusKeyword;
import org.watergraph.model.TextNormalizer;

/** Maps the rows of a layer to assets. */
final class AssetRowMapper {
  /** The type of a valve that a crew cannot operate. It passes water. */
  private static final String INOPERABLE = "InoperableValve";

  final ColumnMapping columns;
  final CellParser cells;
  final IdAssigner ids;
  final TypeResolver typeResolver;
  final StatusResolver statusResolver;
  private final ImportLayer layer;
  private final List<AssetAttribute> mappedAttributes;

  AssetRowMapper(ImportLayer layer, ColumnMapping columns, CellParser cells, IdAssigner ids) {
    this.layer = layer;
    this.columns = columns;
    this.cells = cells;
    this.ids = ids;
    typeResolver = new TypeResolver(layer, columns);
    statusResolver = new StatusResolver(layer, columns, cells);
    mappedAttributes = ImportField.filterMapped(AssetAttribute.ALL, columns::hasField);
    // WNTR writes SI units, and is recognised by its other columns.
    String demandUnit =
        layer.hasColumn("demand_pattern", "demand_pat", "initial_quality", "initial_qu")
            ? "m3/s"
            : "L/s";
    String elevationUnit =
        cells.findStatedUnit(ImportField.forAttribute(AssetAttribute.ELEVATION_M));
    cells.resolveUnits(
        mappedAttributes,
        attribute ->
            switch (attribute) {
              case DEMAND_LPS -> demandUnit;
              case VOLUME_M3 -> "m3";
              case ELEVATION_M, HEAD_M, DIAMETER_M, LEVEL_M, MIN_LEVEL_M, MAX_LEVEL_M ->
                  elevationUnit.isEmpty() ? "m" : elevationUnit;
              default -> "";
            });
  }

  String resolveType(TableRow row) {
    String stored = findRetainedType(row, ids.readId(row));
    return stored == null ? typeResolver.resolvePointType(row) : stored;
  }

  /**
   * In a merge, an asset keeps its type unless the row or an option says something new about it.
   */
  @Nullable String findRetainedType(TableRow row, String id) {
    AssetRecord stored = findStored(id);
    if (stored == null) {
      return null;
    }
    String type = stored.asset().type();
    // That a layer holds valves does not say which kind a row with no type words is.
    boolean unspecifiedValve =
        TypeVocabulary.VALVE.equals(typeResolver.findLayerOption())
            && type.endsWith(TypeVocabulary.VALVE)
            && !type.equals("OtherValve")
            && columns.getCell(row, ImportField.TYPE).isEmpty()
            && columns.getCell(row, ImportField.SUBTYPE).isEmpty();
    if (unspecifiedValve || !typeResolver.isTypeSpecified(row)) {
      return type.equals(INOPERABLE) && statusResolver.isStatedOperable(row)
          ? TypeVocabulary.VALVE
          : type;
    }
    boolean derivedFromState = type.equals(INOPERABLE) || type.equals(TypeVocabulary.RETIRED);
    boolean reinterpreted =
        !layer.getOptions().types().isEmpty()
            || !layer.getOptions().sources().isEmpty()
            || (layer.isExport() && !columns.getCell(row, ImportField.TYPE).equals(type))
            || (derivedFromState
                && (statusResolver.resolveStatus(row) != StatusKeyword.UNSPECIFIED
                    || statusResolver.isStatedOperable(row)
                    || statusResolver.isStatedOpen(row)
                    || columns.hasField(ImportField.LIFECYCLE)
                    || columns.hasField(ImportField.ACTIVE)));
    return !reinterpreted && hasStoredTypeWords(row, stored) ? type : null;
  }

  private boolean hasStoredTypeWords(TableRow row, AssetRecord stored) {
    String typeText = columns.getCell(row, ImportField.TYPE);
    return (typeText.equals(stored.asset().type())
            || (!AssetTypes.isKnown(TypeResolver.normalizeType(typeText))
                && typeText.equals(stored.specs().get("subtype"))))
        && columns.getCandidates(ImportField.SUBTYPE).stream()
            .filter(column -> column != columns.getColumn(ImportField.TYPE))
            .map(row::getCell)
            .allMatch(
                cell -> TextNormalizer.isMissingValue(cell) || stored.specs().containsValue(cell));
  }

  private @Nullable AssetRecord findStored(String id) {
    StagedNetwork registry = layer.context().getStoredNetwork();
    return registry == null ? null : registry.getAssets().findRecord(id);
  }

  /** In a merge, a closed asset stays closed unless the row says that it is open. */
  StatusKeyword retainClosure(TableRow row, String id, StatusKeyword state) {
    AssetRecord stored = findStored(id);
    if (stored == null || !stored.asset().closed() || statusResolver.isStatedOpen(row)) {
      return state;
    }
    return switch (state) {
      case RETIRED, CLOSED -> state;
      case STUCK, STUCK_CLOSED, INACTIVE -> StatusKeyword.STUCK_CLOSED;
      default -> StatusKeyword.CLOSED;
    };
  }

  /** Adds the asset of one row. In a merge, the row needs only the values that change. */
  void addAsset(TableRow row, String type, @Nullable Coordinate location) {
    StagedNetwork network = layer.getNetwork();
    String id = ids.assignId(row, network.getAssets());
    AssetRecord stored = findStored(id);
    Asset storedAsset = stored == null ? null : stored.asset();
    if (location == null && storedAsset == null) {
      throw new InvalidRowException(quoteValue(id) + " has no coordinates");
    }
    StatusKeyword state = statusResolver.resolveStatus(row);
    if (type.equals(TypeVocabulary.PUMP)
        && state == StatusKeyword.CLOSED
        && isTemporarilyOff(row)) {
      state = StatusKeyword.OPEN;
    }
    if (storedAsset != null) {
      location = location == null ? new Coordinate(storedAsset.lng(), storedAsset.lat()) : location;
      state = retainClosure(row, id, state);
    }
    AssetRecord record = createRecord(row, id, type, requireNonNull(location), state);
    network.add(record, layer.getLocation(row));
    String pipe = columns.getCell(row, ImportField.SERVED_BY);
    if (record.asset().type().equals(TypeVocabulary.CUSTOMER)
        && !TextNormalizer.isMissingValue(pipe)) {
      layer.context().getPipeIdByCustomer().put(id, pipe);
    }
  }

  /** A pump that is currently off, or off at a model's start, is still a supply path. */
  private boolean isTemporarilyOff(TableRow row) {
    return columns.getCell(row, ImportField.STATUS).equalsIgnoreCase("off")
        || TextNormalizer.toKey(columns.getColumnName(ImportField.STATUS)).contains("init");
  }

  AssetRecord createRecord(
      TableRow row, String id, String type, Coordinate location, StatusKeyword state) {
    Map<String, String> specs = columns.readSpecs(row);
    // An out-of-service valve is inoperable, not closed.
    boolean idleValve =
        state == StatusKeyword.INACTIVE
            && TypeResolver.isPumpOrValve(type)
            && !type.equals(TypeVocabulary.PUMP);
    boolean stuck =
        idleValve || state == StatusKeyword.STUCK || state == StatusKeyword.STUCK_CLOSED;
    boolean retired = state == StatusKeyword.RETIRED;
    String effectiveType =
        retired
            ? TypeVocabulary.RETIRED
            : stuck && type.equals(TypeVocabulary.VALVE) ? INOPERABLE : type;
    String typeText = columns.getCell(row, ImportField.TYPE);
    if (!typeText.isEmpty()
        && !typeText.equals(effectiveType)
        && !TextNormalizer.toKey(typeText).equals(TextNormalizer.toKey(effectiveType))) {
      specs.putIfAbsent("subtype", typeText);
    }
    AssetRecord.Builder record =
        AssetRecord.builder()
            .set(AssetAttribute.ID, id)
            .set(AssetAttribute.TYPE, effectiveType)
            .set(AssetAttribute.LNG, location.x)
            .set(AssetAttribute.LAT, location.y)
            .set(AssetAttribute.STATUS, state.isClosed() && !idleValve);
    for (AssetAttribute attribute : mappedAttributes) {
      ImportField field = ImportField.forAttribute(attribute);
      if (!appliesToType(attribute, type)
          && !columns.getColumnName(field).equals(attribute.getName())) {
        if (!columns.getCell(row, field).isEmpty()) {
          specs.put(columns.getColumnName(field), columns.getCell(row, field));
        }
      } else if (!retired || attribute != AssetAttribute.DEMAND_LPS) {
        record.set(attribute, cells.readAttribute(row, attribute, specs));
      }
    }
    return record.specs(specs).build();
  }

  /** A valve's "diameter" or a pump's "head" or "capacity" is a different quantity. */
  private static boolean appliesToType(AssetAttribute attribute, String type) {
    return switch (attribute) {
      case HEAD_M -> AssetTypes.getRole(type) == AssetRole.SOURCE;
      case DIAMETER_M, VOLUME_M3, LEVEL_M, MIN_LEVEL_M, MAX_LEVEL_M ->
          AssetTypes.getRole(type) == AssetRole.TANK;
      default -> true;
    };
  }
}

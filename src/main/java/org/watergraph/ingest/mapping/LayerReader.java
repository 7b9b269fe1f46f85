package org.watergraph.ingest.mapping;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.watergraph.ingest.mapping.TypeVocabulary.IGNORE;
import static org.watergraph.ingest.mapping.TypeVocabulary.PIPE;
import static org.watergraph.ingest.report.InvalidRowException.quoteValue;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.ingest.format.InputTable;
import org.watergraph.ingest.format.TableRow;
import org.watergraph.ingest.report.ImportIssue.Kind;
import org.watergraph.ingest.report.ImportReport;
import org.watergraph.ingest.report.InvalidRowException;
import org.watergraph.ingest.report.RowLocation;
import org.watergraph.ingest.staging.ReferenceValidator;
import org.watergraph.ingest.staging.StagedNetwork;
import org.watergraph.ingest.staging.StagedRecords;
import org.watergraph.model.HistoryEntry;

/** Classifies the tables of an import, and reads them in dependency order. */
public final class LayerReader {
  private static final int MAX_LISTED_COLUMNS = 30;
  private static final Set<String> FITTINGS =
      Set.of(TypeVocabulary.VALVE, "Hydrant", TypeVocabulary.CUSTOMER);

  private final ImportContext context;
  private final Consumer<String> progress;
  private final List<ImportLayer> layers = new ArrayList<>();
  private final List<FeatureLayerReader> featureReaders = new ArrayList<>();
  private final List<ImportLayer> historyLayers = new ArrayList<>();
  private final List<ImportLayer> valveLayers = new ArrayList<>();

  /** A row of a valve layer: a valve on {@code link}, next to {@code node}. */
  public record ValveRow(String link, String node, RowLocation location) {}

  public LayerReader(ImportContext context, Consumer<String> progress) {
    this.context = context;
    this.progress = progress;
  }

  /**
   * Classifies a table.
   *
   * @param explicit whether the user named this file, so that an unrecognised table is an error
   */
  public void addTable(InputTable table, boolean explicit) {
    ImportLayer layer = new ImportLayer(table, context, progress);
    layers.add(layer);
    String name = table.getMetadata().layer();
    ColumnMapping columns = layer.mapColumns(ImportField.ASSET_FIELDS);
    ColumnMapping eventColumns = layer.mapColumns(ImportField.HISTORY_FIELDS);
    ColumnMapping valveColumns = layer.mapColumns(ImportField.VALVE_LAYER_FIELDS);
    String optionType = new TypeResolver(layer, columns).findLayerOption();
    boolean hasEnds = columns.hasField(ImportField.FROM) && columns.hasField(ImportField.TO);
    boolean hasCoordinates = columns.hasField(ImportField.LNG) && columns.hasField(ImportField.LAT);
    String lineType = optionType == null ? TypeVocabulary.findLineType(name) : optionType;
    boolean devices = lineType != null && TypeResolver.isPumpOrValve(lineType) && !layer.isExport();
    if (IGNORE.equals(optionType)) {
      layer.addWarning(Kind.LEFT_OUT, "--type says to ignore it");
    } else if (table.getMetadata().spatial()
        || (columns.hasField(ImportField.GEOMETRY) && !hasEnds && !hasCoordinates)) {
      addSpatialLayer(layer, columns, hasEnds && !layer.isExport(), optionType != null);
    } else if (hasCoordinates && !(hasEnds && PIPE.equals(lineType))) {
      if (!columns.hasField(ImportField.ASSET_ID)
          && !TypeVocabulary.CUSTOMER.equals(TypeVocabulary.findPointLayerType(name))) {
        throw InvalidRequestException.forBadInput(
            table.getMetadata().name() + " has no id column; name it with --column id=NAME");
      }
      // One sheet may list the assets and then, without coordinates, the pipes.
      boolean links =
          hasEnds
              && (devices || table.hasRow(row -> columns.getCell(row, ImportField.LNG).isEmpty()));
      featureReaders.add(new FeatureLayerReader(layer, true, links));
    } else if (hasEnds) {
      featureReaders.add(new FeatureLayerReader(layer, false, true));
    } else if (valveColumns.hasField(ImportField.LINK) && valveColumns.hasField(ImportField.NODE)) {
      valveLayers.add(layer);
    } else if (eventColumns.hasField(ImportField.EVENT_ASSET)
        && eventColumns.hasField(ImportField.EVENT_DATE)) {
      historyLayers.add(layer);
    } else if (context.getStoredNetwork() != null
        && (PIPE.equals(lineType) || columns.hasField(ImportField.ASSET_ID))) {
      featureReaders.add(
          new FeatureLayerReader(layer, !PIPE.equals(lineType), PIPE.equals(lineType)));
    } else {
      reportUnrecognised(
          layer, explicit || lineType != null || TypeVocabulary.findPointLayerType(name) != null);
    }
  }

  private void addSpatialLayer(
      ImportLayer layer, ColumnMapping columns, boolean links, boolean expected) {
    GeometryReader geometryReader =
        new GeometryReader(layer, columns, new CellParser(layer, columns));
    BitSet dimensions = new BitSet();
    layer.table().forEachRow(row -> dimensions.set(getDimension(geometryReader, row)));
    String name = layer.getMetadata().layer();
    boolean lines = dimensions.get(1);
    String type =
        lines ? TypeVocabulary.findLineType(name) : TypeVocabulary.findPointLayerType(name);
    boolean points = dimensions.get(0) || (dimensions.get(2) && !lines && type != null);
    if (IGNORE.equals(type) && !layer.isExport() && !expected) {
      layer.addWarning(
          Kind.LEFT_OUT,
          "by its name it is no part of a water network; if it is, add --type "
              + quoteValue(name + (lines ? "=Pipe" : "=Junction")));
    } else if (points || lines) {
      featureReaders.add(new FeatureLayerReader(layer, points, lines || links));
    } else if (dimensions.get(3) && !dimensions.get(2)) {
      // With no geometry at all, each row's error names what it lacks.
      boolean hasEnds = columns.hasField(ImportField.FROM) && columns.hasField(ImportField.TO);
      featureReaders.add(new FeatureLayerReader(layer, !hasEnds, hasEnds));
    } else if (!dimensions.isEmpty() || !layer.isExport()) {
      layer.addWarning(Kind.LEFT_OUT, "it has no points and no lines");
    }
  }

  /** Returns 0 for a point, 1 for a line, 2 for an area and 3 for no geometry. */
  private static int getDimension(GeometryReader geometryReader, TableRow row) {
    try {
      Geometry geometry = geometryReader.readGeometry(row);
      return geometry == null ? 3 : geometry.getDimension();
    } catch (InvalidRowException reportedWhenRead) {
      return 3;
    }
  }

  private static void reportUnrecognised(ImportLayer layer, boolean reject) {
    List<String> columns = layer.getMetadata().columns();
    String cause =
        columns.isEmpty()
            ? "it is empty"
            : "it has neither lng and lat columns, as assets do, nor from and to, as pipes do, but "
                + columns.stream()
                    .limit(MAX_LISTED_COLUMNS)
                    .map(InvalidRowException::quoteValue)
                    .collect(joining(", "))
                + "; name them with --column, as in --column from=NAME --column to=NAME";
    if (reject) {
      throw InvalidRequestException.forBadInput(layer.getMetadata().name() + ": " + cause);
    }
    layer.addWarning(Kind.LEFT_OUT, cause);
  }

  public boolean hasFeatures() {
    return !featureReaders.isEmpty();
  }

  /** Reads the assets, and then the pipes, which may reference them. */
  public void readFeatures() {
    checkOptions();
    IdColumnDetector.assignReferencedColumn(featureReaders);
    resolveIdCollisions();
    featureReaders.stream()
        .sorted(Comparator.comparing(FeatureLayerReader::hasLines))
        .forEach(FeatureLayerReader::readLayer);
    if (!context.needsGeometryJoin() && hasUnconnectedFittings()) {
      context.requireGeometryJoin();
    }
  }

  /**
   * Returns whether a CSV file of valves, hydrants or customers has one that no pipe references.
   */
  private boolean hasUnconnectedFittings() {
    Set<String> files =
        featureReaders.stream()
            .map(reader -> reader.getLayer().getMetadata())
            .filter(
                file ->
                    FITTINGS.contains(
                        String.valueOf(TypeVocabulary.findPointLayerType(file.layer()))))
            .map(InputTable.Metadata::name)
            .collect(toSet());
    if (files.isEmpty()) {
      return false;
    }
    StagedNetwork network = context.getNetwork();
    StagedNetwork registry = context.getStoredNetwork();
    BitSet unconnected = new BitSet();
    network
        .getAssets()
        .streamHandles()
        .filter(asset -> files.contains(network.getAssets().getOrigin(asset).file()))
        .filter(
            asset ->
                registry == null
                    || registry.getAssets().findHandle(network.getAssets().getId(asset))
                        == StagedRecords.NONE)
        .forEach(unconnected::set);
    network
        .getPipes()
        .streamHandles()
        .flatMap(pipe -> IntStream.of(network.getFromAsset(pipe), network.getToAsset(pipe)))
        .filter(end -> end != StagedRecords.NONE)
        .forEach(unconnected::clear);
    return !unconnected.isEmpty();
  }

  /** Prefixes layer-local numeric ids with the layer's name, unless pipes reference them. */
  private void resolveIdCollisions() {
    boolean named = featureReaders.stream().anyMatch(FeatureLayerReader::namesEnds);
    List<IdAssigner> ids =
        featureReaders.stream().flatMap(reader -> reader.getIdAssigners().stream()).toList();
    for (FeatureLayerReader reader : featureReaders) {
      if (named
          && TypeVocabulary.JUNCTION.equals(
              TypeVocabulary.findPointLayerType(reader.getLayer().getMetadata().layer()))) {
        continue;
      }
      for (IdAssigner assigner : reader.getIdAssigners()) {
        if (assigner.areRowNumbers()) {
          assigner.enableLayerPrefix();
        } else if (ids.stream().anyMatch(assigner::collidesWith)) {
          reader
              .getLayer()
              .addWarning(
                  Kind.READING,
                  "other layers have the same numbers for ids, so its name is put before them");
          assigner.enableLayerPrefix();
        }
      }
    }
  }

  private void checkOptions() {
    for (Map.Entry<String, String> option : context.getOptions().columns().entrySet()) {
      String field = option.getKey();
      if (ImportField.ALL.stream()
          .noneMatch(f -> f.getOptionName().equals(field) || f.getCanonicalName().equals(field))) {
        throw InvalidRequestException.forBadInput(
            "--column: "
                + quoteValue(field)
                + " is not one of "
                + ImportField.ALL.stream().map(ImportField::getOptionName).distinct().toList());
      } else if (!option.getValue().isEmpty()
          && layers.stream().noneMatch(l -> l.hasColumn(option.getValue()))) {
        throw InvalidRequestException.forBadInput(
            "--column: no file has a column " + quoteValue(option.getValue()));
      }
    }
    List<String> unitFields =
        ImportField.ALL.stream()
            .filter(UnitConverter::hasUnitOption)
            .map(ImportField::getOptionName)
            .distinct()
            .toList();
    for (String field : context.getOptions().units().keySet()) {
      if (!unitFields.contains(field)) {
        throw InvalidRequestException.forBadInput(
            "--unit: " + quoteValue(field) + " is not one of " + unitFields);
      }
    }
  }

  public List<ValveRow> readValves() {
    List<ValveRow> valves = new ArrayList<>();
    for (ImportLayer layer : valveLayers) {
      ColumnMapping columns = layer.mapColumns(ImportField.VALVE_LAYER_FIELDS);
      readLayer(
          layer,
          columns,
          "valves on links",
          row ->
              valves.add(
                  new ValveRow(
                      requireValue(columns.getCell(row, ImportField.LINK), "link"),
                      requireValue(columns.getCell(row, ImportField.NODE), "node"),
                      layer.getLocation(row))));
    }
    return valves;
  }

  /** Reads the history of existing assets, and returns the number of entries. */
  public int readHistory(ReferenceValidator references) {
    int[] count = {0};
    for (ImportLayer layer : historyLayers) {
      ColumnMapping columns = layer.mapColumns(ImportField.HISTORY_FIELDS);
      CellParser cells = new CellParser(layer, columns);
      readLayer(
          layer,
          columns,
          "history",
          row -> {
            String kind = cells.readText(row, ImportField.EVENT_KIND);
            HistoryEntry entry =
                new HistoryEntry(
                    requireValue(cells.readText(row, ImportField.EVENT_ASSET), "asset"),
                    requireValue(cells.readDate(row, ImportField.EVENT_DATE), "whole date"),
                    kind == null ? "note" : kind,
                    cells.readText(row, ImportField.EVENT_NOTE));
            if (references.checkReference(
                entry.assetId(),
                Kind.MISSING_ASSET.createIssue("the event").withLocation(layer.getLocation(row)))) {
              context.getNetwork().add(entry);
              count[0]++;
            }
          });
    }
    return count[0];
  }

  private void readLayer(
      ImportLayer layer, ColumnMapping columns, String contentLabel, Consumer<TableRow> handler) {
    int rows = layer.readRows(handler, row -> {});
    Map<String, String> descriptions = columns.describeColumns();
    descriptions.replaceAll((name, meaning) -> meaning.equals("spec") ? "not read" : meaning);
    context
        .getNetwork()
        .getIssues()
        .addFile(
            new ImportReport.File(
                layer.getMetadata().name(), contentLabel, rows, null, descriptions, Map.of()));
  }

  private static <T> T requireValue(@Nullable T value, String fieldName) {
    if (value == null || value.equals("")) {
      throw new InvalidRowException("it has no " + fieldName);
    }
    return value;
  }
}

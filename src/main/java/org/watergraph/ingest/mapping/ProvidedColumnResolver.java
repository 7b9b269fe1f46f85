package org.watergraph.ingest.mapping;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.watergraph.ingest.staging.ProvidedColumns;
import org.watergraph.model.AssetAttribute;
import org.watergraph.model.AssetTypes;
import org.watergraph.model.Attribute;
import org.watergraph.model.PipeAttribute;

/** Lists the attributes and specs that a layer has columns for. */
final class ProvidedColumnResolver {
  private ProvidedColumnResolver() {}

  static ProvidedColumns resolveColumns(
      ImportLayer layer, ColumnMapping assetColumns, ColumnMapping pipeColumns) {
    Set<Attribute> attributes = new HashSet<>();
    attributes.addAll(ImportField.filterMapped(AssetAttribute.ALL, assetColumns::hasField));
    attributes.addAll(ImportField.filterMapped(PipeAttribute.ALL, pipeColumns::hasField));
    if (hasPosition(assetColumns)) {
      attributes.add(AssetAttribute.STATUS);
    }
    if (hasPosition(pipeColumns)) {
      attributes.add(PipeAttribute.STATUS);
    }
    if (layer.getOptions().pipes() != null
        || Stream.of(
                ImportField.TWO_WAY, ImportField.ONE_WAY, ImportField.CHECK_VALVE, ImportField.FLOW)
            .anyMatch(pipeColumns::hasField)) {
      attributes.add(PipeAttribute.TWO_WAY);
    }
    if (layer.getMetadata().spatial() || pipeColumns.hasField(ImportField.GEOMETRY)) {
      attributes.add(PipeAttribute.GEOMETRY);
    }
    Set<String> specs =
        layer.getMetadata().columns().stream()
            .map(name -> name.replaceFirst("^" + ColumnMapping.SPEC_PREFIX, ""))
            .collect(toCollection(HashSet::new));
    if (assetColumns.hasField(ImportField.TYPE)) {
      specs.add("subtype");
    }
    String layerType = TypeVocabulary.findPointLayerType(layer.getMetadata().layer());
    if (assetColumns.hasField(ImportField.TYPE)
        || new TypeOptions(layer).findForLayer() != null
        || (layerType != null && AssetTypes.isKnown(layerType))) {
      attributes.add(AssetAttribute.TYPE);
    }
    Set<String> lifecycleSpecs =
        Stream.of(assetColumns, pipeColumns)
            .flatMap(
                columns ->
                    Stream.of(ImportField.LIFECYCLE, ImportField.ACTIVE)
                        .filter(columns::hasField)
                        .map(columns::getColumnName))
            .collect(toSet());
    return new ProvidedColumns(attributes, specs, lifecycleSpecs);
  }

  private static boolean hasPosition(ColumnMapping columns) {
    return Stream.of(ImportField.STATUS, ImportField.POSITION, ImportField.OPEN, ImportField.CLOSED)
        .anyMatch(columns::hasField);
  }
}

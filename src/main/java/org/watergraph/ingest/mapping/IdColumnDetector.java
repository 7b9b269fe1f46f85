package org.watergraph.ingest.mapping;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Finds an id column of any name by its values: it holds the ids that the pipes reference. */
final class IdColumnDetector {
  private IdColumnDetector() {}

  /** Gives each layer that lacks ids the column that holds most of the unresolved end ids. */
  static void assignReferencedColumn(List<FeatureLayerReader> readers) {
    List<FeatureLayerReader> pointReaders =
        readers.stream().filter(reader -> !reader.hasLines()).toList();
    List<FeatureLayerReader> candidates =
        pointReaders.stream().filter(reader -> reader.getIdAssigner().lacksIds()).toList();
    if (candidates.isEmpty() || readers.stream().noneMatch(FeatureLayerReader::namesEnds)) {
      return;
    }
    Set<String> unresolvedIds = new HashSet<>();
    readers.forEach(reader -> unresolvedIds.addAll(reader.readEndIds()));
    for (FeatureLayerReader reader : pointReaders) {
      reader
          .getLayer()
          .table()
          .forEachRow(row -> unresolvedIds.remove(reader.getIdAssigner().readId(row)));
    }
    Map<String, Set<String>> idsByColumn = new TreeMap<>();
    Set<String> nonUniqueColumns = new HashSet<>();
    for (FeatureLayerReader reader : candidates) {
      List<String> names = reader.getLayer().getMetadata().columns();
      reader
          .getLayer()
          .table()
          .forEachRow(
              row -> {
                for (int column = 0; column < names.size(); column++) {
                  String name = names.get(column);
                  if (unresolvedIds.contains(row.getCell(column))
                      && !idsByColumn
                          .computeIfAbsent(name, key -> new HashSet<>())
                          .add(row.getCell(column))) {
                    nonUniqueColumns.add(name);
                  }
                }
              });
    }
    idsByColumn.entrySet().stream()
        .filter(
            entry ->
                !nonUniqueColumns.contains(entry.getKey())
                    && !ImportField.isKnownColumn(entry.getKey()))
        .filter(entry -> 2 * entry.getValue().size() > unresolvedIds.size())
        .max(Comparator.comparingInt(entry -> entry.getValue().size()))
        .ifPresent(
            entry ->
                readers.stream()
                    .map(FeatureLayerReader::getIdAssigner)
                    .filter(IdAssigner::lacksIds)
                    .forEach(assigner -> assigner.assignIdColumn(entry.getKey())));
  }
}

package org.watergraph.ingest.staging;

import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.watergraph.model.Attribute;

/**
 * What one file has a column for. A refresh takes these values from the file, even where a cell is
 * empty, and keeps the other stored values.
 *
 * @param specs the names of the file's columns, as spec names
 * @param lifecycleSpecs those that can close a record but give no position, such as {@code active}
 */
public record ProvidedColumns(
    Set<? extends Attribute> attributes, Set<String> specs, Set<String> lifecycleSpecs) {
  /** For a record that the import generated. */
  static final ProvidedColumns NONE = new ProvidedColumns(Set.of(), Set.of(), Set.of());

  boolean hasAttribute(Attribute attribute) {
    return attributes.contains(attribute);
  }

  /** Whether a row gives another lifecycle stage than the stored one. */
  boolean changesLifecycle(Map<String, String> incomingSpecs, Map<String, String> storedSpecs) {
    return lifecycleSpecs.stream()
        .anyMatch(
            name ->
                storedSpecs.containsKey(name)
                    && !Objects.equals(incomingSpecs.get(name), storedSpecs.get(name)));
  }
}

package org.watergraph.model;

import java.util.List;

/**
 * A typed value of an asset or a pipe. Import, merge, export, the registry, the keyspace, Gremlin
 * and the record responses iterate over {@link AssetAttribute} and {@link PipeAttribute}, and keep
 * no lists of their own.
 */
public sealed interface Attribute permits AssetAttribute, PipeAttribute {
  AttributeDefinition getDefinition();

  /** Returns whether the graph holds it. Otherwise only the registry does. */
  boolean isGraphAttribute();

  /** Returns its name in the API, in exports and in the keyspace. A suffix is its unit. */
  default String getName() {
    return getDefinition().name;
  }

  /** Returns the name of its column in the registry. */
  default String getColumn() {
    return getDefinition().column;
  }

  default AttributeType getType() {
    return getDefinition().type;
  }

  /** Returns the lowest valid number, which is {@code -Double.MAX_VALUE} if unbounded. */
  default double getMin() {
    return getDefinition().min;
  }

  /** Returns the highest valid number, which is {@code Double.MAX_VALUE} if unbounded. */
  default double getMax() {
    return getDefinition().max;
  }

  default boolean isInRange(double value) {
    return value >= getMin() && value <= getMax();
  }

  /** Returns whether every record has a value for it. */
  default boolean isRequired() {
    return getDefinition().required;
  }

  /** Returns the first version of the registry's schema that has its column. */
  default int getSchemaVersion() {
    return getDefinition().schemaVersion;
  }

  /** Returns the other column names that an import reads it from, best first. */
  default List<String> getAliases() {
    return getDefinition().aliases;
  }
}

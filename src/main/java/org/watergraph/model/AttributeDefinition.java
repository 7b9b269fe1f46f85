package org.watergraph.model;

import java.util.List;

/** The metadata of an {@link Attribute}. It is modified only while its enum constant is created. */
public final class AttributeDefinition {
  final String name;
  final AttributeType type;
  String column;
  double min = -Double.MAX_VALUE;
  double max = Double.MAX_VALUE;
  boolean required;
  int schemaVersion = 1;
  List<String> aliases = List.of();

  private AttributeDefinition(String name, AttributeType type) {
    this.name = name;
    this.type = type;
    this.column = name;
  }

  static AttributeDefinition defineAttribute(String name, AttributeType type) {
    return new AttributeDefinition(name, type);
  }

  AttributeDefinition column(String column) {
    this.column = column;
    return this;
  }

  AttributeDefinition min(double min) {
    this.min = min;
    return this;
  }

  AttributeDefinition max(double max) {
    this.max = max;
    return this;
  }

  AttributeDefinition required() {
    this.required = true;
    return this;
  }

  AttributeDefinition schemaVersion(int schemaVersion) {
    this.schemaVersion = schemaVersion;
    return this;
  }

  /** {@code aliases} are separated by spaces. */
  AttributeDefinition aliases(String aliases) {
    this.aliases = List.of(aliases.split(" ", -1));
    return this;
  }
}

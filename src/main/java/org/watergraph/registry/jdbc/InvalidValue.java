package org.watergraph.registry.jdbc;

/**
 * A value in the registry that cannot be used as written.
 *
 * @param kind {@code asset} or {@code pipe}
 * @param value truncated to 80 characters
 * @param problem the error and its consequence
 * @param excludesRow whether it excludes the row from the graph
 */
public record InvalidValue(
    String kind, String id, String column, String value, String problem, boolean excludesRow) {
  @Override
  public String toString() {
    return "%s %.200s: %s".formatted(kind, id, problem);
  }
}

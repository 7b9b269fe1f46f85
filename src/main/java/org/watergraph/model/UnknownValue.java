package org.watergraph.model;

/**
 * A value in the registry, such as a {@code status}, whose meaning is not known. The graph holds a
 * default for it, so a result that depends on it must list it.
 *
 * @param kind {@code asset} or {@code pipe}
 */
public record UnknownValue(String id, String kind, String column, String value) {
  public static final String TWO_WAY = "two_way";
}

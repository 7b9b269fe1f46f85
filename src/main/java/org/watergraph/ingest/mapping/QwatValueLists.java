package org.watergraph.ingest.mapping;

import static java.util.Map.entry;

import java.util.Map;

/** QWAT's columns hold keys into its value lists. These are the ones that affect a trace. */
final class QwatValueLists {
  private static final Map<String, String> VALUES_BY_KEY =
      Map.ofEntries(
          entry("101", ""),
          entry("102", ""),
          entry("103", ""),
          entry("1302", "out of service"),
          entry("1303", "decommissioned"),
          entry("1304", "abandoned"),
          entry("1305", "removed"),
          entry("1306", "planned"),
          entry("1308", "planned"),
          entry("6101", "control valve"),
          entry("6102", "air valve"),
          entry("6103", "bypass valve"),
          entry("6105", "service valve"),
          entry("6108", "hydrant valve"),
          entry("6110", "washout"),
          entry("6111", "main valve"),
          entry("6112", "washout"),
          entry("6113", "check valve"),
          entry("6115", "air valve"),
          entry("6301", "gate valve"),
          entry("6302", "control valve"),
          entry("6306", "control valve"),
          entry("6307", "check valve"),
          entry("6310", "valve"),
          entry("6311", "butterfly valve"));

  private QwatValueLists() {}

  /** Returns the value of a key, or else {@code cell} unchanged. */
  static String decodeValue(String column, String cell) {
    return column.regionMatches(true, 0, "fk_", 0, 3)
        ? VALUES_BY_KEY.getOrDefault(cell, cell)
        : cell;
  }
}

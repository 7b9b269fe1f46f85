package org.watergraph.simulation.network;

import org.jspecify.annotations.Nullable;

/**
 * A value that {@code count} records lack.
 *
 * @param kind {@code asset} or {@code pipe}
 * @param example the id of one of those records
 */
public record DataGap(String kind, String field, int count, @Nullable String example) {
  public String formatText() {
    return example == null
        ? "a source or tank"
        : "%s for %d %s%s, such as %s"
            .formatted(field, count, kind, count == 1 ? "" : "s", example);
  }
}

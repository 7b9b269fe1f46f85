package org.watergraph.ingest.format;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;

/**
 * A row of a table.
 *
 * @param line its first line in a text file, or its feature number in a layer, from 1
 * @param cells {@linkplain CellText#normalizeText normalized}, and empty where there is no value
 * @param error why the row is invalid in its format, if it is
 */
public record TableRow(
    int line, List<String> cells, @Nullable Geometry geometry, @Nullable String error) {

  /** Returns an empty string for a missing column, and for column -1. */
  public String getCell(int column) {
    return column >= 0 && column < cells.size() ? cells.get(column) : "";
  }
}

package org.watergraph.ingest.options;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.InvalidRequestException;

/**
 * Options for what the files do not specify. A null option is inferred from the files.
 *
 * @param crs the coordinate system of data that is not in degrees
 * @param snap the maximum distance in metres at which two geometries connect
 * @param pipes the flow directions of pipes that specify none
 * @param sources the ids or types of additional sources
 * @param columns the column of each field; an empty name means none
 * @param types the asset type for a value in the data, or for a layer's name
 * @param units the unit of each field
 * @param skipBadRows whether to skip invalid rows instead of rejecting the import
 */
public record ImportOptions(
    @Nullable String crs,
    double snap,
    @Nullable Pipes pipes,
    List<String> sources,
    Map<String, String> columns,
    Map<String, String> types,
    Map<String, String> units,
    @Nullable Decimal decimal,
    @Nullable Dates dates,
    boolean skipBadRows) {
  public static final double DEFAULT_SNAP_M = 0.1;
  private static final int MAX_SNAP_M = 100;

  /** The directions in which water can flow through a pipe. */
  public enum Pipes {
    ONE_WAY,
    TWO_WAY;

    @Override
    public String toString() {
      return toOptionValue(this);
    }
  }

  /** The decimal mark. */
  public enum Decimal {
    POINT,
    COMMA;

    @Override
    public String toString() {
      return toOptionValue(this);
    }
  }

  /** How to read 01/02/2024. */
  public enum Dates {
    DAY_FIRST,
    MONTH_FIRST;

    @Override
    public String toString() {
      return toOptionValue(this);
    }
  }

  public ImportOptions {
    if (!(snap >= 0 && snap <= MAX_SNAP_M)) {
      throw InvalidRequestException.forBadInput(
          "--snap must be from 0 to " + MAX_SNAP_M + " metres, not " + snap);
    }
  }

  public static ImportOptions createDefaults() {
    return new ImportOptions(
        null, DEFAULT_SNAP_M, null, List.of(), Map.of(), Map.of(), Map.of(), null, null, false);
  }

  private static String toOptionValue(Enum<?> choice) {
    return choice.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}

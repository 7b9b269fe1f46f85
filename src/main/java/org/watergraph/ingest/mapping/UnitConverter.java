package org.watergraph.ingest.mapping;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.watergraph.model.TextNormalizer;

/** The units of each field, and the inference of a column's unit from its values. */
final class UnitConverter {
  private static final double FOOT_M = 0.3048;
  private static final double INCH_MM = 25.4;

  /** By canonical unit, or by field name if that has no unit suffix. */
  private static final Map<String, Map<String, Double>> FACTORS =
      Map.of(
          "m",
          expandSpellings(
              Map.of(
                  "m metre metres meter meters", 1.0,
                  "ft feet foot lf", FOOT_M,
                  "km", 1000.0,
                  "mi mile miles", 1609.344)),
          "mm",
          expandSpellings(Map.of("mm", 1.0, "cm", 10.0, "m", 1000.0, "in inch inches", INCH_MM)),
          "lps",
          expandSpellings(
              Map.of(
                  "lps ls", 1.0,
                  "lpm lmin", 1 / 60.0,
                  "lpd ld lday", 1 / 86_400.0,
                  "m3s cms", 1000.0,
                  "m3h cmh", 1 / 3.6,
                  "m3d cmd m3day", 1 / 86.4,
                  "gpm", 3.785411784 / 60,
                  "gpd", 3.785411784 / 86_400,
                  "mgd", 3.785411784e6 / 86_400,
                  "cfs", 28.316846592)),
          "m3",
          expandSpellings(
              Map.of(
                  "m3", 1.0,
                  "l litres liters", 0.001,
                  "ml megalitres", 1000.0,
                  "ft3 cf", 0.028316846592,
                  "gal gallons", 0.003785411784,
                  "mg mgal", 3785.411784)),
          "cost",
          expandSpellings(Map.of("usd", 1.0)),
          "health",
          expandSpellings(Map.of("% pct percent", 0.01)),
          "lng",
          expandSpellings(Map.of("deg degrees dd wgs84 m ft", 1.0)),
          "lat",
          expandSpellings(Map.of("deg degrees dd wgs84 m ft", 1.0)));

  private UnitConverter() {}

  /**
   * Returns whether a column name or {@code --unit} sets the unit of all values of {@code field}.
   */
  static boolean hasUnitOption(ImportField field) {
    return !field.getCanonicalUnit().isEmpty() || field.getCanonicalName().equals("health");
  }

  /** Returns the factor to the field's canonical unit, or null if {@code unit} does not apply. */
  static @Nullable Double findFactor(ImportField field, String unit) {
    return getFactors(field).get(TextNormalizer.toKey(unit));
  }

  /** Returns the unit that follows one of the field's names in {@code key}, or an empty string. */
  static String findUnitSuffix(ImportField field, String key) {
    return getFactors(field).keySet().stream()
        .filter(unit -> key.endsWith(unit))
        .filter(unit -> field.hasName(key.substring(0, key.length() - unit.length())))
        .max(Comparator.comparingInt(String::length))
        .orElse("");
  }

  /**
   * Pipes have few standard sizes, whose values in metres, inches and millimetres barely overlap.
   */
  static String inferDiameterUnit(double[] diameters) {
    if (diameters.length == 0) {
      return "mm";
    }
    Arrays.sort(diameters);
    double median = diameters[diameters.length / 2];
    if (median < 0.75 && median != 5 / 8.0) {
      return "m";
    }
    // 20 is a standard size in both units, so it is no evidence.
    boolean trunkInches =
        Arrays.stream(diameters).allMatch(d -> d <= 20 || (d <= 96 && d % 6 == 0))
            && Arrays.stream(diameters).anyMatch(d -> d > 20);
    return median <= 18 || trunkInches ? "in" : "mm";
  }

  /** Infers from the ratios of the written lengths to the geometric lengths in metres. */
  static String inferLengthUnit(double[] ratios) {
    if (ratios.length == 0) {
      return "m";
    }
    Arrays.sort(ratios);
    // The lower quartile represents the straighter pipes, whose ratio is most reliable.
    double ratio = ratios[ratios.length / 4];
    for (String unit : new String[] {"ft", "km", "mi"}) {
      double metres = ratio * FACTORS.getOrDefault("m", Map.of()).getOrDefault(unit, 1.0);
      if (metres > 0.9 && metres < 1.2) {
        return unit;
      }
    }
    return "m";
  }

  private static Map<String, Double> getFactors(ImportField field) {
    String unit = field.getCanonicalUnit();
    return FACTORS.getOrDefault(unit.isEmpty() ? field.getCanonicalName() : unit, Map.of());
  }

  private static Map<String, Double> expandSpellings(Map<String, Double> bySpellings) {
    Map<String, Double> factors = new HashMap<>();
    bySpellings.forEach(
        (spellings, factor) ->
            Arrays.stream(spellings.split(" ", -1)).forEach(unit -> factors.put(unit, factor)));
    return factors;
  }
}

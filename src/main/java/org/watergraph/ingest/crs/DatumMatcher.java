package org.watergraph.ingest.crs;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.watergraph.geo.Earth;

/**
 * Shifts degrees to WGS 84 from a datum that came with no EPSG code, as in Esri's {@code .prj}. At
 * the first point, it identifies the datum by its ellipsoid, its names and where the point lies.
 */
final class DatumMatcher implements UnaryOperator<Coordinate> {
  private static final double AREA_MARGIN_DEGREES = 1;
  private static final Pattern IGNORED_IN_NAME =
      Pattern.compile("^gcs_|^d_|datum|ensemble|19(?=\\d\\d)|[^a-z\\d+]");
  private static final double AGREEMENT_M = 5;
  private static final int MIN_PREFIX_LENGTH = 4;
  private static final int PROJECTED_NAME_SCORE = 100;
  private static final int EXACT_SCORE = Integer.MAX_VALUE;

  private final String systemName;
  private final List<String> keys;
  private final double semiMajorAxisM;
  private final double primeMeridianDegrees;
  private final @Nullable UnaryOperator<Coordinate> declaredShift;
  private @Nullable UnaryOperator<Coordinate> shift;

  /**
   * Creates a matcher, and queries nothing yet.
   *
   * @param names of the system first, then of its geographic system and its datum
   * @param declaredShift the definition's own shift, for a datum that no EPSG name matches
   */
  DatumMatcher(
      List<String> names,
      double semiMajorAxisM,
      double primeMeridianDegrees,
      @Nullable UnaryOperator<Coordinate> declaredShift) {
    this.systemName = names.getFirst();
    this.keys = names.stream().map(DatumMatcher::normalizeName).toList();
    this.semiMajorAxisM = semiMajorAxisM;
    this.primeMeridianDegrees = primeMeridianDegrees;
    this.declaredShift = declaredShift;
  }

  /** For a datum with no shift. Those on the GRS 80 ellipsoid lie within 2 m of WGS 84. */
  static UnaryOperator<Coordinate> requireGeocentric(
      String systemName, double semiMajorAxisM, double primeMeridianDegrees) {
    if (!isGeocentric(semiMajorAxisM)) {
      throw Crs.createUnusableException(
          systemName,
          "the shift from its datum to WGS 84 is not known; reproject the data in a GIS, or give"
              + " another EPSG code with --crs");
    }
    return point -> new Coordinate(point.x + primeMeridianDegrees, point.y);
  }

  private static boolean isGeocentric(double semiMajorAxisM) {
    return Math.abs(semiMajorAxisM - 6_378_137) < 0.01;
  }

  @Override
  public Coordinate apply(Coordinate point) {
    if (shift == null) {
      shift = selectShift(point);
    }
    return shift.apply(point);
  }

  private UnaryOperator<Coordinate> selectShift(Coordinate point) {
    Coordinate fromGreenwich = new Coordinate(point.x + primeMeridianDegrees, point.y);
    List<GeographicSystem> candidates =
        GeographicSystem.ALL.stream()
            .filter(system -> Math.abs(system.semiMajorAxisM() - semiMajorAxisM) < 0.05)
            .filter(system -> system.greenwich() == (primeMeridianDegrees == 0))
            .filter(
                system ->
                    system.area().getDistanceDegrees(fromGreenwich) < AREA_MARGIN_DEGREES
                        || scoreName(system) == EXACT_SCORE)
            .sorted(
                Comparator.comparingDouble(
                    system -> system.area().getDistanceDegrees(fromGreenwich)))
            .toList();
    int bestScore = candidates.stream().mapToInt(this::scoreName).max().orElse(0);
    if (bestScore < EXACT_SCORE && declaredShift != null) {
      return declaredShift;
    }
    boolean named = bestScore >= MIN_PREFIX_LENGTH;
    List<DatumShift> shifts =
        candidates.stream()
            .filter(each -> named ? scoreName(each) == bestScore : !isGeocentric(semiMajorAxisM))
            .map(candidate -> DatumShift.findShift(candidate.code(), primeMeridianDegrees))
            .flatMap(Optional::stream)
            .toList();
    if (shifts.isEmpty()) {
      return requireGeocentric(systemName, semiMajorAxisM, primeMeridianDegrees);
    }
    Coordinate first = shifts.getFirst().apply(point);
    if (bestScore < EXACT_SCORE
        && shifts.stream()
            .map(other -> other.apply(point))
            .anyMatch(
                other -> Earth.getDistanceM(first.x, first.y, other.x, other.y) > AGREEMENT_M)) {
      throw Crs.createUnusableException(
          systemName, "its datum could be one of several; give its EPSG code with --crs");
    }
    return shifts.getFirst();
  }

  /**
   * Returns the longest common prefix of any two names, plus a bonus if one of the candidate's
   * projected systems has every word of this system's name. Equal names give {@link #EXACT_SCORE}.
   */
  private int scoreName(GeographicSystem candidate) {
    int score = 0;
    for (String name : candidate.names()) {
      char[] candidateKey = normalizeName(name).toCharArray();
      for (String key : keys) {
        int prefixLength = Arrays.mismatch(key.toCharArray(), candidateKey);
        if (prefixLength < 0 && !key.isEmpty()) {
          return EXACT_SCORE;
        }
        score = Math.max(score, prefixLength);
      }
    }
    List<String> words = List.of(systemName.toLowerCase(Locale.ROOT).split("[\\W_]+", 0));
    boolean projectedMatch =
        words.size() > 1
            && candidate.projectedNames().stream()
                .map(name -> name.toLowerCase(Locale.ROOT))
                .anyMatch(name -> words.stream().allMatch(name::contains));
    return projectedMatch ? score + PROJECTED_NAME_SCORE : score;
  }

  /** Esri's D_European_1950 and EPSG's European Datum 1950 both become european50. */
  private static String normalizeName(String name) {
    String decomposed = Normalizer.normalize(name, Normalizer.Form.NFD).toLowerCase(Locale.ROOT);
    return IGNORED_IN_NAME.matcher(decomposed).replaceAll("");
  }
}

package org.watergraph.ingest.crs;

import static org.watergraph.ingest.report.InvalidRowException.quoteValue;

import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.proj4j.Proj4jException;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.ingest.format.CellText;
import org.watergraph.ingest.report.InvalidRowException;

/** A coordinate system, whose first axis is east whatever its authority says. Not thread-safe. */
public final class Crs {
  public static final Crs WGS84 = new Crs("WGS 84", true, point -> point);

  private static final Pattern CODE =
      Pattern.compile("(?i)(?:.*\\b(EPSG|ESRI)\\b(?:.*[:/# ])?)?(\\d{4,6})");
  private static final Pattern WGS84_NAME =
      Pattern.compile("(?i)(.*CRS:?84h?|WGS ?84|(.*EPSG.*\\D)?(4326|4979))");

  /** The libraries would open it, and the text may come from an upload. */
  private static final Pattern FILE_REFERENCE =
      Pattern.compile(
          "(?i)\\+init|grids=(?!@null( |$))|PARAMETERFILE|PARAMETER\\s*[\\[(]\\s*\"[^\"]*\"\\s*,\\s*\"");

  private static final int MAX_DEFINITION_LENGTH = 4_000;
  private static final String UNOFFICIAL_WEB_MERCATOR = "900913";

  private final String name;
  private final boolean geographic;
  private final UnaryOperator<Coordinate> toWgs84;

  Crs(String name, boolean geographic, UnaryOperator<Coordinate> toWgs84) {
    this.name = name;
    this.geographic = geographic;
    this.toWgs84 = toWgs84;
  }

  /** Parses an EPSG or Esri code in any notation, a PROJ string or well-known text. */
  public static Crs parseDefinition(String text) {
    String definition = text.strip();
    if (definition.length() > MAX_DEFINITION_LENGTH || FILE_REFERENCE.matcher(definition).find()) {
      throw InvalidRequestException.forBadInput(
          "the coordinate system "
              + quoteValue(definition)
              + " is too long, or names a file; give its EPSG code with --crs");
    } else if (definition.contains("[")) {
      return WktParser.parseCrs(definition);
    }
    if (WGS84_NAME.matcher(definition).matches()) {
      return WGS84;
    }
    Matcher code = CODE.matcher(definition);
    if (code.matches()) {
      String number = code.group(2);
      if ("ESRI".equalsIgnoreCase(code.group(1)) || number.matches("10\\d{4}")) {
        return EpsgSystems.hasCode(number)
            ? EpsgSystems.createCrs(number)
            : ProjStrings.createCrs("ESRI:" + number);
      } else if (number.equals(UNOFFICIAL_WEB_MERCATOR)) {
        return EpsgSystems.createCrs("3857");
      } else if (!EpsgSystems.hasCode(number)) {
        throw createUnusableException(definition, "it is not known: EPSG has no such code");
      }
      return EpsgSystems.createCrs(number);
    } else if (definition.startsWith("+")) {
      return ProjStrings.createCrs(definition);
    }
    throw InvalidRequestException.forBadInput(
        quoteValue(definition) + " is not a coordinate system, such as EPSG:3089");
  }

  static InvalidRequestException createUnusableException(String systemName, String cause) {
    return InvalidRequestException.forBadInput(
        "the coordinate system " + quoteValue(systemName) + " cannot be used: " + cause);
  }

  /** Whether two numbers could be a longitude and a latitude. */
  public static boolean areDegrees(double x, double y) {
    return Math.abs(x) <= 360 && Math.abs(y) <= 90;
  }

  public String getName() {
    return name;
  }

  public boolean isGeographic() {
    return geographic;
  }

  /**
   * Converts a point to WGS 84.
   *
   * @throws InvalidRowException if {@code x} and {@code y} are outside this system's domain
   */
  public Coordinate toLngLat(double x, double y) {
    if (geographic && !areDegrees(x, y)) {
      throw new InvalidRowException(
          describeCoordinates(x, y)
              + (areDegrees(y, x)
                  ? " look swapped: longitude comes first, and a latitude is at most 90"
                  : " are not degrees; if they are projected, name their system with --crs"));
    }
    try {
      Coordinate lngLat = toWgs84.apply(new Coordinate(x, y));
      if (areDegrees(lngLat.x, lngLat.y)) {
        return lngLat;
      }
    } catch (Proj4jException | IllegalStateException outside) {
      // Reported below, like a result that is out of range.
    }
    throw new InvalidRowException(describeCoordinates(x, y) + " lie outside " + name);
  }

  private static String describeCoordinates(double x, double y) {
    return "the coordinates " + CellText.formatNumber(x) + ", " + CellText.formatNumber(y);
  }
}

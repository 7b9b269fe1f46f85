package org.watergraph.ingest.crs;

import java.text.ParseException;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.sis.io.wkt.Convention;
import org.apache.sis.io.wkt.WKTFormat;
import org.apache.sis.referencing.CRS;
import org.apache.sis.referencing.CommonCRS;
import org.locationtech.jts.geom.Coordinate;
import org.opengis.referencing.crs.CoordinateReferenceSystem;
import org.opengis.referencing.crs.GeographicCRS;
import org.opengis.referencing.operation.MathTransform;
import org.opengis.referencing.operation.NoninvertibleTransformException;
import org.opengis.util.FactoryException;

/**
 * A coordinate system in well-known text, as a Shapefile's {@code .prj} has it. Esri's form gives
 * the projection but no code and no datum shift, without which the British grid is 115 m off. So
 * points are unprojected as written, and a {@link DatumMatcher} finds the shift.
 */
final class WktParser {
  private static final Pattern WGS84 = Pattern.compile("GEOGCS\\[\"(GCS_)?WGS[_ ](19)?84\"");
  private static final Pattern CODE =
      Pattern.compile("(?:AUTHORITY|ID)\\[\"EPSG\", ?\"?(\\d+)\"?]\\s*]$");

  private WktParser() {}

  static Crs parseCrs(String text) {
    Matcher code = CODE.matcher(text);
    if (WGS84.matcher(text).lookingAt()) {
      return Crs.WGS84;
    } else if (code.find() && EpsgSystems.hasCode(code.group(1))) {
      return EpsgSystems.createCrs(code.group(1));
    }
    String name = text.replaceFirst("(?s)^\\w+\\s*\\[\\s*\"([^\"]+)\".*", "$1");
    try {
      EpsgDatabase.getFactory();
      WKTFormat format = new WKTFormat(Locale.ROOT, ZoneOffset.UTC);
      format.setConvention(Convention.WKT1);
      Object parsed = format.parseObject(EsriWkt.convertToOgc(text));
      if (!(parsed instanceof CoordinateReferenceSystem parsedSystem)) {
        throw Crs.createUnusableException(name, HorizontalSystem.NOT_HORIZONTAL);
      }
      HorizontalSystem system = HorizontalSystem.extractFrom(name, parsedSystem);
      return system.createCrs(
          name,
          system.createDatumMatcher(
              name, text.contains("TOWGS84") ? createDeclaredShift(system.base()) : null));
    } catch (ParseException
        | FactoryException
        | NoninvertibleTransformException
        | IllegalArgumentException e) {
      throw Crs.createUnusableException(
          name,
          "its definition is incomplete, or its projection is not supported; give its EPSG code"
              + " with --crs, or reproject the data in a GIS");
    }
  }

  private static UnaryOperator<Coordinate> createDeclaredShift(GeographicCRS base)
      throws FactoryException, NoninvertibleTransformException {
    MathTransform shift =
        Transforms.normalizeOperation(CRS.findOperation(base, CommonCRS.WGS84.geographic(), null));
    return point -> Transforms.transformPoint(shift, point);
  }
}

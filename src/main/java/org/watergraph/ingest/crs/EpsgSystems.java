package org.watergraph.ingest.crs;

import java.util.function.UnaryOperator;
import org.apache.sis.metadata.iso.citation.Citations;
import org.apache.sis.referencing.IdentifiedObjects;
import org.locationtech.jts.geom.Coordinate;
import org.opengis.metadata.Identifier;
import org.opengis.referencing.operation.NoninvertibleTransformException;
import org.opengis.util.FactoryException;

/** Coordinate systems by EPSG code. */
final class EpsgSystems {
  private EpsgSystems() {}

  static boolean hasCode(String code) {
    return code.length() <= 6
        && !EpsgDatabase.queryRows(
                "SELECT 1 FROM epsg.\"Coordinate Reference System\" WHERE coord_ref_sys_code = ?",
                (row, rowIndex) -> true,
                Integer.parseInt(code))
            .isEmpty();
  }

  static Crs createCrs(String code) {
    String name = "EPSG:" + code;
    try {
      HorizontalSystem system =
          HorizontalSystem.extractFrom(
              name, EpsgDatabase.getFactory().createCoordinateReferenceSystem(code));
      return system.createCrs(name, selectShift(name, system));
    } catch (FactoryException | NoninvertibleTransformException | IllegalArgumentException e) {
      throw Crs.createUnusableException(
          name, "its projection is not supported; reproject the data in a GIS");
    }
  }

  /** The base of a deprecated or 3D system has no transformations under its own code. */
  private static UnaryOperator<Coordinate> selectShift(String name, HorizontalSystem system) {
    double primeMeridian = system.getPrimeMeridianDegrees();
    Identifier baseId = IdentifiedObjects.getIdentifier(system.base(), Citations.EPSG);
    DatumShift shift =
        baseId == null
            ? null
            : DatumShift.findShift(Integer.parseInt(baseId.getCode()), primeMeridian).orElse(null);
    return shift != null ? shift : system.createDatumMatcher(name, null);
  }
}

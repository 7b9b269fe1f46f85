package org.watergraph.ingest.crs;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewrites what Esri's dialect of WKT 1 says differently from the OGC standard that SIS reads. */
final class EsriWkt {
  private static final Pattern MERIDIAN_BEFORE_GRADS =
      Pattern.compile(
          "(?i)(PRIMEM\\[\"Paris\",\\s*)2\\.337\\d*(?=(,\\s*AUTHORITY\\[[^]]*])?],\\s*UNIT\\[\"grad)");
  private static final Pattern NEGATIVE_SCALE =
      Pattern.compile("(?i)(PARAMETER\\[\"Scale_Factor\",\\s*)-");

  private EsriWkt() {}

  static String convertToOgc(String esriText) {
    // A vertical system follows after a comma.
    String text = esriText.replaceFirst("(?s),\\s*VERTCS\\[.*]]$", "");
    // The prime meridian is in degrees even where all other angles are in grads.
    text = MERIDIAN_BEFORE_GRADS.matcher(text).replaceFirst("$12.5969213");
    if (hasProjection(text, "Krovak")) {
      boolean southWest = text.matches("(?s).*\"X_Scale\",\\s*1.*");
      text = text.replaceAll(",\\s*PARAMETER\\[\"(X_Scale|Y_Scale|XY_Plane_Rotation)\"[^]]*]", "");
      return southWest ? appendAxes(text, "SOUTH", "WEST") : text;
    }
    Matcher negativeScale = NEGATIVE_SCALE.matcher(text);
    if (negativeScale.find() || hasProjection(text, "Transverse_Mercator_South_Orientated")) {
      return appendAxes(negativeScale.replaceFirst("$1"), "WEST", "SOUTH");
    }
    if (hasProjection(text, "Lambert_Conformal_Conic")
        && !text.contains("\"Standard_Parallel_2\"")) {
      return text.replace("\"Lambert_Conformal_Conic\"", "\"Lambert_Conformal_Conic_1SP\"")
          .replaceFirst(",\\s*PARAMETER\\[\"Standard_Parallel_1\"[^]]*]", "");
    }
    return text.replace(
            "Rectified_Skew_Orthomorphic_Center", "Hotine_Oblique_Mercator_Azimuth_Center")
        .replace(
            "Rectified_Skew_Orthomorphic_Natural_Origin",
            "Hotine_Oblique_Mercator_Azimuth_Natural_Origin")
        .replace("PROJECTION[\"Cassini\"]", "PROJECTION[\"Cassini_Soldner\"]")
        .replace("XY_Plane_Rotation", "rectified_grid_angle");
  }

  private static boolean hasProjection(String text, String method) {
    return text.contains("PROJECTION[\"" + method + "\"");
  }

  private static String appendAxes(String text, String xDirection, String yDirection) {
    return text.contains("AXIS[")
        ? text
        : text.replaceFirst(
            "]$", ",AXIS[\"X\",%s],AXIS[\"Y\",%s]]".formatted(xDirection, yDirection));
  }
}

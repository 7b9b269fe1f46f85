package org.watergraph.model;

import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** The asset types that have a role. Any other type is valid too, and passes water. */
public final class AssetTypes {
  private static final Map<String, AssetRole> ROLES_BY_TYPE =
      Map.of(
          "TreatmentPlant", AssetRole.SOURCE,
          "Reservoir", AssetRole.SOURCE,
          "Well", AssetRole.SOURCE,
          "Tank", AssetRole.TANK,
          "Valve", AssetRole.VALVE,
          "ServiceConnection", AssetRole.CUSTOMER,
          "Pump", AssetRole.PASSAGE,
          "ControlValve", AssetRole.PASSAGE,
          "Junction", AssetRole.PASSAGE,
          "Hydrant", AssetRole.PASSAGE);

  private static final Map<String, String> TYPES_BY_LOWER_CASE =
      ROLES_BY_TYPE.keySet().stream()
          .collect(Collectors.toMap(AssetTypes::normalizeType, type -> type));

  private AssetTypes() {}

  /**
   * Returns the standard spelling of a known {@code type}, ignoring case and separators, or any
   * other {@code type} trimmed.
   */
  public static String toCanonical(String type) {
    return isKnown(type)
        ? type
        : TYPES_BY_LOWER_CASE.getOrDefault(normalizeType(type.strip()), type.strip());
  }

  /** Returns whether the {@linkplain #toCanonical canonical} {@code type} is a built-in type. */
  public static boolean isKnown(String type) {
    return ROLES_BY_TYPE.containsKey(type);
  }

  /** Returns the role of the {@linkplain #toCanonical canonical} {@code type}. */
  public static AssetRole getRole(String type) {
    return ROLES_BY_TYPE.getOrDefault(type, AssetRole.PASSAGE);
  }

  private static String normalizeType(String type) {
    return type.toLowerCase(Locale.ROOT).replace(" ", "").replace("_", "").replace("-", "");
  }
}

package org.watergraph.simulation.network;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.watergraph.hydraulics.model.HydraulicOptions.HeadLossFormula;

/** Typical roughness of mains in service. The first constant that matches a name applies. */
@SuppressWarnings("ImmutableEnumChecker") // a Pattern is immutable
enum PipeMaterial {
  PLASTIC(
      "[ucm]?pvc[oua]?|[hml]dpe|pe[xh]?|pead|pehd|poly\\w*|polietileno|plastic\\w*|grp|prfv",
      140,
      0.01,
      0.009),
  ASBESTOS_CEMENT("acp?|asbest\\w*|fib(re|er|ro) ?cemento?|fc|transite", 135, 0.05, 0.011),
  DUCTILE_IRON("di|dip|dicl|ductile?|fd|ggg", 125, 0.15, 0.012),
  GALVANIZED("galv\\w*|gi|gs|hg", 110, 0.3, 0.015),
  CAST_IRON("ci|cip|cicl|cast|iron|fundicion|fundido|fonte|fg|gg", 100, 1, 0.014),
  STEEL("steel|stl?|mscl|acero|acier", 120, 0.1, 0.013),
  COPPER("copper|cu|cobre|brass", 130, 0.01, 0.011),
  CONCRETE("concrete|conc|pccp|rcp|concreto|hormigon|beton", 120, 0.5, 0.013);

  /** Assumed for a pipe whose material is absent or unrecognized. */
  static final PipeMaterial DEFAULT = STEEL;

  private final Pattern names;
  private final double hazenWilliamsC;
  private final double roughnessMm;
  private final double manningN;

  PipeMaterial(String names, double hazenWilliamsC, double roughnessMm, double manningN) {
    this.names = Pattern.compile("(?<![a-z])(" + names + ")(?![a-z])");
    this.hazenWilliamsC = hazenWilliamsC;
    this.roughnessMm = roughnessMm;
    this.manningN = manningN;
  }

  static @Nullable PipeMaterial parseMaterial(String text) {
    String normalized =
        Normalizer.normalize(text.toLowerCase(Locale.ROOT), Normalizer.Form.NFD)
            .replaceAll("[\\p{M}.]", "");
    for (PipeMaterial material : values()) {
      if (material.names.matcher(normalized).find()) {
        return material;
      }
    }
    return null;
  }

  double getRoughness(HeadLossFormula formula) {
    return switch (formula) {
      case HAZEN_WILLIAMS -> hazenWilliamsC;
      case DARCY_WEISBACH -> roughnessMm;
      case CHEZY_MANNING -> manningN;
    };
  }
}

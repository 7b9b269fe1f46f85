package org.watergraph.model;

import java.util.Locale;

/** The origin of the normal flow direction of a network's two-way pipes. */
public enum FlowDirectionSource {
  /** Specified by the input data. */
  GIVEN,
  /** The simulated flows at time 0. */
  HYDRAULIC,
  /** Estimated as pointing away from the sources. */
  ESTIMATED;

  /** Returns the name used in files, the registry and the API. */
  public String getExternalName() {
    return name().toLowerCase(Locale.ROOT);
  }
}

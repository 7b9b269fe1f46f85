package org.watergraph.ingest.inp.model;

import org.watergraph.hydraulics.headloss.EpanetConstants;

/** The flow units of an INP file, which also select US customary or metric units of length. */
enum FlowUnit {
  CFS(28.316846592, 1),
  GPM(3.785411784 / 60, 448.831),
  MGD(3.785411784e6 / 86_400, 0.64632),
  IMGD(4.54609e6 / 86_400, 0.5382),
  AFD(43_560 * 28.316846592 / 86_400, 1.9837),
  LPS(1, 28.317),
  LPM(1.0 / 60, 1699),
  MLD(1e6 / 86_400, 2.4466),
  CMH(1000.0 / 3600, 101.94),
  CMD(1000.0 / 86_400, 2446.6),
  CMS(1000, 0.028317);

  /** The unit in L/s by its definition. */
  final double exactLps;

  /** The unit in L/s by EPANET's rounded factors, with which event times agree to the second. */
  final double lps;

  FlowUnit(double exactLps, double unitsPerCubicFootPerSecond) {
    this.exactLps = exactLps;
    lps = EpanetConstants.CUBIC_FOOT_L / unitsPerCubicFootPerSecond;
  }

  boolean isMetric() {
    return compareTo(LPS) >= 0;
  }

  double getLengthM() {
    return isMetric() ? 1 : EpanetConstants.FOOT_M;
  }

  /**
   * EPANET 2.3 converts metric power to horsepower twice, so a pump delivers 1.34 times its value.
   */
  double getPowerKw() {
    return isMetric() ? 1 / EpanetConstants.HORSEPOWER_KW : EpanetConstants.HORSEPOWER_KW;
  }

  double getDiameterMm() {
    return isMetric() ? 1 : 25.4;
  }
}

package org.watergraph.hydraulics.model;

/** The type of a valve, which determines the unit of its setting. */
public enum ValveType {
  /** Pressure-reducing valve: the downstream pressure in m. */
  PRV,
  /** Pressure-sustaining valve: the upstream pressure in m. */
  PSV,
  /** Pressure-breaker valve: the head loss in m. */
  PBV,
  /** Flow control valve: the maximum flow in L/s. */
  FCV,
  /** Throttle control valve: the loss coefficient. */
  TCV,
  /** General-purpose valve: a head-loss curve, and no setting. */
  GPV,
  /** Positional control valve: percent open, with an optional curve. */
  PCV
}

package org.watergraph.model;

/** The hydraulic role of an asset type, which is all that a trace needs of the type. */
public enum AssetRole {
  /** Puts water into the network. */
  SOURCE,
  /** Supplies for a while, and can feed a leak. */
  TANK,
  /** A crew can close it. */
  VALVE,
  /** Is a customer whatever its demand. */
  CUSTOMER,
  /** Passes water. */
  PASSAGE;

  /** Returns whether this role is a source or a tank. */
  public boolean isSupply() {
    return this == SOURCE || this == TANK;
  }
}

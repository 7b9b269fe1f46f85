package org.watergraph.service;

import java.util.EnumSet;
import java.util.Set;

/** What a user may do. Each permission implies those declared before it. */
public enum Permission {
  READ,
  OPERATE,
  IMPORT;

  /** Returns this permission and those that it implies. */
  public Set<Permission> withImplied() {
    return EnumSet.range(READ, this);
  }
}

package org.watergraph.registry.load;

/** What an import would overwrite. An edited demo counts as {@code DATA}. */
public enum RegistryContents {
  EMPTY,
  DEMO,
  DATA
}

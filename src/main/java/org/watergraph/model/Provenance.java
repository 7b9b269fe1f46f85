package org.watergraph.model;

/**
 * The origin of a network's flow directions and coordinates.
 *
 * @param schematic whether the coordinates are diagram positions rather than geographic ones
 */
public record Provenance(FlowDirectionSource direction, boolean schematic) {
  public static final Provenance SURVEYED = new Provenance(FlowDirectionSource.GIVEN, false);
}

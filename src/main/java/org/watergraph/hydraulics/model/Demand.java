package org.watergraph.hydraulics.model;

import org.jspecify.annotations.Nullable;

/**
 * One demand category of a junction.
 *
 * @param baseLps negative for an inflow
 * @param patternId null for a constant demand: a reader resolves the file's default pattern
 */
public record Demand(double baseLps, @Nullable String patternId, @Nullable String category) {}

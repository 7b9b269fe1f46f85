package org.watergraph.hydraulics.model;

import org.jspecify.annotations.Nullable;

/**
 * What a control or rule does to a link. Exactly one of {@code status} and {@code setting} is set.
 *
 * @param setting a pump's speed, or a valve's setting in the unit of its {@link ValveType}
 */
public record LinkAction(String linkId, @Nullable LinkStatus status, @Nullable Double setting) {}

package org.watergraph.graph;

import java.time.Instant;
import org.watergraph.geo.BoundingBox;
import org.watergraph.model.Provenance;

/**
 * Counts and metadata of a graph.
 *
 * @param pipes the pipe count, including dangling pipes
 * @param extent the bounding box of all assets; empty if there are none
 * @param precision the length of a stored geohash cell
 */
public record GraphSummary(
    long assets,
    long pipes,
    BoundingBox extent,
    int precision,
    Provenance provenance,
    long version,
    Instant seededAt) {}

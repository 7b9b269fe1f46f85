package org.watergraph.store.cassandra;

import org.jspecify.annotations.Nullable;
import org.watergraph.geo.BoundingBox;
import org.watergraph.geo.Earth;
import org.watergraph.geo.GeohashCell;
import org.watergraph.model.Pipe;

/**
 * A pipe as it is stored.
 *
 * @param bounds contains its entire geometry; empty if that depends on a missing asset
 */
record EdgeRow(Pipe pipe, BoundingBox bounds) {
  /** The primary key: a pipe whose endpoints change becomes another row. */
  record Key(String from, String to, String id) {}

  Key getKey() {
    return new Key(pipe.from(), pipe.to(), pipe.id());
  }

  /** Returns the cell that indexes this pipe, which may extend beyond it. */
  @Nullable String getGeohash(int precision) {
    return bounds.isEmpty()
        ? null
        : GeohashCell.fromPoint(Earth.normalizeLng(bounds.west()), bounds.south(), precision)
            .toGeohash();
  }
}

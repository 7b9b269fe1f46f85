package org.watergraph.store.cassandra;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import org.watergraph.geo.BoundingBox;
import org.watergraph.geo.Line;
import org.watergraph.model.Asset;
import org.watergraph.model.Pipe;

/**
 * Approximate asset locations, for computing pipe bounds. It stores a hash of each id, so that
 * seeding a network too large for memory takes about 30 bytes per asset. Bounds may be too wide: on
 * a hash collision, a pipe's bounds are the whole globe.
 */
final class AssetLocationIndex {
  /** Exceeds the rounding error of any longitude as a float. */
  private static final double MARGIN_DEGREES = 2e-5;

  private static final long AMBIGUOUS_LOCATION = packLocation(Float.NaN, Float.NaN);

  private final Long2LongOpenHashMap locationsByHash = new Long2LongOpenHashMap();

  void addAsset(Asset asset) {
    long location = packLocation((float) asset.lng(), (float) asset.lat());
    locationsByHash.mergeLong(
        hashId(asset.id()), location, (one, other) -> one == other ? one : AMBIGUOUS_LOCATION);
  }

  EdgeRow createEdgeRow(Pipe pipe) {
    return new EdgeRow(
        pipe,
        pipe.geometry() != null
            ? pipe.geometry().getBounds()
            : getBoundsBetween(hashId(pipe.from()), hashId(pipe.to())));
  }

  private BoundingBox getBoundsBetween(long fromHash, long toHash) {
    if (!locationsByHash.containsKey(fromHash) || !locationsByHash.containsKey(toHash)) {
      return BoundingBox.EMPTY;
    }
    long from = locationsByHash.get(fromHash);
    long to = locationsByHash.get(toHash);
    return from == AMBIGUOUS_LOCATION || to == AMBIGUOUS_LOCATION
        ? BoundingBox.WORLD
        : new Line(unpackLng(from), unpackLat(from), unpackLng(to), unpackLat(to))
            .getBounds()
            .expandBy(MARGIN_DEGREES);
  }

  private static long hashId(String id) {
    return id.chars()
        .asLongStream()
        .reduce(1, (hash, character) -> HashCommon.murmurHash3(hash + character));
  }

  private static long packLocation(float lng, float lat) {
    return ((long) Float.floatToIntBits(lng) << 32)
        | Integer.toUnsignedLong(Float.floatToIntBits(lat));
  }

  private static double unpackLng(long location) {
    return Float.intBitsToFloat((int) (location >> 32));
  }

  private static double unpackLat(long location) {
    return Float.intBitsToFloat((int) location);
  }
}

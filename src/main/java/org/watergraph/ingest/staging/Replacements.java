package org.watergraph.ingest.staging;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.watergraph.geo.Line;
import org.watergraph.model.Asset;
import org.watergraph.model.AssetRecord;
import org.watergraph.model.Pipe;
import org.watergraph.model.PipeRecord;

/**
 * The stored records that a merge excludes, so that incoming lines are connected as in a first
 * import. The connector uses it to give unchanged parts and junctions their stored ids again.
 */
public final class Replacements {
  /** About a centimetre. */
  private static final double GRID_DEGREES = 1e-7;

  /** The stored pipes that are not staged, and are removed unless generated again. */
  final Set<String> excludedPipeIds = new HashSet<>();

  /** The same for generated junctions. */
  final Set<String> excludedJunctionIds = new HashSet<>();

  /** The assets that an excluded pipe ended at. */
  final Set<String> releasedAssetIds = new HashSet<>();

  /**
   * The released assets that were connected to a pipe's interior, directly or by a service pipe.
   */
  final Set<String> detachedAssetIds = new HashSet<>();

  /** For each closed asset, the number of excluded pipes that ended at it. */
  final Map<String, Integer> pipeCountsByClosedAssetId = new HashMap<>();

  /** The files' customers whose rows name no pipe, so that the registry supplies it. */
  final Set<String> inferredServiceIds = new HashSet<>();

  private final Map<String, List<StoredPart>> storedPartsByPipeId = new HashMap<>();
  private final Map<Ends, List<StoredPart>> unclaimedPartsByEnds = new HashMap<>();
  private final Map<GridPoint, List<AssetRecord>> junctionsByPoint = new HashMap<>();
  private final Map<String, List<String>> partIdsByPipeId = new HashMap<>();
  private final Predicate<String> isStoredPipe;

  /** A stored pipe and its effective geometry. */
  record StoredPart(PipeRecord record, Line geometry) {}

  private record Ends(String pipeId, String lower, String higher) {
    static Ends create(String pipeId, String from, String to) {
      return from.compareTo(to) < 0 ? new Ends(pipeId, from, to) : new Ends(pipeId, to, from);
    }
  }

  private record GridPoint(long column, long row) {
    static GridPoint create(double lng, double lat) {
      return new GridPoint(Math.round(lng / GRID_DEGREES), Math.round(lat / GRID_DEGREES));
    }
  }

  Replacements(Predicate<String> isStoredPipe) {
    this.isStoredPipe = isStoredPipe;
  }

  /** For an import that is not a merge. */
  public static Replacements createEmpty() {
    return new Replacements(id -> false);
  }

  public boolean isStoredPipe(String id) {
    return isStoredPipe.test(id);
  }

  public boolean isReleased(String assetId) {
    return releasedAssetIds.contains(assetId);
  }

  public boolean hasInferredService(String customerId) {
    return inferredServiceIds.contains(customerId);
  }

  public boolean isDetached(String assetId) {
    return detachedAssetIds.contains(assetId);
  }

  /** Whether a closed asset was already inline, with a similar number of incident pipes. */
  public boolean wasClosedInline(String assetId, int pipeCount) {
    return pipeCountsByClosedAssetId.getOrDefault(assetId, 0) >= Math.min(2, pipeCount);
  }

  /** Takes an excluded junction at this point, by preference the one with {@code preferredId}. */
  public @Nullable AssetRecord claimJunction(double lng, double lat, String preferredId) {
    List<AssetRecord> junctions = junctionsByPoint.get(GridPoint.create(lng, lat));
    if (junctions == null || junctions.isEmpty()) {
      return null;
    }
    AssetRecord junction =
        junctions.stream()
            .filter(record -> record.asset().id().equals(preferredId))
            .findAny()
            .orElse(junctions.getFirst());
    junctions.remove(junction);
    return junction;
  }

  /** Takes the id of the stored part of {@code pipeId} between the same two assets. */
  public @Nullable String claimPartId(String pipeId, String from, String to, Line geometry) {
    List<StoredPart> candidates = unclaimedPartsByEnds.get(Ends.create(pipeId, from, to));
    if (candidates == null || candidates.isEmpty()) {
      return null;
    }
    StoredPart nearest = findNearest(candidates, geometry);
    candidates.remove(nearest);
    return nearest.record().pipe().id();
  }

  /** Records the parts that the connector split a pipe into. */
  public void recordParts(String pipeId, List<String> partIds) {
    if (storedPartsByPipeId.containsKey(pipeId)) {
      partIdsByPipeId.put(pipeId, partIds);
    }
  }

  void addPipe(String pipeId, List<StoredPart> parts) {
    storedPartsByPipeId.put(pipeId, parts);
    for (StoredPart part : parts) {
      Pipe pipe = part.record().pipe();
      unclaimedPartsByEnds
          .computeIfAbsent(Ends.create(pipeId, pipe.from(), pipe.to()), k -> new ArrayList<>(1))
          .add(part);
    }
  }

  void addJunction(AssetRecord record) {
    Asset junction = record.asset();
    excludedJunctionIds.add(junction.id());
    junctionsByPoint
        .computeIfAbsent(GridPoint.create(junction.lng(), junction.lat()), k -> new ArrayList<>(1))
        .add(record);
  }

  /** Returns the replaced stored parts by the id of the incoming pipe. */
  Map<String, List<StoredPart>> getStoredParts() {
    return storedPartsByPipeId;
  }

  List<String> getPartIds(String pipeId) {
    return partIdsByPipeId.getOrDefault(pipeId, List.of(pipeId));
  }

  /** Returns the part that passes nearest to the midpoint of {@code geometry}. */
  static StoredPart findNearest(List<StoredPart> parts, Line geometry) {
    Line half = PipeGeometries.getSecondHalf(geometry);
    return parts.stream()
        .min(
            Comparator.comparingDouble(
                part ->
                    LineProximity.measurePoint(part.geometry(), half.getLng(0), half.getLat(0))
                        .distanceM()))
        .orElseThrow();
  }
}

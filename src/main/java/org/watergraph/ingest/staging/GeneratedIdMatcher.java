package org.watergraph.ingest.staging;

import static org.watergraph.ingest.staging.RegistrySnapshot.PART_OF;
import static org.watergraph.ingest.staging.StagedRecords.NONE;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.watergraph.model.AssetRecord;
import org.watergraph.model.PipeRecord;

/**
 * Gives the junctions and parts that a refresh generated the ids of the stored ones that they
 * repeat. Any other gets an id that no stored record or history entry has.
 */
final class GeneratedIdMatcher {
  /** About a centimetre. */
  private static final double GRID_DEGREES = 1e-7;

  private GeneratedIdMatcher() {}

  /** Returns the final id of each generated junction. Junctions match by location. */
  static Map<String, String> matchJunctions(
      StagedNetwork staged, StagedNetwork stored, int firstGeneratedHandle) {
    Set<String> historyIds = new HashSet<>();
    stored.getHistory().forEach(entry -> historyIds.add(entry.assetId()));
    StagedRecords<AssetRecord> storedAssets = stored.getAssets();
    Function<AssetRecord, Object> toKey =
        record ->
            List.of(
                Math.round(record.asset().lng() / GRID_DEGREES),
                Math.round(record.asset().lat() / GRID_DEGREES));
    return matchIds(
        staged.getAssets(),
        handle -> handle >= firstGeneratedHandle,
        toKey,
        storedAssets,
        handle -> RegistryMerger.JUNCTION_ID.matcher(storedAssets.getId(handle)).matches(),
        toKey,
        historyIds::contains);
  }

  /** Returns the final id of each generated part. Parts match by their pipe and their two ends. */
  static Map<String, String> matchParts(
      StagedNetwork staged,
      StagedNetwork stored,
      int firstGeneratedHandle,
      Map<String, String> junctionIds) {
    return matchIds(
        staged.getPipes(),
        handle -> handle >= firstGeneratedHandle && isPart(staged, handle),
        record -> createPartKey(record, junctionIds),
        stored.getPipes(),
        handle -> isPart(stored, handle),
        record -> createPartKey(record, Map.of()),
        id -> false);
  }

  private static boolean isPart(StagedNetwork network, int pipe) {
    return network.getPipes().get(pipe).specs().containsKey(PART_OF);
  }

  private static Object createPartKey(PipeRecord record, Map<String, String> junctionIds) {
    return List.of(
        RegistrySnapshot.getOriginalId(record),
        Stream.of(record.pipe().from(), record.pipe().to())
            .map(id -> junctionIds.getOrDefault(id, id))
            .sorted()
            .toList());
  }

  private static <R> Map<String, String> matchIds(
      StagedRecords<R> staged,
      IntPredicate isGenerated,
      Function<R, Object> toStagedKey,
      StagedRecords<R> stored,
      IntPredicate isCandidate,
      Function<R, Object> toStoredKey,
      Predicate<String> isReserved) {
    Map<String, String> finalIds = new HashMap<>();
    int[] generatedHandles = staged.streamHandles().filter(isGenerated).toArray();
    if (generatedHandles.length == 0) {
      return finalIds;
    }
    Map<Object, Deque<String>> candidatesByKey = new HashMap<>();
    for (int handle : stored.streamHandles().filter(isCandidate).toArray()) {
      int stagedHandle = staged.findHandle(stored.getId(handle));
      if (!staged.isPresent(stagedHandle) || isGenerated.test(stagedHandle)) {
        candidatesByKey
            .computeIfAbsent(toStoredKey.apply(stored.get(handle)), key -> new ArrayDeque<>(1))
            .add(stored.getId(handle));
      }
    }
    // Among records with one key, an equal id takes precedence.
    List<Map.Entry<String, Deque<String>>> unmatched = new ArrayList<>();
    for (int handle : generatedHandles) {
      String id = staged.getId(handle);
      Deque<String> candidates =
          candidatesByKey.getOrDefault(toStagedKey.apply(staged.get(handle)), new ArrayDeque<>(0));
      if (candidates.remove(id)) {
        finalIds.put(id, id);
      } else {
        unmatched.add(Map.entry(id, candidates));
      }
    }
    for (Map.Entry<String, Deque<String>> entry : unmatched) {
      String id = entry.getKey();
      String finalId = entry.getValue().isEmpty() ? id : entry.getValue().getFirst();
      if (entry.getValue().poll() == null) {
        String baseId = id.replaceFirst("~\\d+$", "");
        while (stored.findHandle(finalId) != NONE || isReserved.test(finalId)) {
          finalId = staged.findUnusedId(baseId);
          staged.internId(finalId);
        }
      }
      finalIds.put(id, finalId);
    }
    return finalIds;
  }
}

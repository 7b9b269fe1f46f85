package org.watergraph.ingest.staging;

import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.watergraph.ingest.report.RowLocation;
import org.watergraph.model.Asset;
import org.watergraph.model.AssetRecord;
import org.watergraph.model.Pipe;
import org.watergraph.model.PipeRecord;

/**
 * Merges staged records with the registry's, so that both are connected and validated as one
 * network.
 *
 * <p>The parts, junctions and service pipes that an earlier import generated from the incoming
 * pipes are excluded, and the connector generates them again. The same files therefore give the
 * same records, and an empty {@link ChangeSet}.
 */
public final class RegistryMerger {
  static final Pattern DEVICE_ID = Pattern.compile("(pump|valve):.*");
  static final Pattern DEVICE_PIPE_ID = Pattern.compile("(pump|valve):.*:(in|out)");
  static final Pattern JUNCTION_ID = Pattern.compile("node:.*:\\d+(~\\d+)?");

  private final StagedNetwork staged;
  private final RegistrySnapshot snapshot;
  private final StagedNetwork stored;
  private final Replacements replacements;
  private final Map<String, Set<Omission>> omissionsByPipeId = new HashMap<>();
  private final BitSet assetsWithoutStatus = new BitSet();
  private boolean requiresJoining;

  /** A value that a pipe's record has only as a default, because its row does not give it. */
  public enum Omission {
    STATUS,
    TWO_WAY,
    DIRECTION,
    LENGTH
  }

  /** A valve that an earlier import inserted on a link from a valve layer. */
  public record StoredValve(String link, String node, RowLocation origin) {}

  public RegistryMerger(StagedNetwork staged, RegistrySnapshot snapshot) {
    this.staged = staged;
    this.snapshot = snapshot;
    stored = snapshot.getNetwork();
    replacements = new Replacements(snapshot::hasPipe);
  }

  /** Returns the registry's assets and pipes. */
  public StagedNetwork getStored() {
    return stored;
  }

  public Replacements getReplacements() {
    return replacements;
  }

  /** Returns the stored pipe with this id, or the first of its parts. */
  public @Nullable Pipe findStoredPipe(String id) {
    List<PipeRecord> parts = snapshot.findParts(id);
    return parts.isEmpty() ? null : parts.getFirst().pipe();
  }

  /** Returns the ids of the stored pipe with this id and of its parts. */
  public List<String> findPartIds(String id) {
    return snapshot.findParts(id).stream().map(part -> part.pipe().id()).toList();
  }

  public void recordOmissions(String pipeId, Set<Omission> omissions) {
    omissionsByPipeId.put(pipeId, omissions);
  }

  /** Call while only models are staged, whose nodes have no status. */
  public void recordModelOmissions() {
    staged
        .getAssets()
        .streamHandles()
        .filter(asset -> !DEVICE_ID.matcher(staged.getAssets().getId(asset)).matches())
        .forEach(assetsWithoutStatus::set);
  }

  /** Whether {@link #addStoredRecords} detached an asset that only geometry can connect again. */
  public boolean requiresJoining() {
    return requiresJoining;
  }

  /**
   * Stages the records that only the registry has, before the connector runs.
   *
   * @param pipeIdByCustomer each customer's serving pipe, which this method completes
   * @return the valves to insert again
   */
  public List<StoredValve> addStoredRecords(double snapM, Map<String, String> pipeIdByCustomer) {
    for (int pipe : staged.getPipes().streamHandles().toArray()) {
      String id = staged.getPipes().getId(pipe);
      if (DEVICE_PIPE_ID.matcher(id).matches()) {
        omissionsByPipeId.putIfAbsent(id, EnumSet.of(Omission.STATUS, Omission.LENGTH));
      }
    }
    PipeMatcher matcher = new PipeMatcher(staged, snapshot, replacements, snapM);
    List<StoredValve> valves = matcher.matchPipes(omissionsByPipeId);
    pipeIdByCustomer.replaceAll(this::resolveServingPipe);
    ServiceLinks.excludeStaleLinks(staged, stored, replacements, matcher::hasMoved)
        .forEach(
            (customerId, pipeId) -> {
              if (pipeIdByCustomer.putIfAbsent(customerId, pipeId) == null
                  && staged.getAssets().isPresent(staged.getAssets().findHandle(customerId))) {
                replacements.inferredServiceIds.add(customerId);
              }
            });
    addStoredPipes();
    addStoredAssets(pipeIdByCustomer);
    return valves;
  }

  /** A customer that names a split pipe is served from its nearest part. */
  private String resolveServingPipe(String customerId, String pipeId) {
    int customer = staged.getAssets().findHandle(customerId);
    if (replacements.getStoredParts().containsKey(pipeId)
        || !staged.getAssets().isPresent(customer)) {
      return pipeId;
    }
    return snapshot.findParts(pipeId).stream()
        .map(PipeRecord::pipe)
        .filter(snapshot::hasEnds)
        .min(
            Comparator.comparingDouble(
                part ->
                    LineProximity.measurePoint(
                            stored.getGeometry(part),
                            staged.getLng(customer),
                            staged.getLat(customer))
                        .distanceM()))
        .map(Pipe::id)
        .orElse(pipeId);
  }

  private void addStoredPipes() {
    for (int handle : stored.getPipes().streamHandles().toArray()) {
      String id = stored.getPipes().getId(handle);
      if (!staged.getPipes().isPresent(staged.getPipes().findHandle(id))
          && !replacements.excludedPipeIds.contains(id)) {
        PipeRecord record = stored.getPipes().get(handle);
        if (isAsset(record.pipe().from()) && isAsset(record.pipe().to())) {
          staged.put(record, RowLocation.REGISTRY, true);
          staged.getPipes().reinstateId(id);
        } else {
          // Reserved, so that no generated pipe overwrites it.
          staged.getPipes().internId(id);
        }
      }
    }
  }

  private boolean isAsset(String id) {
    return snapshot.hasAsset(id) || staged.getAssets().isPresent(staged.getAssets().findHandle(id));
  }

  private void addStoredAssets(Map<String, String> pipeIdByCustomer) {
    StagedRecords<AssetRecord> assets = staged.getAssets();
    BitSet referenced = new BitSet();
    for (int pipe : staged.getPipes().streamHandles().toArray()) {
      referenced.set(staged.getFromAsset(pipe) + 1);
      referenced.set(staged.getToAsset(pipe) + 1);
    }
    for (int handle : stored.getAssets().streamHandles().toArray()) {
      AssetRecord storedRecord = stored.getAssets().get(handle);
      String id = storedRecord.asset().id();
      int stagedHandle = assets.internId(id);
      if (assets.isPresent(stagedHandle)) {
        boolean closed =
            assetsWithoutStatus.get(stagedHandle)
                ? storedRecord.asset().closed()
                : staged.isClosed(stagedHandle);
        staged.put(
            RecordCombiner.combineAssets(assets.get(stagedHandle), storedRecord, closed),
            assets.getOrigin(stagedHandle));
      } else if (replacements.isReleased(id)
          && !referenced.get(stagedHandle + 1)
          && storedRecord.asset().type().equals("Junction")
          && JUNCTION_ID.matcher(id).matches()) {
        replacements.addJunction(storedRecord);
        continue;
      } else {
        staged.put(storedRecord, RowLocation.REGISTRY);
        assets.reinstateId(id);
      }
      requiresJoining |= replacements.isDetached(id) && !pipeIdByCustomer.containsKey(id);
    }
  }

  /** Fills omitted values after the connector has run. */
  public void inheritStoredValues() {
    replacements
        .getStoredParts()
        .forEach(
            (id, parts) ->
                PartValueInheritance.applyToParts(
                    staged,
                    replacements.getPartIds(id),
                    parts,
                    omissionsByPipeId.getOrDefault(id, Set.of())));
    replacements.excludedPipeIds.stream()
        .filter(id -> id.startsWith("link:") || id.startsWith("iso:"))
        .forEach(this::inheritGeneratedPipe);
    retainAnnotatedJunctions();
  }

  private void inheritGeneratedPipe(String id) {
    int handle = staged.getPipes().findHandle(id);
    if (staged.getPipes().isPresent(handle) && !replacements.getStoredParts().containsKey(id)) {
      PipeRecord storedRecord = stored.getPipes().get(stored.getPipes().findHandle(id));
      PipeRecord generated = staged.getPipes().get(handle);
      boolean sameEnds = PartValueInheritance.hasSameEnds(generated.pipe(), storedRecord.pipe());
      boolean stub = id.startsWith("iso:");
      Pipe route =
          sameEnds && !(stub && staged.hasFlowDirection(handle))
              ? storedRecord.pipe()
              : generated.pipe();
      Set<Omission> omissions =
          stub ? EnumSet.of(Omission.STATUS) : EnumSet.of(Omission.STATUS, Omission.TWO_WAY);
      staged.put(
          RecordCombiner.combinePipes(
              generated, storedRecord, omissions, route, route.lengthM(), route.geometry()),
          staged.getPipes().getOrigin(handle),
          true);
    }
  }

  /** Keeps an unreferenced junction if it has history or user-supplied values. */
  private void retainAnnotatedJunctions() {
    stored.getHistory().forEach(entry -> retainJunction(entry.assetId()));
    for (String id : replacements.excludedJunctionIds) {
      AssetRecord record = stored.getAssets().get(stored.getAssets().findHandle(id));
      Asset generated = new Asset(id, "Junction", record.asset().lng(), record.asset().lat());
      if (!record.equals(new AssetRecord(generated))) {
        retainJunction(id);
      }
    }
  }

  private void retainJunction(String id) {
    if (replacements.excludedJunctionIds.contains(id)
        && !staged.getAssets().isPresent(staged.getAssets().findHandle(id))) {
      staged.put(stored.getAssets().get(stored.getAssets().findHandle(id)), RowLocation.REGISTRY);
    }
  }

  /** Compares the staged network with the registry. The result is valid until either is closed. */
  public ChangeSet createChangeSet() {
    return ChangeSet.createForMerge(staged, stored, replacements);
  }
}

package org.watergraph.ingest.staging;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.watergraph.graph.TraversalMode;
import org.watergraph.ingest.report.ImportIssue.Kind;
import org.watergraph.ingest.report.ImportReport;
import org.watergraph.ingest.report.RefreshSummary;
import org.watergraph.ingest.report.RefreshSummary.StatusChange;
import org.watergraph.ingest.report.RefreshSummary.SupplyChange;
import org.watergraph.model.AssetRecord;
import org.watergraph.model.AssetRole;
import org.watergraph.model.HistoryEntry;
import org.watergraph.model.PipeRecord;
import org.watergraph.model.RecordStream;

/** The differences between a merged or refreshed network and the registry as it was read. */
public final class ChangeSet {
  private final StagedNetwork mergedNetwork;
  private final StagedNetwork storedNetwork;
  private final Difference<AssetRecord> assets;
  private final Difference<PipeRecord> pipes;
  private final Set<HistoryEntry> addedHistory = new LinkedHashSet<>();

  private final StagedHydraulics mergedHydraulics = new StagedHydraulics();
  private final StagedHydraulics storedHydraulics;

  private static final class Difference<R> {
    private final StagedRecords<R> merged;
    private final StagedRecords<R> stored;
    private final int[] changedHandles;
    private final int addedCount;
    private final List<String> removedIds;

    Difference(StagedRecords<R> merged, StagedRecords<R> stored, Stream<String> excludedIds) {
      this.merged = merged;
      this.stored = stored;
      changedHandles =
          merged
              .streamHandles()
              .filter(merged::isNew)
              .filter(handle -> !merged.get(handle).equals(stored.findRecord(merged.getId(handle))))
              .toArray();
      addedCount =
          (int)
              IntStream.of(changedHandles)
                  .filter(handle -> !stored.isPresent(stored.findHandle(merged.getId(handle))))
                  .count();
      removedIds =
          excludedIds.filter(id -> !merged.isPresent(merged.findHandle(id))).sorted().toList();
    }

    Stream<StatusChange> streamStatusChanges(String kind, Predicate<R> isClosed) {
      return IntStream.of(changedHandles)
          .filter(
              handle -> {
                R before = stored.findRecord(merged.getId(handle));
                return before != null && isClosed.test(before) != isClosed.test(merged.get(handle));
              })
          .mapToObj(
              handle ->
                  new StatusChange(
                      merged.getId(handle),
                      kind,
                      isClosed.test(merged.get(handle)) ? "closed" : "open"))
          .sorted(Comparator.comparing(StatusChange::id));
    }

    int countUpdated() {
      return changedHandles.length - addedCount;
    }

    void writeTo(BiConsumer<@Nullable R, @Nullable R> sink) {
      for (int handle : changedHandles) {
        sink.accept(stored.findRecord(merged.getId(handle)), merged.get(handle));
      }
      removedIds.forEach(id -> sink.accept(stored.findRecord(id), null));
    }
  }

  private ChangeSet(
      StagedNetwork merged,
      StagedNetwork stored,
      Stream<String> excludedAssetIds,
      Stream<String> excludedPipeIds) {
    mergedNetwork = merged;
    storedNetwork = stored;
    assets = new Difference<>(merged.getAssets(), stored.getAssets(), excludedAssetIds);
    pipes = new Difference<>(merged.getPipes(), stored.getPipes(), excludedPipeIds);
    merged.getHistory().forEach(addedHistory::add);
    stored.getHistory().forEach(addedHistory::remove);
    storedHydraulics = stored.getHydraulics();
  }

  static ChangeSet createForMerge(
      StagedNetwork merged, StagedNetwork stored, Replacements replacements) {
    ChangeSet changes =
        new ChangeSet(
            merged,
            stored,
            replacements.excludedJunctionIds.stream(),
            replacements.excludedPipeIds.stream());
    stored.getHydraulics().streamRows().forEach(changes.mergedHydraulics::addRow);
    changes.mergedHydraulics.mergeFrom(
        merged.getHydraulics(),
        message -> merged.getIssues().addIssue(Kind.HYDRAULICS.createIssue(message)));
    return changes;
  }

  /**
   * Removes every stored asset and pipe that {@code refreshed} lacks.
   *
   * @param hasModel whether an INP file describes every hydraulic table, even an empty one
   */
  static ChangeSet createForRefresh(
      StagedNetwork refreshed, StagedNetwork stored, boolean hasModel) {
    ChangeSet changes =
        new ChangeSet(
            refreshed,
            stored,
            stored.getAssets().streamHandles().mapToObj(stored.getAssets()::getId),
            stored.getPipes().streamHandles().mapToObj(stored.getPipes()::getId));
    refreshed.getHydraulics().streamRows().forEach(changes.mergedHydraulics::addRow);
    if (!hasModel && stored.getHydraulics().streamRows().findAny().isPresent()) {
      changes.mergedHydraulics.fillEmptyTables(changes.selectRemainingHydraulics());
    }
    return changes;
  }

  /** A control on a removed element would make the whole model invalid. */
  private StagedHydraulics selectRemainingHydraulics() {
    StagedHydraulics remaining = new StagedHydraulics();
    storedHydraulics.streamRows().forEach(remaining::addRow);
    // A model names a split pipe by its original id, and a pump or valve by its asset's.
    Set<String> linkIds = new HashSet<>();
    for (int handle : pipes.merged.streamHandles().toArray()) {
      linkIds.add(pipes.merged.getId(handle));
      linkIds.add(RegistrySnapshot.getOriginalId(pipes.merged.get(handle)));
    }
    Set<String> removedLinkIds = new HashSet<>(assets.removedIds);
    for (String id : pipes.removedIds) {
      removedLinkIds.add(id);
      removedLinkIds.add(
          RegistrySnapshot.getOriginalId(pipes.stored.get(pipes.stored.findHandle(id))));
    }
    removedLinkIds.removeAll(linkIds);
    remaining.removeReferences(
        new HashSet<>(assets.removedIds),
        removedLinkIds,
        id -> linkIds.contains(id) || assets.merged.isPresent(assets.merged.findHandle(id)));
    return remaining;
  }

  public RefreshSummary summarizeRefresh() {
    ImportReport.Changes counts = countChanges();
    return new RefreshSummary(
        counts.added(),
        counts.updated(),
        counts.removed(),
        new RefreshSummary.RecordIds(assets.removedIds, pipes.removedIds),
        Stream.concat(
                assets.streamStatusChanges("asset", record -> record.asset().closed()),
                pipes.streamStatusChanges("pipe", record -> record.pipe().closed()))
            .toList(),
        listSupplyChanges(),
        counts.history(),
        counts.hydraulics());
  }

  private List<SupplyChange> listSupplyChanges() {
    StagedTraversal before = traverseFromSources(storedNetwork);
    StagedTraversal after = traverseFromSources(mergedNetwork);
    List<SupplyChange> changes = new ArrayList<>();
    for (int asset : mergedNetwork.getAssets().streamHandles().toArray()) {
      if (mergedNetwork.getRole(asset) == AssetRole.CUSTOMER) {
        String id = mergedNetwork.getAssets().getId(asset);
        int storedAsset = storedNetwork.getAssets().findHandle(id);
        if (storedNetwork.getAssets().isPresent(storedAsset)
            && before.hasReached(storedAsset) != after.hasReached(asset)) {
          changes.add(new SupplyChange(id, after.hasReached(asset)));
        }
      }
    }
    changes.sort(Comparator.comparing(SupplyChange::id));
    return changes;
  }

  private static StagedTraversal traverseFromSources(StagedNetwork network) {
    StagedTraversal traversal = new StagedTraversal(network);
    traversal.traverseFromAll(
        asset -> network.getRole(asset) == AssetRole.SOURCE, TraversalMode.FORWARD_SUPPLY);
    return traversal;
  }

  public ImportReport.Changes countChanges() {
    return new ImportReport.Changes(
        new ImportReport.Count(assets.addedCount, pipes.addedCount),
        new ImportReport.Count(assets.countUpdated(), pipes.countUpdated()),
        new ImportReport.Count(assets.removedIds.size(), pipes.removedIds.size()),
        addedHistory.size(),
        mergedHydraulics.countChanges(storedHydraulics));
  }

  public void writeTo(RecordStream.ChangeSink sink) {
    assets.writeTo(sink::changeAsset);
    pipes.writeTo(sink::changePipe);
    addedHistory.forEach(sink::acceptHistory);
    mergedHydraulics.writeChangesTo(sink, storedHydraulics);
  }
}

package org.watergraph.registry.search;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * One table's searchable text. Immutable: a full scan with its signatures, and the current values
 * of the rows that have changed since. The changed blocks are numbered after the scanned ones.
 *
 * @param changedIds the ids whose entries in {@code scannedBlocks} are stale
 * @param changedEntries the entries of those that still exist, by id
 */
record NameIndex(
    List<NameBlock> scannedBlocks,
    SignatureIndex signatures,
    Set<String> changedIds,
    Map<String, String> changedEntries,
    List<NameBlock> changedBlocks) {

  static NameIndex fromBlocks(List<NameBlock> blocks) {
    return new NameIndex(blocks, new SignatureIndex(blocks), Set.of(), Map.of(), List.of());
  }

  /** Replaces the rows with {@code ids} by {@code entriesById}, which omits the deleted ones. */
  NameIndex withChangedRows(Set<String> ids, Map<String, String> entriesById) {
    Set<String> allIds = new HashSet<>(changedIds);
    allIds.addAll(ids);
    Map<String, String> allEntries = new HashMap<>(changedEntries);
    ids.forEach(allEntries::remove);
    allEntries.putAll(entriesById);
    NameBlock.Builder builder = new NameBlock.Builder();
    allEntries.values().forEach(builder::addEntry);
    return new NameIndex(scannedBlocks, signatures, allIds, allEntries, builder.buildBlocks());
  }

  /**
   * Passes the changed blocks, or the scanned blocks that may satisfy {@code filter}, in order of
   * id length. Returns false as soon as {@code visitor} does.
   */
  boolean visitBlocks(boolean changed, NameQuery.Filter filter, IntPredicate visitor) {
    return changed
        ? IntStream.range(0, changedBlocks.size())
            .allMatch(index -> visitor.test(scannedBlocks.size() + index))
        : signatures.visitCandidates(filter.featureSets(), visitor);
  }

  NameBlock getBlock(int blockIndex) {
    return blockIndex < scannedBlocks.size()
        ? scannedBlocks.get(blockIndex)
        : changedBlocks.get(blockIndex - scannedBlocks.size());
  }

  boolean isCurrent(int blockIndex, int entry) {
    return changedIds.isEmpty()
        || blockIndex >= scannedBlocks.size()
        || !changedIds.contains(getBlock(blockIndex).getId(entry));
  }
}

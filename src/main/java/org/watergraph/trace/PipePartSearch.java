package org.watergraph.trace;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.watergraph.common.Deadline;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.PipeCursor;
import org.watergraph.graph.Topology;
import org.watergraph.graph.TraversalMode;

/**
 * Finds the pipes that an import made from one original pipe: {@code ID:1}, {@code ID:2} and so on,
 * or {@code ID:part1} and so on for the lines of a multipart feature.
 *
 * <p>It reads only the graph, so it works while the registry is unavailable. A layer prefix gives
 * ids of the same form, so numbered pipes count as parts only if they are joined as a line is.
 */
final class PipePartSearch {
  /** A merge can leave gaps in the numbering. Parts past a longer gap are found by adjacency. */
  private static final int MAX_NUMBER_GAP = 4;

  /** A line that ends on itself has one asset with three part ends. */
  private static final int MAX_BRANCH_COUNT = 1;

  private final GraphView view;
  private final Predicate<String> isPartId;
  private final PipeCursor cursor;
  private final IntList candidates = new IntArrayList();
  private final HandleSet candidateSet = new HandleSet();
  private final HandleSet joinedCandidates = new HandleSet();
  private final HandleSet visitedAssets = new HandleSet();
  private int branchCount;

  private PipePartSearch(GraphView view, String originalId) {
    this.view = view;
    isPartId = Pattern.compile(Pattern.quote(originalId) + ":[\\d:~]+").asMatchPredicate();
    cursor = view.createCursor(TraversalMode.UNDIRECTED_WITH_CLOSED);
  }

  /** Returns the parts of {@code originalId}, which no pipe has. The list is empty if none. */
  static IntList findParts(GraphView view, String originalId) {
    IntList parts = new PipePartSearch(view, originalId).findNumberedParts(originalId);
    for (int number = 1, lastFound = 0; number <= lastFound + MAX_NUMBER_GAP; number++) {
      String lineId = originalId + ":part" + number;
      int line = view.findPipe(lineId);
      if (line != Topology.NONE) {
        parts.add(line);
      }
      IntList lineParts = new PipePartSearch(view, lineId).findNumberedParts(lineId);
      parts.addAll(lineParts);
      lastFound = line != Topology.NONE || !lineParts.isEmpty() ? number : lastFound;
    }
    return parts;
  }

  private IntList findNumberedParts(String originalId) {
    int expandedCount = 0;
    for (int number = 1, lastFound = 0; number <= lastFound + MAX_NUMBER_GAP; number++) {
      int pipe = view.findPipe(originalId + ":" + number);
      if (pipe != Topology.NONE) {
        lastFound = number;
        addCandidate(pipe);
      }
      for (; expandedCount < candidates.size(); expandedCount++) {
        Deadline.checkPeriodically(expandedCount);
        visitAsset(view.getFromAsset(candidates.getInt(expandedCount)));
        visitAsset(view.getToAsset(candidates.getInt(expandedCount)));
        if (branchCount > MAX_BRANCH_COUNT) {
          return new IntArrayList();
        }
      }
    }
    return selectParts();
  }

  /** A part whose id was taken has the suffix {@code ~2}, and the pipe with that id is no part. */
  private IntList selectParts() {
    IntList parts = new IntArrayList();
    boolean hasJoint = false;
    for (int pipe : candidates) {
      int renamed =
          joinedCandidates.contains(pipe)
              ? Topology.NONE
              : view.findPipe(view.getPipeId(pipe) + "~2");
      hasJoint |= joinedCandidates.contains(pipe);
      if (renamed == Topology.NONE) {
        parts.add(pipe);
      } else if (!candidateSet.contains(renamed)) {
        parts.add(renamed);
      }
    }
    return hasJoint ? parts : new IntArrayList();
  }

  private void visitAsset(int asset) {
    if (!visitedAssets.add(asset)) {
      return;
    }
    IntList incident = new IntArrayList();
    cursor.setAsset(asset);
    while (cursor.moveNext()) {
      if (isPartId.test(view.getPipeId(cursor.getPipe()))) {
        incident.add(cursor.getPipe());
      }
    }
    branchCount += incident.size() > 2 ? 1 : 0;
    for (int pipe : incident) {
      addCandidate(pipe);
      if (incident.size() > 1) {
        joinedCandidates.add(pipe);
      }
    }
  }

  private void addCandidate(int pipe) {
    if (candidateSet.add(pipe)) {
      candidates.add(pipe);
    }
  }
}

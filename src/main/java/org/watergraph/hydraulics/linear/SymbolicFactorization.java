package org.watergraph.hydraulics.linear;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * The elimination order and fill pattern of a graph's Laplacian. It depends only on topology, is
 * immutable, and may be shared by threads.
 */
public final class SymbolicFactorization {
  private static final int MIN_DOMINANT_UPDATES_PER_VERTEX = 30;

  final int[] columnStarts;

  /** The ranks of each column's entries below the diagonal, ascending. */
  final int[] rows;

  /** For a column of two entries, the entry that joins their rows. */
  final int[] chainEntries;

  /**
   * For each column, the end of its supernode: the run of columns whose pattern is that of their
   * predecessor less one row.
   */
  final int[] supernodeEnds;

  private final int[] ranks;
  private final boolean factorizationDominant;

  /** Analyzes the graph with edges {@code from[i]}-{@code to[i]}, which may repeat or be loops. */
  public SymbolicFactorization(int vertexCount, int[] from, int[] to, Runnable cancellationCheck) {
    var ordering = new MinimumDegreeOrdering(vertexCount, from, to, cancellationCheck);
    ranks = ordering.getRanks();
    columnStarts = new int[vertexCount + 1];
    for (int vertex = 0; vertex < vertexCount; vertex++) {
      columnStarts[ranks[vertex] + 1] = ordering.getNeighbors(vertex).size();
    }
    for (int column = 0; column < vertexCount; column++) {
      columnStarts[column + 1] += columnStarts[column];
    }
    rows = new int[columnStarts[vertexCount]];
    for (int vertex = 0; vertex < vertexCount; vertex++) {
      IntArrayList neighbors = ordering.getNeighbors(vertex);
      int start = columnStarts[ranks[vertex]];
      for (int i = 0; i < neighbors.size(); i++) {
        rows[start + i] = ranks[neighbors.getInt(i)];
      }
      Arrays.sort(rows, start, start + neighbors.size());
    }
    supernodeEnds = new int[vertexCount];
    for (int column = vertexCount - 1; column >= 0; column--) {
      int start = columnStarts[column];
      int next = columnStarts[column + 1];
      boolean continues =
          next > start
              && rows[start] == column + 1
              && next - start == columnStarts[column + 2] - next + 1;
      supernodeEnds[column] = continues ? supernodeEnds[column + 1] : column + 1;
    }
    chainEntries = new int[vertexCount];
    for (int column = 0; column < vertexCount; column++) {
      int start = columnStarts[column];
      if (columnStarts[column + 1] - start == 2) {
        chainEntries[column] = findEntry(rows[start], rows[start + 1]);
      }
    }
    long updateCount = 0;
    for (int column = 0; column < vertexCount; column++) {
      long height = (long) columnStarts[column + 1] - columnStarts[column];
      updateCount += height * (height - 1) / 2;
    }
    factorizationDominant = updateCount > (long) MIN_DOMINANT_UPDATES_PER_VERTEX * vertexCount;
  }

  /** Whether factorizing costs several times the rest of an iteration, as it does on a mesh. */
  public boolean isFactorizationDominant() {
    return factorizationDominant;
  }

  /** The position of a vertex in the elimination order, which is its index in the system. */
  public int getRank(int vertex) {
    return ranks[vertex];
  }

  /** The entry of an edge, by the ranks of its ends. Loops share an entry that is never read. */
  public int findEntry(int firstRank, int secondRank) {
    int column = Math.min(firstRank, secondRank);
    return firstRank == secondRank
        ? rows.length
        : Arrays.binarySearch(
            rows, columnStarts[column], columnStarts[column + 1], Math.max(firstRank, secondRank));
  }
}

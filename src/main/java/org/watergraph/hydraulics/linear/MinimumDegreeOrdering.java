package org.watergraph.hydraulics.linear;

import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Orders a graph's vertices for elimination by exact minimum degree (Tinney and Walker, 1967).
 * Trees eliminate with no fill, and a chain contracts to one edge. If a large mesh remains, its
 * separators are eliminated last.
 */
final class MinimumDegreeOrdering {
  private static final int NOT_ELIMINATED = -1;

  /** May hold eliminated vertices, which are removed when a list is next scanned. */
  private final IntArrayList[] adjacency;

  private final int[] degrees;
  private final int[] ranks;
  private final long[] marks;

  /** One queue per degree. An entry is stale once its vertex has another degree. */
  private final List<IntArrayFIFOQueue> queues = new ArrayList<>();

  private final boolean[] deferred;
  private long currentMark;
  private int minDegree;

  MinimumDegreeOrdering(int vertexCount, int[] from, int[] to, Runnable cancellationCheck) {
    adjacency = new IntArrayList[vertexCount];
    Arrays.setAll(adjacency, vertex -> new IntArrayList(3));
    degrees = new int[vertexCount];
    ranks = new int[vertexCount];
    marks = new long[vertexCount];
    Arrays.fill(ranks, NOT_ELIMINATED);
    for (int edge = 0; edge < from.length; edge++) {
      adjacency[from[edge]].add(to[edge]);
      adjacency[to[edge]].add(from[edge]);
    }
    for (int vertex = 0; vertex < vertexCount; vertex++) {
      compactAndMark(vertex);
      degrees[vertex] = adjacency[vertex].size();
    }
    deferred = new boolean[vertexCount];
    enqueueBreadthFirst();
    int rank = 0;
    while (rank < vertexCount && degrees[peekVertex()] <= 2) {
      eliminateVertex(peekVertex(), rank++);
    }
    IntArrayList separators = findSeparators();
    separators.forEach(vertex -> deferred[vertex] = true);
    while (rank < vertexCount) {
      if (rank % 256 == 0) {
        cancellationCheck.run();
      }
      eliminateVertex(
          vertexCount - rank > separators.size()
              ? peekVertex()
              : separators.getInt(vertexCount - rank - 1),
          rank++);
    }
  }

  private IntArrayList findSeparators() {
    var core = new IntArrayList();
    for (int vertex = 0; vertex < ranks.length; vertex++) {
      if (ranks[vertex] == NOT_ELIMINATED) {
        compactAndMark(vertex);
        core.add(vertex);
      }
    }
    return new NestedDissection(adjacency).findSeparators(core);
  }

  /** The position of each vertex in the elimination order. */
  int[] getRanks() {
    return ranks;
  }

  /** The vertices adjacent to {@code vertex} when it was eliminated: its column of the factor. */
  IntArrayList getNeighbors(int vertex) {
    return adjacency[vertex];
  }

  /** Ties are broken first-in first-out, so this keeps neighbors close together in memory. */
  private void enqueueBreadthFirst() {
    var visited = new boolean[adjacency.length];
    var pending = new IntArrayFIFOQueue();
    for (int root = 0; root < adjacency.length; root++) {
      pending.enqueue(root);
      while (!pending.isEmpty()) {
        int vertex = pending.dequeueInt();
        if (!visited[vertex]) {
          visited[vertex] = true;
          enqueueVertex(vertex);
          adjacency[vertex].forEach(pending::enqueue);
        }
      }
    }
  }

  private void eliminateVertex(int vertex, int rank) {
    compactAndMark(vertex);
    ranks[vertex] = rank;
    IntArrayList neighbors = adjacency[vertex];
    // The neighbor of highest degree is never scanned, or a star would take quadratic time.
    int hub = -1;
    for (int i = 0; i < neighbors.size(); i++) {
      int neighbor = neighbors.getInt(i);
      degrees[neighbor]--;
      if (hub < 0 || degrees[neighbor] > degrees[hub]) {
        hub = neighbor;
      }
    }
    for (int i = 0; i < neighbors.size(); i++) {
      if (neighbors.getInt(i) != hub) {
        addFillEdges(neighbors.getInt(i), neighbors, hub);
      }
    }
    neighbors.forEach(this::enqueueVertex);
  }

  private void addFillEdges(int vertex, IntArrayList clique, int hub) {
    compactAndMark(vertex);
    for (int i = 0; i < clique.size(); i++) {
      int other = clique.getInt(i);
      if (marks[other] != currentMark) {
        adjacency[vertex].add(other);
        degrees[vertex]++;
        if (other == hub) {
          adjacency[hub].add(vertex);
          degrees[hub]++;
        }
      }
    }
  }

  /** Marks a vertex and its neighbors, and drops eliminated and repeated entries from its list. */
  private void compactAndMark(int vertex) {
    marks[vertex] = ++currentMark;
    int[] neighbors = adjacency[vertex].elements();
    int size = adjacency[vertex].size();
    int count = 0;
    for (int i = 0; i < size; i++) {
      int neighbor = neighbors[i];
      if (ranks[neighbor] == NOT_ELIMINATED && marks[neighbor] != currentMark) {
        marks[neighbor] = currentMark;
        neighbors[count++] = neighbor;
      }
    }
    adjacency[vertex].size(count);
  }

  private void enqueueVertex(int vertex) {
    while (queues.size() <= degrees[vertex]) {
      queues.add(new IntArrayFIFOQueue());
    }
    queues.get(degrees[vertex]).enqueue(vertex);
    minDegree = Math.min(minDegree, degrees[vertex]);
  }

  /** A vertex of minimum degree that is not in a separator. */
  private int peekVertex() {
    while (true) {
      while (queues.get(minDegree).isEmpty()) {
        minDegree++;
      }
      int vertex = queues.get(minDegree).firstInt();
      if (ranks[vertex] == NOT_ELIMINATED && degrees[vertex] == minDegree && !deferred[vertex]) {
        return vertex;
      }
      queues.get(minDegree).dequeueInt();
    }
  }
}

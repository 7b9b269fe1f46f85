package org.watergraph.hydraulics.linear;

import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * Splits a mesh recursively at the middle level of a breadth-first search (George and Liu, 1978).
 * Eliminating the separators last bounds the fill of a grid, where minimum degree alone does
 * poorly.
 */
final class NestedDissection {
  private static final int MIN_PART_SIZE = 100;

  /** On a sparser mesh, minimum degree gives half the work of these separators. */
  private static final double MIN_MEAN_DEGREE = 3.6;

  /** A smaller mesh, such as that of most real networks, is left to minimum degree. */
  private static final int MIN_MESH_SIZE = 5000;

  /** A level is a useful separator if its size squared is at most this multiple of the part's. */
  private static final int MAX_SEPARATOR_RATIO = 4;

  private final IntArrayList[] adjacency;
  private final boolean[] removed;
  private final int[] levels;
  private final int[] visitMarks;
  private final IntArrayList separators = new IntArrayList();
  private int currentMark;

  NestedDissection(IntArrayList[] adjacency) {
    this.adjacency = adjacency;
    removed = new boolean[adjacency.length];
    levels = new int[adjacency.length];
    visitMarks = new int[adjacency.length];
  }

  /** The separator vertices of a subgraph, each separator before those of the parts it leaves. */
  IntArrayList findSeparators(IntArrayList vertices) {
    if (vertices.size() >= MIN_MESH_SIZE
        && vertices.intStream().map(vertex -> adjacency[vertex].size()).sum()
            >= MIN_MEAN_DEGREE * vertices.size()) {
      dissectComponents(vertices);
    }
    return separators;
  }

  private void dissectComponents(IntArrayList vertices) {
    for (int i = 0; i < vertices.size(); i++) {
      if (!removed[vertices.getInt(i)]) {
        // The last vertex of one search is peripheral, so a search from it has narrow levels.
        dissectComponent(searchBreadthFirst(searchBreadthFirst(vertices.getInt(i)).topInt()));
      }
    }
  }

  private void dissectComponent(IntArrayList component) {
    int middleLevel = levels[component.getInt(component.size() / 2)];
    int[] separator =
        component.intStream().filter(vertex -> levels[vertex] == middleLevel).toArray();
    if (component.size() < MIN_PART_SIZE
        || (long) separator.length * separator.length
            > (long) MAX_SEPARATOR_RATIO * component.size()) {
      component.forEach(vertex -> removed[vertex] = true);
      return;
    }
    for (int vertex : separator) {
      removed[vertex] = true;
      separators.add(vertex);
    }
    dissectComponents(component);
  }

  private IntArrayList searchBreadthFirst(int root) {
    IntArrayList order = IntArrayList.of(root);
    visitMarks[root] = ++currentMark;
    levels[root] = 0;
    for (int position = 0; position < order.size(); position++) {
      int vertex = order.getInt(position);
      for (int i = 0; i < adjacency[vertex].size(); i++) {
        int neighbor = adjacency[vertex].getInt(i);
        if (!removed[neighbor] && visitMarks[neighbor] != currentMark) {
          visitMarks[neighbor] = currentMark;
          levels[neighbor] = levels[vertex] + 1;
          order.add(neighbor);
        }
      }
    }
    return order;
  }
}

package org.watergraph.ingest.connect;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;

/** A location where lines and assets meet. Nearby nodes are merged by union-find. */
final class SnapNode {
  /** The longitude and latitude. */
  final Coordinate location;

  /** An index that does not depend on the order of the files. */
  final int index;

  final IntList assets = new IntArrayList(0);

  /** The lines that end here, once for each end, or pass through, twice. */
  final IntList lines = new IntArrayList(0);

  /** Whether a pipe's from or to column, or the registry, already defines the connections. */
  boolean named;

  /** Whether a merge took it off a pipe, which it may join again even though it is named. */
  boolean detached;

  /** Whether a valve or pump is here, which has only two sides. */
  boolean inLine;

  /** The id of the asset that the pipes connect to, once it is chosen. */
  @Nullable String id;

  private SnapNode parent = this;

  SnapNode(Coordinate location, int index) {
    this.location = location;
    this.index = index;
  }

  /** Returns the node that this one has been merged into. */
  SnapNode findRoot() {
    SnapNode node = this;
    while (!node.isRoot()) {
      node.parent = node.parent.parent;
      node = node.parent;
    }
    return node;
  }

  boolean isRoot() {
    return parent.index == index;
  }

  boolean isSameAs(SnapNode other) {
    return findRoot().index == other.findRoot().index;
  }

  /** Merges two roots. The one with a name or an asset, or else more lines, keeps its location. */
  static void mergeRoots(SnapNode one, SnapNode other) {
    boolean keepFirst = one.getMergePriority() >= other.getMergePriority();
    SnapNode kept = keepFirst ? one : other;
    SnapNode absorbed = keepFirst ? other : one;
    kept.assets.addAll(absorbed.assets);
    kept.lines.addAll(absorbed.lines);
    kept.inLine |= absorbed.inLine;
    absorbed.parent = kept;
  }

  private long getMergePriority() {
    return (named ? 1L << 33 : 0) + (assets.isEmpty() ? 0 : 1L << 32) + lines.size();
  }
}

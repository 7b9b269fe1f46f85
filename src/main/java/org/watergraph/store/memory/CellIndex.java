package org.watergraph.store.memory;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjLongConsumer;
import java.util.stream.IntStream;
import org.watergraph.geo.BoundingBox;
import org.watergraph.geo.GeohashCell;
import org.watergraph.geo.Shape;
import org.watergraph.graph.GraphView;

/**
 * The assets in geohash order, in leaves of about a thousand. Every cell of every size is a
 * contiguous range, so counting a cell takes two binary searches. Immutable.
 */
final class CellIndex {
  /** Up to this many assets, testing each is cheaper than bisecting the cell again. */
  private static final int LINEAR_SCAN_THRESHOLD = 16;

  private final Leaf[] leaves;
  private final long[] firstKeys;
  private final int[] ranks;

  private CellIndex(List<Leaf> leafList) {
    leaves = leafList.toArray(Leaf[]::new);
    firstKeys = new long[leaves.length];
    ranks = new int[leaves.length + 1];
    for (int i = 0; i < leaves.length; i++) {
      firstKeys[i] = leaves[i].keys[0];
      ranks[i + 1] = ranks[i] + leaves[i].keys.length;
    }
  }

  /** Indexes assets whose handles are already in key order. */
  static CellIndex fromSortedKeys(long[] keys, int count) {
    List<Leaf> leaves = new ArrayList<>();
    for (int from = 0; from < count; from += CopyOnWritePages.PAGE_SIZE) {
      int to = Math.min(count, from + CopyOnWritePages.PAGE_SIZE);
      leaves.add(new Leaf(Arrays.copyOfRange(keys, from, to), IntStream.range(from, to).toArray()));
    }
    return new CellIndex(leaves);
  }

  int getAssetCount() {
    return ranks[leaves.length];
  }

  Updater createUpdater() {
    return new Updater(new ArrayList<>(Arrays.asList(leaves)));
  }

  /** Bisects the cells that cover {@code shape} until each is outside, inside or nearly empty. */
  void forEachCandidate(Shape shape, GraphView.CandidateConsumer consumer) {
    BoundingBox bounds = shape.getBounds();
    for (GeohashCell cell : GeohashCell.listCovering(bounds, GeohashCell.findMaxBits(bounds, 4))) {
      searchCell(shape, cell, getRank(cell.getFirstKey()), getRank(cell.getEndKey()), consumer);
    }
  }

  void countAssetsByCell(
      BoundingBox box, GeohashCell cell, int bits, ObjLongConsumer<GeohashCell> consumer) {
    int count = getRank(cell.getEndKey()) - getRank(cell.getFirstKey());
    if (count == 0 || !box.intersects(cell.getBounds())) {
      return;
    }
    if (cell.bits() == bits) {
      consumer.accept(cell, count);
    } else {
      countAssetsByCell(box, cell.getChild(0), bits, consumer);
      countAssetsByCell(box, cell.getChild(1), bits, consumer);
    }
  }

  private void searchCell(
      Shape shape, GeohashCell cell, int from, int to, GraphView.CandidateConsumer consumer) {
    if (from == to) {
      return;
    }
    if (to - from <= LINEAR_SCAN_THRESHOLD || cell.bits() == GeohashCell.KEY_BITS) {
      emitRange(from, to, false, consumer);
      return;
    }
    Shape.Overlap overlap = shape.classifyOverlap(cell.getBounds());
    if (overlap == Shape.Overlap.ALL) {
      emitRange(from, to, true, consumer);
    } else if (overlap == Shape.Overlap.SOME) {
      int middle = getRank(cell.getChild(1).getFirstKey());
      searchCell(shape, cell.getChild(0), from, middle, consumer);
      searchCell(shape, cell.getChild(1), middle, to, consumer);
    }
  }

  private void emitRange(
      int from, int to, boolean cellContained, GraphView.CandidateConsumer consumer) {
    int found = Arrays.binarySearch(ranks, from);
    for (int leaf = found >= 0 ? found : -found - 2; ranks[leaf] < to; leaf++) {
      int[] assets = leaves[leaf].assets;
      int end = Math.min(assets.length, to - ranks[leaf]);
      for (int i = Math.max(0, from - ranks[leaf]); i < end; i++) {
        consumer.accept(assets[i], cellContained);
      }
    }
  }

  /** Returns the number of assets with a key lower than {@code key}. */
  private int getRank(long key) {
    int leaf = countBelow(firstKeys, key) - 1;
    return leaf < 0 ? 0 : ranks[leaf] + countBelow(leaves[leaf].keys, key);
  }

  private static int countBelow(long[] sorted, long key) {
    int low = 0;
    int high = sorted.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (sorted[middle] < key) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** Ordered by key, then by asset. Never empty. */
  private static final class Leaf {
    final long[] keys;
    final int[] assets;

    Leaf(long[] keys, int[] assets) {
      this.keys = keys;
      this.assets = assets;
    }

    boolean endsBefore(long key, int asset) {
      int last = keys.length - 1;
      return keys[last] < key || (keys[last] == key && assets[last] < asset);
    }
  }

  /** Builds a modified index that shares the unchanged leaves. */
  static final class Updater {
    private final List<Leaf> leaves;

    private Updater(List<Leaf> leaves) {
      this.leaves = leaves;
    }

    void addAsset(long key, int asset) {
      if (leaves.isEmpty()) {
        leaves.add(new Leaf(new long[] {key}, new int[] {asset}));
      } else {
        updateLeaf(key, asset, true);
      }
    }

    void removeAsset(long key, int asset) {
      updateLeaf(key, asset, false);
    }

    CellIndex buildIndex() {
      return new CellIndex(leaves);
    }

    private void updateLeaf(long key, int asset, boolean insert) {
      int leafIndex = findLeafIndex(key, asset);
      Leaf leaf = leaves.remove(leafIndex);
      int index = countBelow(leaf.keys, key);
      while (index < leaf.keys.length && leaf.keys[index] == key && leaf.assets[index] < asset) {
        index++;
      }
      LongArrayList keys = new LongArrayList(leaf.keys);
      IntArrayList assets = new IntArrayList(leaf.assets);
      if (insert) {
        keys.add(index, key);
        assets.add(index, asset);
      } else {
        keys.removeLong(index);
        assets.removeInt(index);
      }
      int leafSize =
          keys.size() < 2 * CopyOnWritePages.PAGE_SIZE ? keys.size() : CopyOnWritePages.PAGE_SIZE;
      for (int from = 0; from < keys.size(); from += leafSize) {
        leaves.add(
            leafIndex++,
            new Leaf(
                Arrays.copyOfRange(keys.elements(), from, from + leafSize),
                Arrays.copyOfRange(assets.elements(), from, from + leafSize)));
      }
    }

    private int findLeafIndex(long key, int asset) {
      int low = 0;
      int high = leaves.size() - 1;
      while (low < high) {
        int middle = (low + high) >>> 1;
        if (leaves.get(middle).endsBefore(key, asset)) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      return low;
    }
  }
}

package org.watergraph.store.cassandra;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.watergraph.geo.BoundingBox;
import org.watergraph.geo.GeohashCell;

/**
 * The non-empty cells as a tree, with one partition for the children of each cell. It lets a large
 * shape skip empty cells, an overview map count without reading assets, and a viewport find the
 * pipes that only cross it.
 */
final class CellDirectory {
  /** Represents the empty geohash, which cannot be a partition key. */
  private static final String ROOT_KEY = "world";

  private final ReadContext readContext;

  /**
   * One cell of any precision.
   *
   * @param pipeBounds contains every pipe indexed under the cell; like {@code maxDiameterMm}, it
   *     never shrinks
   */
  record Entry(String geohash, long assets, BoundingBox pipeBounds, double maxDiameterMm) {
    static Entry ofAssets(String geohash, long assets) {
      return new Entry(geohash, assets, BoundingBox.EMPTY, 0);
    }

    Entry mergeWith(Entry other) {
      return new Entry(
          geohash,
          assets + other.assets,
          pipeBounds.expandToInclude(other.pipeBounds),
          Math.max(maxDiameterMm, other.maxDiameterMm));
    }

    GeohashCell getCell() {
      return GeohashCell.parseGeohash(geohash);
    }

    BoundingBox getBounds() {
      return getCell().getBounds();
    }
  }

  CellDirectory(ReadContext readContext) {
    this.readContext = readContext;
  }

  static String getParentKey(String geohash) {
    return geohash.length() == 1 ? ROOT_KEY : geohash.substring(0, geohash.length() - 1);
  }

  /**
   * Returns the cells of {@code precision} that, with all their ancestors, match {@code filter}.
   */
  List<Entry> findCells(int precision, Predicate<Entry> filter) {
    return searchLevels(precision, level -> level.stream().filter(filter).toList());
  }

  /** Returns the non-empty boundary cells of each hemisphere, which determine the extent. */
  List<Entry> findBoundaryCells(int precision) {
    return searchLevels(
        precision,
        level -> {
          List<Entry> boundaryCells = new ArrayList<>();
          level.stream()
              .filter(entry -> entry.assets > 0)
              .collect(Collectors.partitioningBy(entry -> entry.getBounds().west() < 0))
              .values()
              .forEach(
                  hemisphere -> {
                    BoundingBox bounds =
                        hemisphere.stream()
                            .map(Entry::getBounds)
                            .reduce(BoundingBox.EMPTY, BoundingBox::expandToInclude);
                    hemisphere.stream()
                        .filter(entry -> touchesBoundary(entry.getBounds(), bounds))
                        .forEach(boundaryCells::add);
                  });
          return boundaryCells;
        });
  }

  List<Entry> readChildren(Collection<String> parents) {
    List<Entry> entries = new ArrayList<>();
    readContext.readRows(CqlTable.CELL, parents, row -> entries.add(CqlRowMapper.readEntry(row)));
    return entries;
  }

  private List<Entry> searchLevels(int precision, UnaryOperator<List<Entry>> selector) {
    List<Entry> level = selector.apply(readChildren(List.of(ROOT_KEY)));
    for (int depth = 1; depth < precision; depth++) {
      level = selector.apply(readChildren(level.stream().map(Entry::geohash).toList()));
    }
    return level;
  }

  private static boolean touchesBoundary(BoundingBox cell, BoundingBox bounds) {
    return cell.west() == bounds.west()
        || cell.south() == bounds.south()
        || cell.east() == bounds.east()
        || cell.north() == bounds.north();
  }
}

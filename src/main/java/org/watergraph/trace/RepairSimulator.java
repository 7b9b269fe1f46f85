package org.watergraph.trace;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import org.watergraph.common.Deadline;
import org.watergraph.graph.PipeCursor;
import org.watergraph.graph.Topology;
import org.watergraph.graph.TraversalMode;

/** Simulates the return of one kind of supply to an outage, one repair at a time. */
final class RepairSimulator {
  private final Topology topology;
  private final BiFunction<Topology, Failure, SupplySearch> searchFactory;
  private final SupplySearch afterFailure;
  private final PipeCursor reverseCursor;
  private final PipeCursor forwardCursor;
  private final IntSet brokenAssets;
  private final IntSet brokenPipes;
  private final HandleSet restoredAssets = new HandleSet();

  /** {@code searchFactory} selects the kind of supply. */
  RepairSimulator(
      Topology topology,
      Failure failure,
      BiFunction<Topology, Failure, SupplySearch> searchFactory) {
    this.topology = topology;
    this.searchFactory = searchFactory;
    afterFailure = searchFactory.apply(topology, failure);
    reverseCursor = topology.createCursor(TraversalMode.REVERSE_SUPPLY);
    forwardCursor = topology.createCursor(TraversalMode.FORWARD_SUPPLY);
    brokenAssets = new IntLinkedOpenHashSet(failure.getAssets());
    brokenPipes = new IntLinkedOpenHashSet(failure.getPipes());
  }

  /** Returns an independent simulation that starts from the repairs made so far. */
  RepairSimulator copyState() {
    Failure remaining = new Failure(new IntArrayList(brokenAssets), new IntArrayList(brokenPipes));
    return new RepairSimulator(topology, remaining, searchFactory);
  }

  boolean isBroken(Element element) {
    return getBrokenSet(element).contains(element.handle());
  }

  boolean isSupplied(int asset) {
    return restoredAssets.contains(asset) || afterFailure.isSupplied(asset);
  }

  /**
   * Returns whether the supply would enter the {@code broken} asset or pipe if it were repaired.
   */
  boolean isReachedBySupply(Element broken) {
    return findEntryAsset(broken) != Topology.NONE;
  }

  /** As {@link #isReachedBySupply}, but a source or tank does not count as its own supply. */
  boolean isAdjacentToSupply(Element broken) {
    return broken.kind() == Element.Kind.ASSET
        ? hasSuppliedNeighbour(broken.handle())
        : isReachedBySupply(broken);
  }

  /** For each element, how many {@code isCounted} assets its repair alone would supply. */
  int[] countRestorable(List<Element> elements, IntPredicate isCounted) {
    return ReachabilityCounter.countReachable(
        topology,
        elements.stream().map(this::findStartSet).toList(),
        cursor -> !brokenPipes.contains(cursor.getPipe()) && isIntactAndDry(cursor.getNeighbour()),
        isCounted);
  }

  /**
   * Repairs one element, and returns the assets that regain the supply.
   *
   * @param onBlocked receives each broken element at which the supply stops
   */
  IntList repairElement(Element element, Consumer<Element> onBlocked) {
    int entry = findEntryAsset(element);
    getBrokenSet(element).remove(element.handle());
    IntList supplied = new IntArrayList();
    if (entry != Topology.NONE) {
      supplyAsset(entry, supplied, onBlocked);
    }
    for (int i = 0; i < supplied.size(); i++) {
      Deadline.checkPeriodically(i);
      forwardCursor.setAsset(supplied.getInt(i));
      while (forwardCursor.moveNext()) {
        if (brokenPipes.contains(forwardCursor.getPipe())) {
          onBlocked.accept(Element.ofPipe(forwardCursor.getPipe()));
        } else {
          supplyAsset(forwardCursor.getNeighbour(), supplied, onBlocked);
        }
      }
    }
    return supplied;
  }

  private void supplyAsset(int asset, IntList supplied, Consumer<Element> onBlocked) {
    if (brokenAssets.contains(asset)) {
      onBlocked.accept(Element.ofAsset(asset));
    } else if (!isSupplied(asset)) {
      restoredAssets.add(asset);
      supplied.add(asset);
    }
  }

  private IntList findStartSet(Element element) {
    int entry = findEntryAsset(element);
    boolean canFlow =
        entry != Topology.NONE && (element.kind() == Element.Kind.ASSET || isIntactAndDry(entry));
    return canFlow ? IntList.of(entry) : IntList.of();
  }

  private boolean isIntactAndDry(int asset) {
    return !brokenAssets.contains(asset) && !isSupplied(asset);
  }

  /**
   * Returns the first asset that repairing {@code element} would supply, or {@link Topology#NONE}.
   */
  private int findEntryAsset(Element element) {
    int handle = element.handle();
    if (element.kind() == Element.Kind.ASSET) {
      return afterFailure.isSupply(handle) || hasSuppliedNeighbour(handle) ? handle : Topology.NONE;
    }
    if (!topology.canCarryWater(handle)) {
      return Topology.NONE;
    }
    if (isSupplied(topology.getFromAsset(handle))) {
      return topology.getToAsset(handle);
    }
    boolean isSuppliedInReverse =
        topology.isTwoWay(handle) && isSupplied(topology.getToAsset(handle));
    return isSuppliedInReverse ? topology.getFromAsset(handle) : Topology.NONE;
  }

  private boolean hasSuppliedNeighbour(int asset) {
    reverseCursor.setAsset(asset);
    while (reverseCursor.moveNext()) {
      if (!brokenPipes.contains(reverseCursor.getPipe())
          && isSupplied(reverseCursor.getNeighbour())) {
        return true;
      }
    }
    return false;
  }

  private IntSet getBrokenSet(Element element) {
    return element.kind() == Element.Kind.ASSET ? brokenAssets : brokenPipes;
  }
}

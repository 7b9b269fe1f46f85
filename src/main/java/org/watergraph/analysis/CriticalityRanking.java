package org.watergraph.analysis;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntLists;
import java.util.Arrays;

/**
 * Single points of failure of one kind, in descending order of assets lost. Immutable once sorted.
 */
public final class CriticalityRanking {
  private final IntArrayList handles = new IntArrayList();
  private final IntArrayList lostCounts = new IntArrayList();
  private final IntArrayList customerCounts = new IntArrayList();
  private final IntArrayList dryCounts = new IntArrayList();
  private final IntArrayList onStorageCounts = new IntArrayList();

  CriticalityRanking() {}

  void addEntry(int handle, int lostAssets, int lostCustomers, DryCounter.DryCustomers dry) {
    handles.add(handle);
    lostCounts.add(lostAssets);
    customerCounts.add(lostCustomers);
    dryCounts.add(dry.dryCount());
    onStorageCounts.add(lostCustomers - dry.fedCount());
  }

  CriticalityRanking toSorted() {
    long[] order = new long[handles.size()];
    Arrays.setAll(order, i -> ((long) -lostCounts.getInt(i) << 32) | i);
    Arrays.sort(order);
    CriticalityRanking sorted = new CriticalityRanking();
    for (long entry : order) {
      int i = (int) entry;
      sorted.handles.add(handles.getInt(i));
      sorted.lostCounts.add(lostCounts.getInt(i));
      sorted.customerCounts.add(customerCounts.getInt(i));
      sorted.dryCounts.add(dryCounts.getInt(i));
      sorted.onStorageCounts.add(onStorageCounts.getInt(i));
    }
    return sorted;
  }

  /** Returns the assets or pipes, in rank order. */
  public IntList getHandles() {
    return IntLists.unmodifiable(handles);
  }

  /**
   * Returns the number of other assets that lose every source when the one at {@code rank} fails.
   */
  public int getLostCount(int rank) {
    return lostCounts.getInt(rank);
  }

  /** Returns the number of customers among the lost assets. */
  public int getCustomerCount(int rank) {
    return customerCounts.getInt(rank);
  }

  /** Returns the number of other customers that lose all water, from tanks too. */
  public int getDryCustomerCount(int rank) {
    return dryCounts.getInt(rank);
  }

  /** Returns the number of customers among the lost assets that a tank still supplies. */
  public int getOnStorageCustomerCount(int rank) {
    return onStorageCounts.getInt(rank);
  }
}

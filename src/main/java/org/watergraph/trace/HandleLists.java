package org.watergraph.trace;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.function.IntPredicate;

/** Operations on lists of handles. */
public final class HandleLists {
  private HandleLists() {}

  /** Returns the handles that match {@code predicate}, which is called in list order. */
  public static IntList filterHandles(IntList handles, IntPredicate predicate) {
    IntList matches = new IntArrayList();
    for (int i = 0; i < handles.size(); i++) {
      if (predicate.test(handles.getInt(i))) {
        matches.add(handles.getInt(i));
      }
    }
    return matches;
  }

  public static IntList concatHandles(IntList first, IntList second) {
    IntList result = new IntArrayList(first);
    result.addAll(second);
    return result;
  }
}

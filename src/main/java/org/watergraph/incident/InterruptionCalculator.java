package org.watergraph.incident;

import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.Deadline;
import org.watergraph.graph.GraphView;
import org.watergraph.trace.ElementId;
import org.watergraph.trace.Failure;
import org.watergraph.trace.HandleLists;
import org.watergraph.trace.HandleSet;
import org.watergraph.trace.Outage;

/**
 * Derives an incident's interruptions by replaying the log of all incidents.
 *
 * <p>A customer who is normally supplied is interrupted by an incident from the time at which they
 * have no water and its closures are either necessary or sufficient for that, until water returns.
 * Each replay step searches only around that incident's closures.
 */
public final class InterruptionCalculator {
  private final GraphView view;
  private final long incidentId;
  private final Map<ElementId, Boolean> positions = new HashMap<>();

  /** The position in which this incident left each element, until another one opens it. */
  private final Map<ElementId, Boolean> ownPositions = new HashMap<>();

  /** The elements that this incident moved from open to closed, and that are still closed. */
  private final Set<ElementId> effectiveClosures = new HashSet<>();

  private final Int2ObjectMap<Instant> offSince = new Int2ObjectLinkedOpenHashMap<>();
  private final List<Interruption> interruptions = new ArrayList<>();

  private InterruptionCalculator(GraphView view, long incidentId) {
    this.view = view;
    this.incidentId = incidentId;
  }

  /**
   * Returns the interruptions up to {@code end}.
   *
   * @param registryView must have the registry's statuses, with no field state applied
   */
  public static List<Interruption> computeInterruptions(
      GraphView registryView, OperationLog log, long incidentId, Instant end) {
    InterruptionCalculator calculator = new InterruptionCalculator(registryView, incidentId);
    for (LogEntry entry : log.getEntries()) {
      if (entry.action().setsPosition()) {
        calculator.applyEntry(entry);
        calculator.updateCustomers(entry.at());
      }
    }
    calculator.offSince.forEach((asset, off) -> calculator.addInterruption(asset, off, null, end));
    return calculator.interruptions;
  }

  private void applyEntry(LogEntry entry) {
    ElementId element = entry.element();
    boolean closes = entry.action() == Action.CLOSE;
    boolean wasClosed = positions.getOrDefault(element, entry.normallyClosed());
    FieldState.applyPosition(entry, positions);
    if (!closes) {
      effectiveClosures.remove(element);
      ownPositions.remove(element);
    }
    if (entry.incidentId() == incidentId) {
      ownPositions.put(element, closes);
      if (closes && !wasClosed) {
        effectiveClosures.add(element);
      }
    }
  }

  private void updateCustomers(Instant at) {
    if (offSince.isEmpty() && !ownPositions.containsValue(true)) {
      return;
    }
    Deadline.checkCurrent();
    IntSet candidates = new IntLinkedOpenHashSet(offSince.keySet());
    candidates.addAll(findCustomersCutOff(positions, effectiveClosures));
    Set<ElementId> ownClosures = new HashSet<>(ownPositions.keySet());
    ownClosures.removeIf(element -> !ownPositions.getOrDefault(element, false));
    candidates.addAll(findCustomersCutOff(ownPositions, ownClosures));
    IntList normallySupplied = Outage.filterSupplied(view, new IntArrayList(candidates));
    HandleSet supplied =
        HandleSet.fromList(
            Outage.filterSupplied(FieldState.applyPositions(view, positions), normallySupplied));
    for (int asset : normallySupplied) {
      if (!supplied.contains(asset)) {
        offSince.putIfAbsent(asset, at);
      } else if (offSince.containsKey(asset)) {
        addInterruption(asset, offSince.remove(asset), at, at);
      }
    }
  }

  /** Returns the customers who have no water in {@code state} because of {@code closures}. */
  private IntList findCustomersCutOff(Map<ElementId, Boolean> state, Set<ElementId> closures) {
    Map<ElementId, Boolean> beforeClosures = new HashMap<>(state);
    closures.forEach(element -> beforeClosures.put(element, false));
    Failure failure = Failure.fromElements(ElementId.findElements(view, List.copyOf(closures)));
    Outage outage = Outage.computeOutage(FieldState.applyPositions(view, beforeClosures), failure);
    return HandleLists.filterHandles(
        HandleLists.concatHandles(failure.getAssets(), outage.dry()), view::isCustomer);
  }

  private void addInterruption(int asset, Instant off, @Nullable Instant on, Instant end) {
    if (on == null || on.isAfter(off)) {
      interruptions.add(
          new Interruption(view.getAssetId(asset), view.getProperties(asset), off, on, end));
    }
  }
}

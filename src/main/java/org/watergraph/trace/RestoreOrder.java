package org.watergraph.trace;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.watergraph.common.Deadline;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.TraversalMode;
import org.watergraph.model.AssetRole;

/**
 * The order in which to repair a failure so that critical customers, then the most customers, come
 * back first.
 *
 * <p>The best order is NP-hard to find in a mesh. So the repairs are reduced to a {@link
 * RepairForest}, for which {@link ForestScheduler} finds the best order. That is done first for
 * customers with no water, then for those with no source, and each time for the critical ones
 * before the others. The remaining repairs follow, outward from the sources. The counts are exact
 * for the order given.
 */
public final class RestoreOrder {
  /**
   * One repair.
   *
   * @param customers those who were out and get water back at this step
   * @param offStorage those who had only a tank before this step and get a source back
   */
  public record Step(Element repaired, int customers, int offStorage) {}

  private final GraphView view;
  private final Failure failure;
  private final RepairSimulator water;
  private final RepairSimulator source;
  private final List<Step> steps = new ArrayList<>();

  private RestoreOrder(GraphView view, Failure failure) {
    this.view = view;
    this.failure = failure;
    water = new RepairSimulator(view, failure, SupplySearch::forWater);
    source = new RepairSimulator(view, failure, SupplySearch::forSource);
  }

  public static List<Step> computeSteps(GraphView view, Failure failure, Outage outage) {
    view.prefetchPipes(failure.getAssets(), TraversalMode.REVERSE_SUPPLY);
    return new RestoreOrder(view, failure).orderRepairs(outage);
  }

  private List<Step> orderRepairs(Outage outage) {
    List<IntPredicate> priorities =
        hasCriticalCustomer(failure.getAssets())
                || hasCriticalCustomer(outage.dry())
                || hasCriticalCustomer(outage.onStorage())
            ? List.of(this::isCriticalCustomer, this::isOpenCustomer)
            : List.of(this::isOpenCustomer);
    // A failed tank precedes the source that fills it only for customers who have not failed.
    boolean onlyFailedCustomers = outage.dry().intStream().noneMatch(view::isCustomer);
    for (IntPredicate isTarget : priorities) {
      if (onlyFailedCustomers) {
        restoreCustomers(
            water, isTarget, element -> !isTank(element) || water.isAdjacentToSupply(element));
      }
      restoreCustomers(water, isTarget, element -> true);
    }
    if (priorities.size() > 1) {
      restoreCustomers(source, this::isCriticalCustomer, element -> true);
    }
    RepairForest outwardOrder = restoreCustomers(source, this::isOpenCustomer, element -> true);
    outwardOrder.getElements().forEach(this::appendStep);
    failure.listElements().forEach(this::appendStep);
    return steps;
  }

  /**
   * Appends the repairs that bring {@code supply} to the {@code isTarget} customers, and returns
   * their forest.
   */
  private RepairForest restoreCustomers(
      RepairSimulator supply, IntPredicate isTarget, Predicate<Element> isEligibleRoot) {
    List<Element> roots =
        failure.listElements().stream()
            .filter(element -> supply.isBroken(element) && supply.isReachedBySupply(element))
            .filter(isEligibleRoot)
            .toList();
    RepairForest forest =
        new RepairForest(supply.copyState(), roots, isTarget, source::isReachedBySupply);
    for (int node : ForestScheduler.scheduleNodes(forest.getParents(), forest.countCustomers())) {
      // In a loop, an earlier repair may have supplied all of this node's customers.
      if (!forest.getCustomers(node).intStream().allMatch(supply::isSupplied)) {
        appendWithAncestors(forest, node, supply);
      }
    }
    return forest;
  }

  /**
   * Appends a node's repair, after those of its ancestors that {@code supply} needs to reach it.
   */
  private void appendWithAncestors(RepairForest forest, int last, RepairSimulator supply) {
    Deque<Element> path = new ArrayDeque<>();
    for (int node = last;
        node != ForestScheduler.NO_NODE;
        node = forest.getParents().getInt(node)) {
      Element element = forest.getElements().get(node);
      path.push(element);
      if (supply.isAdjacentToSupply(element)) {
        break;
      }
    }
    path.forEach(this::appendStep);
  }

  /** Repairs an element, unless an earlier step has. */
  private void appendStep(Element element) {
    if (water.isBroken(element)) {
      Deadline.checkPeriodically(steps.size());
      // The source is simulated first, while water still has its state from before this step.
      int offStorage =
          countRestored(source, element, asset -> isOpenCustomer(asset) && water.isSupplied(asset));
      steps.add(new Step(element, countRestored(water, element, this::isOpenCustomer), offStorage));
    }
  }

  private static int countRestored(
      RepairSimulator supply, Element element, IntPredicate isCounted) {
    return HandleLists.filterHandles(supply.repairElement(element, blocking -> {}), isCounted)
        .size();
  }

  private boolean isOpenCustomer(int asset) {
    return view.isCustomer(asset) && !view.isClosed(asset);
  }

  private boolean isCriticalCustomer(int asset) {
    return isOpenCustomer(asset) && view.isCritical(asset);
  }

  private boolean hasCriticalCustomer(IntList assets) {
    return assets.intStream().anyMatch(this::isCriticalCustomer);
  }

  private boolean isTank(Element element) {
    return element.kind() == Element.Kind.ASSET && view.getRole(element.handle()) == AssetRole.TANK;
  }
}

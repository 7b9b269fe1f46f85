package org.watergraph.gremlin.graph;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.apache.tinkerpop.gremlin.process.traversal.Contains;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.HasStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GraphStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.NoOpBarrierStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.HasContainer;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.AbstractTraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.util.StringFactory;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;

/**
 * Turns a scan that is filtered by id or by geohash into reads of the store's indexes. The filter
 * must be {@code eq} or {@code within}, and may stand anywhere among the {@code has()} steps that
 * follow {@code V()} or {@code E()}.
 */
final class IndexStrategy
    extends AbstractTraversalStrategy<TraversalStrategy.ProviderOptimizationStrategy>
    implements TraversalStrategy.ProviderOptimizationStrategy {
  private static final String GEOHASH = "geohash";

  // The most selective first.
  private static final List<String> VERTEX_KEYS = List.of(T.id.getAccessor(), "id", GEOHASH);
  private static final List<String> EDGE_KEYS = List.of(T.id.getAccessor(), "pipe_id");

  @Override
  public void apply(Traversal.Admin<?, ?> traversal) {
    for (GraphStep<?, ?> scan : TraversalHelper.getStepsOfClass(GraphStep.class, traversal)) {
      if (scan.getIds() != null && scan.getIds().length == 0) {
        useIndex(scan);
      }
    }
  }

  private static <S, E extends Element> void useIndex(GraphStep<S, E> scan) {
    for (String key : scan.returnsVertex() ? VERTEX_KEYS : EDGE_KEYS) {
      for (HasStep<?> step : findFollowingFilters(scan)) {
        for (HasContainer filter : step.getHasContainers()) {
          if (key.equals(filter.getKey())
              && (filter.getBiPredicate() == Compare.eq
                  || filter.getBiPredicate() == Contains.within)) {
            IndexStep<S, E> indexStep = new IndexStep<>(scan, filter);
            TraversalHelper.copyLabels(scan, indexStep, false);
            TraversalHelper.replaceStep(scan, indexStep, scan.getTraversal());
            step.removeHasContainer(filter);
            return;
          }
        }
      }
    }
  }

  private static List<HasStep<?>> findFollowingFilters(Step<?, ?> scan) {
    List<HasStep<?>> filters = new ArrayList<>();
    for (Step<?, ?> step = scan.getNextStep();
        step instanceof HasStep || step instanceof NoOpBarrierStep;
        step = step.getNextStep()) {
      if (step instanceof HasStep<?> filter) {
        filters.add(filter);
      }
    }
    return filters;
  }

  /** Emits only the elements that match a filter. {@code explain()} shows it by name. */
  private static final class IndexStep<S, E extends Element> extends GraphStep<S, E> {
    private final HasContainer filter;

    IndexStep(GraphStep<S, E> scan, HasContainer filter) {
      super(scan.getTraversal(), scan.getReturnClass(), scan.isStartStep());
      this.filter = filter;
      NetworkGraph graph = (NetworkGraph) scan.getTraversal().getGraph().orElseThrow();
      Stream<?> values =
          filter.getBiPredicate() == Contains.within
                  && filter.getValue() instanceof Collection<?> collection
              ? collection.stream()
              : Stream.ofNullable(filter.getValue());
      List<String> keys =
          values.filter(String.class::isInstance).map(String.class::cast).distinct().toList();
      setIteratorSupplier(
          () -> IteratorUtils.flatMap(keys.iterator(), key -> lookUpElements(graph, key)));
    }

    private Iterator<E> lookUpElements(NetworkGraph graph, String key) {
      Iterator<? extends Element> found;
      if (filter.getKey().equals(GEOHASH)) {
        found = graph.findVerticesInCell(key);
      } else {
        found = returnsVertex() ? graph.vertices(key) : graph.edges(key);
      }
      return IteratorUtils.map(found, returnClass::cast);
    }

    @Override
    public int hashCode() {
      return 31 * super.hashCode() + filter.hashCode();
    }

    @Override
    public String toString() {
      return StringFactory.stepString(this, filter);
    }
  }
}

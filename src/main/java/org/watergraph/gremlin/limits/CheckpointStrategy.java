package org.watergraph.gremlin.limits;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.RepeatStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.FilterStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.EdgeVertexStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GraphStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MatchStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.NoOpBarrierStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.VertexStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.AbstractStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.ComputerAwareStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.ProfileStep;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.AbstractTraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.verification.StandardVerificationStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.B_O_S_SE_SL_Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.O_OB_S_SE_SL_Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;
import org.jspecify.annotations.Nullable;

/**
 * Inserts a checkpoint after each step that creates values, and before each that could allocate a
 * huge one at once. It is not registered by name, so a client cannot remove it.
 */
public final class CheckpointStrategy
    extends AbstractTraversalStrategy<TraversalStrategy.VerificationStrategy>
    implements TraversalStrategy.VerificationStrategy {
  private final ResourceMeter meter;

  public CheckpointStrategy(ResourceMeter meter) {
    this.meter = meter;
  }

  @Override
  public Set<Class<? extends TraversalStrategy.VerificationStrategy>> applyPrior() {
    return Set.of(StandardVerificationStrategy.class);
  }

  @Override
  public void apply(Traversal.Admin<?, ?> traversal) {
    List<Step<?, ?>> steps = new ArrayList<>();
    traversal.getSteps().forEach(steps::add);
    if (steps.stream().anyMatch(Checkpoint.class::isInstance)) {
      return;
    }
    boolean unchecked = false;
    for (Step<?, ?> step : steps) {
      AllocationEstimator estimator = AllocationEstimator.forStep(step, meter);
      // A profile step reports on the step just before it.
      if ((unchecked || !estimator.equals(AllocationEstimator.NONE))
          && !(step instanceof ProfileStep)) {
        int index = TraversalHelper.stepIndex(step, traversal);
        traversal.addStep(index, new Checkpoint<>(traversal, meter, estimator));
        unchecked = false;
      }
      unchecked |= createsValues(step);
    }
    // A child's output is input to its parent step, so the parent's estimator applies.
    AllocationEstimator estimator =
        AllocationEstimator.forStep(traversal.getParent().asStep(), meter);
    if (!steps.isEmpty() && (unchecked || !estimator.equals(AllocationEstimator.NONE))) {
      traversal.addStep(new Checkpoint<>(traversal, meter, estimator));
    }
  }

  /** The graph meters its own reads, and the end steps of a child must remain last. */
  private static boolean createsValues(Step<?, ?> step) {
    return !(step instanceof VertexStep
        || step instanceof EdgeVertexStep
        || step instanceof GraphStep
        || step instanceof FilterStep
        || step instanceof NoOpBarrierStep
        || step instanceof ProfileStep
        || step instanceof RepeatStep.RepeatEndStep
        || step instanceof ComputerAwareStep.EndStep
        || step instanceof MatchStep.MatchEndStep);
  }

  private static final class Checkpoint<S> extends AbstractStep<S, S> {
    private final ResourceMeter meter;
    private final AllocationEstimator estimator;
    private @Nullable Object lastValue;
    private double lastValueBytes;

    Checkpoint(
        Traversal.Admin<?, ?> traversal, ResourceMeter meter, AllocationEstimator estimator) {
      super(traversal);
      this.meter = meter;
      this.estimator = estimator;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // equals() would cost as much as measuring.
    protected Traverser.Admin<S> processNextStart() {
      Traverser.Admin<S> traverser = starts.next();
      meter.recordStep();
      // A long list that select() returns for every traverser is measured once.
      if (traverser.get() != lastValue) {
        lastValue = traverser.get();
        lastValueBytes = (double) meter.measureValue(lastValue);
      }
      // Every kind of traverser that has a sack is one of these two.
      if (traverser instanceof B_O_S_SE_SL_Traverser
          || traverser instanceof O_OB_S_SE_SL_Traverser) {
        meter.measureValue(traverser.sack());
      }
      meter.checkValueSize(estimator.estimateBytes(traverser, lastValueBytes));
      return traverser;
    }
  }
}

package org.watergraph.gremlin.limits;

import java.util.List;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy.VerificationStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.step.Barrier;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.BranchStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.RepeatStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.LoopsStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.AbstractStep;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.AbstractTraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;
import org.watergraph.common.InvalidRequestException;

/**
 * Fails a query before one of TinkerPop's counters wraps: the 16-bit loop count, or the 64-bit bulk
 * in which equal traversers are merged and counted.
 */
public final class OverflowGuards extends AbstractTraversalStrategy<VerificationStrategy>
    implements VerificationStrategy {

  @Override
  public Set<Class<? extends VerificationStrategy>> applyPrior() {
    return Set.of(CheckpointStrategy.class);
  }

  @Override
  public void apply(Traversal.Admin<?, ?> traversal) {
    List<?> steps = List.copyOf(traversal.getSteps());
    if (steps.stream().anyMatch(Guard.class::isInstance)) {
      return;
    }
    // From the end, so that an insertion shifts no index that is still to be visited.
    for (int index = steps.size() - 1; index > 0; index--) {
      Step<?, ?> step = (Step<?, ?>) steps.get(index);
      if (step instanceof RepeatStep.RepeatEndStep) {
        // A loop count that no step reads may wrap, so that a deep network can still be traversed.
        boolean readsLoops =
            TraversalHelper.hasStepOfAssignableClassRecursively(
                LoopsStep.class, TraversalHelper.getRootTraversal(traversal));
        traversal.addStep(index, new Guard<>(traversal, readsLoops));
      } else if (step instanceof Barrier
          || step instanceof RepeatStep
          || step instanceof BranchStep) {
        traversal.addStep(index, new Guard<>(traversal, false));
      }
    }
  }

  /** While the total bulk that enters a step fits a long, so does any sum that the step takes. */
  private static final class Guard<S> extends AbstractStep<S, S> {
    private final boolean checksLoops;
    private long totalBulk;

    Guard(Traversal.Admin<?, ?> traversal, boolean checksLoops) {
      super(traversal);
      this.checksLoops = checksLoops;
    }

    @Override
    protected Traverser.Admin<S> processNextStart() {
      Traverser.Admin<S> traverser = starts.next();
      if (checksLoops && traverser.loops() == Short.MAX_VALUE) {
        throw InvalidRequestException.forBadInput(
            "loops() passes 32,767: TinkerPop counts loops in 16 bits");
      }
      totalBulk += traverser.bulk();
      if (totalBulk < 0 || traverser.bulk() < 0) {
        throw InvalidRequestException.forTooLarge(
            "The query has more than 2^63 traversers, which TinkerPop cannot count. Add dedup()");
      }
      return traverser;
    }

    @Override
    public void reset() {
      super.reset();
      totalBulk = 0;
    }
  }
}

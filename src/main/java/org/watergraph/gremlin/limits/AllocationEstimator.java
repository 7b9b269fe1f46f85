package org.watergraph.gremlin.limits;

import java.util.Objects;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.AsNumberStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ConcatStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ConjoinStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.FoldStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.FormatStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ProductStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ReplaceGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ReplaceLocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SplitGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SplitLocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.AggregateStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.BulkSet;

/**
 * An upper bound on what a step allocates for one traverser. Most steps allocate little more than
 * their input, and are measured afterwards. The steps listed here could exhaust the heap before
 * returning.
 */
interface AllocationEstimator {
  AllocationEstimator NONE = (traverser, inputBytes) -> 0;

  double estimateBytes(Traverser<?> traverser, double inputBytes);

  static AllocationEstimator forStep(Step<?, ?> step, ResourceMeter meter) {
    return switch (step) {
      case FoldStep<?, ?> fold when fold.isListFold() -> AllocationEstimator::estimateBulkBytes;
      case AggregateStep<?> aggregate ->
          (traverser, inputBytes) ->
              traverser.sideEffects(aggregate.getSideEffectKey()) instanceof BulkSet
                  ? 0
                  : estimateBulkBytes(traverser, inputBytes);
      case ProductStep<?, ?> product -> {
        // The two lists are measured separately, so each must be within the limit when squared.
        double parameterBytes = (double) meter.measureValue(product.getParameterItems());
        yield (traverser, inputBytes) -> Math.pow(Math.max(inputBytes, parameterBytes), 2) / 4;
      }
      case AsNumberStep<?> number -> AllocationEstimator::estimateNumberBytes;
      case ConcatStep<?> concat -> scaleBy(1 + concat.getLocalChildren().size());
      case ConjoinStep<?> conjoin ->
          scaleBy(1 + conjoin.getDelimiter().length() / SerializedSizeEstimator.ITEM_BYTES);
      case SplitGlobalStep<?, ?> split -> scaleBy(SerializedSizeEstimator.ITEM_BYTES);
      case SplitLocalStep<?, ?> split -> scaleBy(SerializedSizeEstimator.ITEM_BYTES);
      case ReplaceGlobalStep<?, ?> replace -> scaleBy(readStringField(step, "newChar").length());
      case ReplaceLocalStep<?, ?> replace -> scaleBy(readStringField(step, "newChar").length());
      case FormatStep<?> format -> {
        double placeholderCount =
            readStringField(step, "format").chars().filter(c -> c == '%').count();
        yield (traverser, inputBytes) ->
            placeholderCount * (inputBytes + meter.measureValue(traverser.path()));
      }
      default -> NONE;
    };
  }

  private static AllocationEstimator scaleBy(int factor) {
    return (traverser, inputBytes) -> inputBytes * factor;
  }

  /** A traverser represents {@code bulk} values, and a list has an entry for each. */
  private static double estimateBulkBytes(Traverser<?> traverser, double inputBytes) {
    return traverser.bulk() * inputBytes;
  }

  private static double estimateNumberBytes(Traverser<?> traverser, double inputBytes) {
    if (traverser.get() instanceof String text) {
      boolean hugeExponent =
          text.length() <= SerializedSizeEstimator.MAX_DIGITS
              && text.matches("(?s).*[eE][+-]?0*[1-9]\\d{3}.*");
      return SerializedSizeEstimator.estimateDigitBytes(
          hugeExponent ? Long.MAX_VALUE : text.length());
    }
    return inputBytes;
  }

  /** These steps have no accessors. */
  private static String readStringField(Step<?, ?> step, String field) {
    try {
      return Objects.toString(FieldUtils.readField(step, field, true), "");
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }
}

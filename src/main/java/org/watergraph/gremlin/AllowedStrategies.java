package org.watergraph.gremlin;

import java.util.Set;
import java.util.TreeSet;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategies;
import org.watergraph.common.InvalidRequestException;

/**
 * The strategies that a client may name. TinkerPop would load any class by its name, and some of
 * its own strategies load more from their settings.
 */
public final class AllowedStrategies {
  private static final Set<String> ALLOWED =
      Set.of(
          "EdgeLabelVerificationStrategy",
          "LambdaRestrictionStrategy",
          "OptionsStrategy",
          "PartitionStrategy",
          "ProductiveByStrategy",
          "ReadOnlyStrategy",
          "ReferenceElementStrategy",
          "ReservedKeysVerificationStrategy",
          "SeedStrategy",
          "SubgraphStrategy");

  private AllowedStrategies() {}

  /** Returns a registered TinkerPop strategy, without loading any class. */
  public static Class<?> findStrategyClass(String className) {
    return TraversalStrategies.GlobalCache.getRegisteredStrategyClass(
            className.substring(className.lastIndexOf('.') + 1))
        .orElseThrow(
            () -> InvalidRequestException.forBadInput("The class " + className + " is refused"));
  }

  static void requireAllowed(String simpleName) {
    if (!ALLOWED.contains(simpleName)) {
      throw InvalidRequestException.forBadInput(
          "%s is refused. A query may add %s"
              .formatted(simpleName, String.join(", ", new TreeSet<>(ALLOWED))));
    }
  }
}

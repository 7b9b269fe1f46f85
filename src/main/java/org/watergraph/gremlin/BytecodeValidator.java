package org.watergraph.gremlin;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.configuration2.Configuration;
import org.apache.commons.configuration2.MapConfiguration;
import org.apache.tinkerpop.gremlin.process.traversal.Bytecode;
import org.apache.tinkerpop.gremlin.process.traversal.NotP;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Text;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.TraversalStrategyProxy;
import org.apache.tinkerpop.gremlin.process.traversal.util.AndP;
import org.apache.tinkerpop.gremlin.process.traversal.util.ConnectiveP;
import org.apache.tinkerpop.gremlin.process.traversal.util.OrP;
import org.apache.tinkerpop.gremlin.util.function.Lambda;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.gremlin.limits.MeteredRegex;
import org.watergraph.gremlin.limits.ResourceMeter;
import org.watergraph.gremlin.limits.SerializedSizeEstimator;

/**
 * Copies bytecode, allowing only read steps. It runs before TinkerPop sees the query, so no
 * strategy can bypass it, and a step that a later release adds is rejected until it is listed here.
 */
final class BytecodeValidator {
  private static final Set<String> READ_STEPS =
      splitWords(
          """
          with withBulk withPath withSack withSideEffect withStrategies withoutStrategies
          V E inject to out in both toE outE inE bothE toV outV inV bothV otherV element
          id label key value values properties propertyMap valueMap elementMap
          has hasId hasKey hasLabel hasNot hasValue is where filter and or not all any none
          dedup range limit skip tail coin sample timeLimit simplePath cyclicPath discard
          map flatMap identity constant select project path tree match math sack loops index
          order fold unfold count sum max min mean group groupCount aggregate cap barrier
          repeat emit until times branch choose coalesce optional union local sideEffect
          as by from option fail profile
          asBool asDate asNumber asString dateAdd dateDiff concat format length replace reverse
          split substring toLower toUpper trim lTrim rTrim
          combine conjoin difference disjunct intersect merge product
          """);
  private static final Set<String> WRITE_STEPS =
      splitWords("addV addE mergeV mergeE property drop tx");
  private static final Set<String> GRAPH_PROGRAM_STEPS =
      splitWords("withComputer program pageRank peerPressure connectedComponent shortestPath");

  private final ResourceMeter meter;
  private int stepCount;

  BytecodeValidator(ResourceMeter meter) {
    this.meter = meter;
  }

  static void checkComplexity(int stepCount, int depth) {
    if (stepCount > GremlinLimits.MAX_STEPS) {
      throw InvalidRequestException.forTooLarge(
          "The query has more than " + GremlinLimits.MAX_STEPS + " steps");
    }
    if (depth > SerializedSizeEstimator.MAX_DEPTH) {
      throw InvalidRequestException.forTooLarge(
          "The query is nested more than " + SerializedSizeEstimator.MAX_DEPTH + " deep");
    }
  }

  /** Returns a validated copy, without the last {@code terminalCount} instructions. */
  Bytecode copyValidated(Bytecode bytecode, int terminalCount) {
    return copyValidated(bytecode, terminalCount, 0);
  }

  private Bytecode copyValidated(Bytecode bytecode, int terminalCount, int depth) {
    Bytecode copy = new Bytecode();
    for (Bytecode.Instruction source : bytecode.getSourceInstructions()) {
      copy.addSource(source.getOperator(), validateArguments(source, depth));
    }
    List<Bytecode.Instruction> instructions = bytecode.getStepInstructions();
    for (Bytecode.Instruction step : instructions.subList(0, instructions.size() - terminalCount)) {
      copy.addStep(step.getOperator(), validateArguments(step, depth));
    }
    return copy;
  }

  private Object[] validateArguments(Bytecode.Instruction instruction, int depth) {
    checkComplexity(++stepCount, depth);
    String name = instruction.getOperator();
    if (!READ_STEPS.contains(name)) {
      throw InvalidRequestException.forBadInput(
          name + "() is refused: " + getRejectionReason(name));
    }
    Object[] arguments = instruction.getArguments();
    if (name.equals("times")
        && arguments.length == 1
        && validateArgument(arguments[0], depth) instanceof Number times
        && times.longValue() > Short.MAX_VALUE) {
      throw InvalidRequestException.forBadInput(
          "times() above 32,767 is refused: TinkerPop counts loops in 16 bits");
    }
    return name.equals("withoutStrategies")
        ? arguments
        : Arrays.stream(arguments).map(argument -> validateArgument(argument, depth + 1)).toArray();
  }

  private static String getRejectionReason(String step) {
    if (WRITE_STEPS.contains(step)) {
      return "the graph is read-only. Change the registry, and the graph follows";
    }
    return GRAPH_PROGRAM_STEPS.contains(step)
        ? "graph programs are not run here. See /api/path and /api/components, or use Spark"
        : "only the steps that read the graph are served";
  }

  private @Nullable Object validateArgument(@Nullable Object value, int depth) {
    checkComplexity(stepCount, depth);
    Function<@Nullable Object, @Nullable Object> validateNested =
        inner -> validateArgument(inner, depth + 1);
    return switch (value) {
      case Lambda lambda ->
          throw InvalidRequestException.forBadInput("Lambdas are refused: use steps instead");
      case Bytecode child -> copyValidated(child, 0, depth);
      case Traversal<?, ?> child -> copyValidated(child.asAdmin().getBytecode(), 0, depth);
      case Bytecode.Binding<?> binding -> validateNested.apply(binding.value());
      case TraversalStrategy<?> strategy -> validateStrategy(strategy, depth);
      case P<?> predicate -> validatePredicate(predicate, depth);
      case Map<?, ?> map -> {
        Map<@Nullable Object, @Nullable Object> copy = new LinkedHashMap<>();
        map.forEach((key, item) -> copy.put(validateNested.apply(key), validateNested.apply(item)));
        yield copy;
      }
      case List<?> list -> list.stream().map(validateNested).toList();
      case Set<?> set -> {
        meter.measureValue(set);
        yield new LinkedHashSet<>(set.stream().map(validateNested).toList());
      }
      case null, default -> {
        meter.measureValue(value);
        yield value;
      }
    };
  }

  @SuppressWarnings({"rawtypes", "unchecked"}) // The proxy is a raw strategy.
  private Object validateStrategy(TraversalStrategy<?> strategy, int depth) {
    Class type =
        strategy instanceof TraversalStrategyProxy proxy
            ? proxy.getStrategyClass()
            : strategy.getClass();
    AllowedStrategies.requireAllowed(type.getSimpleName());
    Configuration configuration = strategy.getConfiguration();
    Map<String, @Nullable Object> settings = new LinkedHashMap<>();
    configuration
        .getKeys()
        .forEachRemaining(
            key -> settings.put(key, validateArgument(configuration.getProperty(key), depth + 1)));

    return new TraversalStrategyProxy(type, new MapConfiguration(settings));
  }

  @SuppressWarnings("unchecked") // A regex occurs only in a text predicate.
  private <V> P<V> validatePredicate(P<V> predicate, int depth) {
    checkComplexity(++stepCount, depth);
    if (predicate instanceof ConnectiveP<V> connective) {
      List<P<V>> parts =
          connective.getPredicates().stream().map(p -> validatePredicate(p, depth + 1)).toList();
      return connective instanceof AndP ? new AndP<>(parts) : new OrP<>(parts);
    }
    if (predicate instanceof NotP<V> not) {
      return validatePredicate(not.negate(), depth + 1).negate();
    }
    if (predicate.getBiPredicate() instanceof Text.RegexPredicate regex) {
      return (P<V>) MeteredRegex.createPredicate(regex, meter);
    }
    validateArgument(predicate.getValue(), depth + 1);
    return predicate;
  }

  private static Set<String> splitWords(String text) {
    return Set.of(text.strip().split("\\s+"));
  }
}

package org.watergraph.gremlin;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.tinkerpop.gremlin.jsr223.JavaTranslator;
import org.apache.tinkerpop.gremlin.process.traversal.Bytecode;
import org.apache.tinkerpop.gremlin.process.traversal.Failure;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.RepeatUnrollStrategy;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.common.ServiceUnavailableException;
import org.watergraph.graph.GraphStore;
import org.watergraph.graph.GraphView;
import org.watergraph.gremlin.graph.NetworkGraph;
import org.watergraph.gremlin.limits.CheckpointStrategy;
import org.watergraph.gremlin.limits.OverflowGuards;
import org.watergraph.gremlin.limits.ResourceMeter;

/** Parses, validates and runs one query, on its own thread. */
final class QueryEvaluation {
  /** The methods that end a statement and consume its traversal. */
  private static final Set<String> TERMINAL_METHODS =
      Set.of("toList", "toSet", "toBulkSet", "next", "tryNext", "hasNext", "iterate", "explain");

  /** Matches a qualified name, or a name in upper camel case such as {@code RepeatStep}. */
  private static final Pattern CLASS_NAME =
      Pattern.compile("\\b(?:(?:java|org)\\.[a-z]|[A-Z][a-z]++[A-Z])");

  private static final int MAX_MESSAGE_LENGTH = 500;

  private final GremlinLimits limits;
  private final ResourceMeter meter;

  QueryEvaluation(GremlinLimits limits, ResourceMeter meter) {
    this.limits = limits;
    this.meter = meter;
  }

  GremlinResult evaluateQuery(GremlinQuery query, GraphStore store) {
    try {
      List<Bytecode> statements =
          switch (query) {
            case GremlinQuery.Script script -> ScriptParser.parseScript(script, meter);
            case GremlinQuery.DriverBytecode steps -> List.of(steps.bytecode());
          };
      // As on Gremlin Server, the last statement gives the result. The others have no effect.
      BytecodeValidator validator = new BytecodeValidator(meter);
      Bytecode steps =
          statements.stream()
              .map(
                  statement ->
                      validator.copyValidated(
                          statement, findTerminalCall(statement) == null ? 0 : 1))
              .toList()
              .getLast();
      if (steps.getStepInstructions().isEmpty()) {
        throw InvalidRequestException.forBadInput("The traversal has no steps");
      }
      Bytecode.Instruction terminalCall = findTerminalCall(statements.getLast());
      return store.executeQuery(
          view ->
              new GremlinResult(
                  view.getSummary().version(), runTraversal(steps, terminalCall, view)));
    } catch (InvalidRequestException | ServiceUnavailableException e) {
      throw e;
    } catch (RuntimeException e) {
      throw translateException(e);
    } catch (StackOverflowError e) {
      throw InvalidRequestException.forTooLarge("The query, or a value in it, is nested too deep");
    }
  }

  /**
   * TinkerPop reports invalid queries with exceptions of many types, which may name its classes.
   */
  private static InvalidRequestException translateException(RuntimeException exception) {
    String message = exception.getMessage();
    if (message != null && (exception instanceof Failure || !CLASS_NAME.matcher(message).find())) {
      return InvalidRequestException.forBadInput(
          StringUtils.abbreviate(message, MAX_MESSAGE_LENGTH));
    }
    Diagnostic.Kind kind =
        ExceptionUtils.indexOfType(exception, ClassCastException.class) >= 0
            ? Diagnostic.Kind.TYPE_MISMATCH
            : Diagnostic.Kind.EVALUATION_FAILED;
    return new InvalidQueryException(kind.createDiagnostic("", null, 0, 0));
  }

  private static Bytecode.@Nullable Instruction findTerminalCall(Bytecode statement) {
    List<Bytecode.Instruction> instructions = statement.getStepInstructions();
    return !instructions.isEmpty()
            && TERMINAL_METHODS.contains(instructions.getLast().getOperator())
        ? instructions.getLast()
        : null;
  }

  @SuppressWarnings("unchecked") // withoutStrategies takes a generic array.
  private List<@Nullable Object> runTraversal(
      Bytecode steps, Bytecode.@Nullable Instruction terminalCall, GraphView view) {
    // Unrolling times(1000000000) would fill the heap before the first step ran.
    GraphTraversalSource g =
        new NetworkGraph(view, meter::recordStep)
            .traversal()
            .withoutStrategies(RepeatUnrollStrategy.class);
    String methodName = terminalCall == null ? "toList" : terminalCall.getOperator();
    if (methodName.equals("explain")) {
      return List.of(JavaTranslator.of(g).translate(steps).explain().toString());
    }
    Traversal.Admin<?, ?> traversal =
        JavaTranslator.of(g.withStrategies(new CheckpointStrategy(meter), new OverflowGuards()))
            .translate(steps);
    List<@Nullable Object> values = new ArrayList<>();
    meter.setRoots(traversal, values);
    switch (methodName) {
      case "iterate" -> traversal.forEachRemaining(value -> meter.recordStep());
      case "hasNext" -> values.add(traversal.hasNext());
      case "next", "tryNext" -> {
        Object[] amount = Objects.requireNonNull(terminalCall).getArguments();
        collectResults(traversal, amount.length == 0 ? 1 : (int) amount[0], values);
      }
      default -> collectResults(traversal, Integer.MAX_VALUE, values);
    }
    return methodName.equals("toSet") ? values.stream().distinct().toList() : values;
  }

  private void collectResults(Iterator<?> traversal, int expected, List<@Nullable Object> values) {
    long resultBytes = 0;
    while (values.size() < expected && traversal.hasNext()) {
      if (values.size() == limits.maxResults()) {
        throw InvalidRequestException.forTooLarge(
            "The query has more than %,d results. Add limit(), range() or dedup()"
                .formatted(limits.maxResults()));
      }
      values.add(traversal.next());
      // A list that is returned a million times retains little memory, but must be serialized.
      resultBytes += meter.measureValue(values.getLast());
      if (resultBytes > limits.memoryBytes()) {
        throw InvalidRequestException.forTooLarge(
            "The results pass the memory limit of %,d KB. Add limit() or range()"
                .formatted(limits.memoryBytes() / 1024));
      }
    }
  }
}

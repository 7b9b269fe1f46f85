package org.watergraph.gremlin;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.watergraph.gremlin.Diagnostic.Kind;
import org.watergraph.gremlin.graph.NetworkGraph;
import org.watergraph.model.AssetTypes;

/** Finds the properties and labels that a script names and the graph does not have. */
public final class SchemaChecker {
  private static final int MAX_WARNINGS = 10;
  private static final List<String> LABELS = List.of("asset", "feeds");

  /** {@code arguments} holds the index of each argument's first token. */
  private record Call(String name, List<Integer> arguments) {}

  private final ScriptTokens tokens;
  private final List<Diagnostic> warnings = new ArrayList<>();
  private final Set<String> projectedKeys = new HashSet<>();

  private SchemaChecker(String script) {
    tokens = new ScriptTokens(ScriptParser.stripBlockComments(script));
  }

  /** Such a name is valid Gremlin and matches nothing, so it is a warning and not an error. */
  public static List<Diagnostic> findUnknownNames(String script) {
    return new SchemaChecker(script).checkCalls();
  }

  private List<Diagnostic> checkCalls() {
    Deque<Call> stack = new ArrayDeque<>();
    for (int i = 0; i < tokens.getCount(); i++) {
      String text = tokens.getText(i);
      if (text.equals("(") || text.equals("[") || text.equals("{")) {
        stack.push(new Call(tokens.getText(i - 1), new ArrayList<>(List.of(i + 1))));
      } else if (!stack.isEmpty()) {
        switch (text) {
          case "," -> stack.element().arguments().add(i + 1);
          case ")", "]", "}" -> checkCall(stack.pop());
          default -> {}
        }
      }
    }
    warnings.sort(Comparator.comparingInt(Diagnostic::line).thenComparingInt(Diagnostic::column));
    return warnings;
  }

  private void checkCall(Call call) {
    List<Integer> arguments = call.arguments();
    switch (call.name()) {
      case "hasLabel", "out", "in", "both", "outE", "inE", "bothE" ->
          arguments.forEach(this::checkLabel);
      case "values", "properties", "valueMap", "elementMap", "propertyMap", "hasNot", "hasKey" ->
          arguments.forEach(this::checkProperty);
      case "has" -> {
        if (arguments.size() == 3) {
          checkLabel(arguments.getFirst());
        }
        checkProperty(arguments.get(arguments.size() == 3 ? 1 : 0));
      }
      case "project", "as" ->
          arguments.forEach(index -> projectedKeys.add(tokens.getText(index).replace('"', '\'')));
      case "by" -> {
        if (!projectedKeys.contains(tokens.getText(arguments.getFirst()).replace('"', '\''))) {
          checkProperty(arguments.getFirst());
        }
      }
      default -> {}
    }
  }

  private void checkLabel(int index) {
    checkName(index, Kind.UNKNOWN_LABEL, LABELS);
  }

  private void checkProperty(int index) {
    checkName(index, Kind.UNKNOWN_PROPERTY, NetworkGraph.listPropertyKeys());
  }

  private void checkName(int index, Kind kind, List<String> knownNames) {
    String literal = tokens.getText(index);
    if (!(literal.startsWith("'") || literal.startsWith("\"")) || warnings.size() == MAX_WARNINGS) {
      return;
    }
    String name = literal.substring(1, literal.length() - 1);
    if (knownNames.contains(name)) {
      return;
    }
    String similar = ScriptTokens.findSimilarName(name, knownNames);
    String suggestion = similar == null ? null : "'" + similar + "'";
    String type = AssetTypes.toCanonical(name);
    if (similar == null && AssetTypes.isKnown(type)) {
      suggestion = "has('type', '" + type + "')";
    }
    warnings.add(tokens.createDiagnostic(kind, index, name, suggestion));
  }
}

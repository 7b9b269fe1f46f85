package org.watergraph.gremlin;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A mistake in a query, in fields from which the page builds a translated message.
 *
 * @param token the text that is wrong
 * @param suggestion the text that probably should replace {@code token}
 * @param line from 1, or 0 if the position is unknown
 * @param column from 1, or 0 if the position is unknown
 */
public record Diagnostic(
    String code, String message, String token, @Nullable String suggestion, int line, int column) {
  enum Kind {
    UNCLOSED_STRING("This string has no closing quote. Add %s at its end."),
    UNCLOSED_BRACKET("This %s is never closed. Add its closing bracket."),
    UNKNOWN_STEP("%s is not a Gremlin step or predicate."),
    MISSING_PARENTHESES("%s needs parentheses."),
    MISSING_DOT("A dot is missing before %s."),
    MISSING_SOURCE("A query starts with g, as in g.V().limit(5)."),
    INVALID_ARGUMENTS("%s() does not take these arguments. Check their number, types and commas."),
    CLOSURE("Code in braces is not supported. Use steps, such as where() or values()."),
    INCOMPLETE("The query ends too early. Complete or remove its last step."),
    UNEXPECTED_TOKEN("%s is not valid here. Remove or replace it."),
    UNKNOWN_VARIABLE("The variable %s has no binding. A string needs quotes."),
    UNKNOWN_PROPERTY("No asset or pipe has the property '%s'."),
    UNKNOWN_LABEL("'%s' is not a label. Vertices are 'asset' and edges are 'feeds'."),
    TYPE_MISMATCH(
        "A step received the wrong type of value. Check the order of the steps: out() needs"
            + " vertices, inV() edges and sum() numbers."),
    EVALUATION_FAILED(
        "A step cannot run with its input or arguments. Remove steps from the end to find it.");

    private final String template;

    Kind(String template) {
      this.template = template;
    }

    Diagnostic createDiagnostic(String token, @Nullable String suggestion, int line, int column) {
      String message =
          (line == 0 ? "" : "Line " + line + ", column " + column + ": ")
              + template.replace("%s", token)
              + (suggestion == null ? "" : " Did you mean " + suggestion + "?");
      return new Diagnostic(
          name().toLowerCase(Locale.ROOT), message, token, suggestion, line, column);
    }
  }
}

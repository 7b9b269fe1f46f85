package org.watergraph.gremlin;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer;
import org.jspecify.annotations.Nullable;

/** The tokens of a script, and the diagnostics that point at them. */
final class ScriptTokens {
  static final int NONE = -1;
  private static final int MAX_TOKEN_LENGTH = 60;
  private static final LevenshteinDistance EDIT_DISTANCE = new LevenshteinDistance(2);

  private final List<Token> tokens;

  ScriptTokens(String text) {
    tokens = new ArrayList<>(createLexer(text).getAllTokens());
  }

  static GremlinLexer createLexer(String text) {
    GremlinLexer lexer = new GremlinLexer(CharStreams.fromString(text));
    lexer.removeErrorListeners();
    return lexer;
  }

  int getCount() {
    return tokens.size();
  }

  /** Returns an empty string if {@code index} is out of range. */
  String getText(int index) {
    return index >= 0 && index < tokens.size() ? tokens.get(index).getText() : "";
  }

  boolean isIdentifier(int index) {
    return !getText(index).isEmpty() && tokens.get(index).getType() == GremlinLexer.Identifier;
  }

  boolean isWord(int index) {
    return !getText(index).isEmpty() && Character.isLetter(getText(index).charAt(0));
  }

  /** Returns the innermost bracket that is open before {@code index}, or {@link #NONE}. */
  int findOpenBracket(int index) {
    int depth = 0;
    for (int i = index - 1; i >= 0; i--) {
      switch (getText(i)) {
        case ")", "]", "}" -> depth++;
        case "(", "[", "{" -> depth--;
        default -> {}
      }
      if (depth < 0) {
        return i;
      }
    }
    return NONE;
  }

  Diagnostic createDiagnostic(Diagnostic.Kind kind, int index, @Nullable String suggestion) {
    return createDiagnostic(kind, index, getText(index), suggestion);
  }

  Diagnostic createDiagnostic(
      Diagnostic.Kind kind, int index, String text, @Nullable String suggestion) {
    Token token = tokens.get(index);
    return kind.createDiagnostic(
        StringUtils.abbreviate(text, MAX_TOKEN_LENGTH),
        suggestion,
        token.getLine(),
        token.getCharPositionInLine() + 1);
  }

  /** Returns the candidate nearest to {@code name}, within two edits and ignoring case. */
  static @Nullable String findSimilarName(String name, Collection<String> candidates) {
    return candidates.stream()
        .filter(candidate -> computeDistance(name, candidate) >= 0)
        .min(
            Comparator.<String>comparingInt(candidate -> computeDistance(name, candidate))
                .thenComparing(candidate -> !name.startsWith(candidate))
                .thenComparing(Comparator.naturalOrder()))
        .orElse(null);
  }

  private static int computeDistance(String first, String second) {
    return EDIT_DISTANCE.apply(first.toLowerCase(Locale.ROOT), second.toLowerCase(Locale.ROOT));
  }
}

package org.watergraph.gremlin;

import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.BaseErrorListener;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.LexerNoViableAltException;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Recognizer;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.Interval;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParser;
import org.jspecify.annotations.Nullable;
import org.watergraph.gremlin.Diagnostic.Kind;

/** Explains why a script does not parse, from the tokens around the first error. */
final class SyntaxDiagnoser extends BaseErrorListener {
  private static final List<String> KEYWORDS =
      IntStream.rangeClosed(1, GremlinLexer.VOCABULARY.getMaxTokenType())
          .mapToObj(GremlinLexer.VOCABULARY::getLiteralName)
          .filter(Objects::nonNull)
          .map(literal -> literal.replace("'", ""))
          .filter(word -> word.matches("[a-z]\\w+|[VE]"))
          .toList();

  private final ScriptTokens tokens;

  private SyntaxDiagnoser(String text) {
    tokens = new ScriptTokens(text);
  }

  /** Throws an {@link InvalidQueryException} if {@code text} has a syntax error. */
  static void checkSyntax(String text) {
    SyntaxDiagnoser listener = new SyntaxDiagnoser(text);
    GremlinLexer lexer = ScriptTokens.createLexer(text);
    lexer.addErrorListener(listener);
    CommonTokenStream stream = new CommonTokenStream(lexer);
    stream.fill();
    GremlinParser parser = new GremlinParser(stream);
    parser.removeErrorListeners();
    parser.addErrorListener(listener);
    parser.queryList();
  }

  @Override
  public void syntaxError(
      Recognizer<?, ?> recognizer,
      @Nullable Object symbol,
      int line,
      int offset,
      String message,
      @Nullable RecognitionException cause) {
    if (cause instanceof LexerNoViableAltException lexerError) {
      int start = lexerError.getStartIndex();
      String character = lexerError.getInputStream().getText(Interval.of(start, start));
      Kind kind = "'\"".contains(character) ? Kind.UNCLOSED_STRING : Kind.UNEXPECTED_TOKEN;
      String suggestion = "‘’“”`".contains(character) ? "'" : null;
      throw new InvalidQueryException(
          kind.createDiagnostic(character, suggestion, line, offset + 1));
    }
    throw new InvalidQueryException(
        diagnoseToken(((Token) Objects.requireNonNull(symbol)).getTokenIndex()));
  }

  /** {@code index} equals the token count at the end of the script. */
  private Diagnostic diagnoseToken(int index) {
    if (tokens.getCount() == 0) {
      return Kind.MISSING_SOURCE.createDiagnostic("", null, 1, 1);
    }
    if (index == 0) {
      return tokens.createDiagnostic(Kind.MISSING_SOURCE, 0, null);
    }
    String text = tokens.getText(index);
    String previous = tokens.getText(index - 1);
    // The parser accepts an unknown function name as a variable, and fails at its parenthesis.
    int name = text.equals("(") ? index - 1 : index;
    if (tokens.isIdentifier(name)
        && (tokens.getText(name - 1).equals(".") || tokens.getText(name + 1).equals("("))) {
      return tokens.createDiagnostic(
          Kind.UNKNOWN_STEP, name, ScriptTokens.findSimilarName(tokens.getText(name), KEYWORDS));
    }
    if (text.equals("{") || previous.equals("{")) {
      return tokens.createDiagnostic(Kind.CLOSURE, text.equals("{") ? index : index - 1, null);
    }
    if (tokens.isWord(index - 1) && tokens.getText(index - 2).equals(".") && !text.equals("(")) {
      return tokens.createDiagnostic(Kind.MISSING_PARENTHESES, index - 1, previous + "()");
    }
    int bracket = tokens.findOpenBracket(index);
    if (index >= tokens.getCount()) {
      return bracket == ScriptTokens.NONE
          ? tokens.createDiagnostic(Kind.INCOMPLETE, index - 1, null)
          : tokens.createDiagnostic(Kind.UNCLOSED_BRACKET, bracket, null);
    }
    if (previous.equals(")") && tokens.isWord(index)) {
      return tokens.createDiagnostic(Kind.MISSING_DOT, index, null);
    }
    int unclosed = tokens.findOpenBracket(tokens.getCount());
    if (unclosed != ScriptTokens.NONE && unclosed < index) {
      return tokens.createDiagnostic(Kind.UNCLOSED_BRACKET, unclosed, null);
    }
    return tokens.isWord(bracket - 1)
        ? tokens.createDiagnostic(Kind.INVALID_ARGUMENTS, index, tokens.getText(bracket - 1), null)
        : tokens.createDiagnostic(Kind.UNEXPECTED_TOKEN, index, null);
  }
}

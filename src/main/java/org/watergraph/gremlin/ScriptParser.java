package org.watergraph.gremlin;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTreeWalker;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinAntlrToJava;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinBaseListener;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParser;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParserException;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinQueryParser;
import org.apache.tinkerpop.gremlin.language.grammar.TerminalMethodToBytecodeVisitor;
import org.apache.tinkerpop.gremlin.language.grammar.TraversalRootVisitor;
import org.apache.tinkerpop.gremlin.language.grammar.VariableResolver;
import org.apache.tinkerpop.gremlin.process.traversal.Bytecode;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.util.empty.EmptyGraph;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.gremlin.limits.ResourceMeter;

/**
 * Parses a script with the Gremlin grammar, which cannot execute code, into bytecode for each
 * statement. A terminal call such as {@code toList()} becomes the last instruction.
 */
final class ScriptParser extends GremlinAntlrToJava {
  private static final Pattern TEXT_OR_COMMENT =
      Pattern.compile(
          "'(?:[^'\\\\]++|\\\\.)*+'?|\"(?:[^\"\\\\]++|\\\\.)*+\"?|//[^\\n]*+|/\\*.*?(?:(\\*/)|\\z)",
          Pattern.DOTALL);

  private final List<Bytecode> statements = new ArrayList<>();
  private final Map<String, Object> bindings;
  private final ResourceMeter meter;

  private ScriptParser(Map<String, Object> bindings, ResourceMeter meter) {
    super(EmptyGraph.instance(), new VariableResolver.DirectVariableResolver(bindings));
    this.bindings = bindings;
    this.meter = meter;
  }

  static List<Bytecode> parseScript(GremlinQuery.Script script, ResourceMeter meter) {
    if (script.text().length() > GremlinLimits.MAX_REQUEST_BYTES) {
      throw InvalidRequestException.forTooLarge(
          "The script is longer than " + GremlinLimits.MAX_REQUEST_BYTES / 1024 + " KB");
    }
    String text = stripBlockComments(script.text());
    checkComplexity(text);
    ScriptParser parser = new ScriptParser(script.bindings(), meter);
    try {
      GremlinQueryParser.parse(text, parser);
    } catch (GremlinParserException e) {
      SyntaxDiagnoser.checkSyntax(text);
      throw e;
    }
    return parser.statements;
  }

  /** The grammar has only line comments. Blanks preserve the positions in its error messages. */
  static String stripBlockComments(String text) {
    return TEXT_OR_COMMENT
        .matcher(text)
        .replaceAll(
            match -> match.group(1) == null ? "$0" : match.group().replaceAll("[^\\n]", " "));
  }

  /** Runs before parsing, because the parser is recursive and cannot be interrupted. */
  private static void checkComplexity(String text) {
    GremlinLexer lexer = ScriptTokens.createLexer(text);
    int depth = 0;
    int dotCount = 0;
    for (Token token = lexer.nextToken(); token.getType() != Token.EOF; token = lexer.nextToken()) {
      switch (token.getText()) {
        case "(", "[", "{" -> depth++;
        case ")", "]", "}" -> depth--;
        case "." -> dotCount++;
        default -> {}
      }
      // A step may take two dots, as in __.out().
      BytecodeValidator.checkComplexity(dotCount / 2, depth);
    }
  }

  @Override
  public Object visitQueryList(GremlinParser.QueryListContext script) {
    ParseTreeWalker.DEFAULT.walk(new LiteralValidator(), script);
    script.query().forEach(statement -> statements.add(toBytecode(statement)));
    return statements;
  }

  private Bytecode toBytecode(GremlinParser.QueryContext statement) {
    if (statement.emptyQuery() != null) {
      // Drivers send '' as a health check.
      return __.inject("").asAdmin().getBytecode();
    }
    if (statement.rootTraversal() == null) {
      throw InvalidRequestException.forBadInput(
          "A script must be a traversal, such as g.V().limit(5)");
    }
    Traversal<?, ?> traversal =
        new TraversalRootVisitor<>(this).visitRootTraversal(statement.rootTraversal());
    if (statement.traversalTerminalMethod() != null) {
      new TerminalMethodToBytecodeVisitor(traversal).visit(statement.traversalTerminalMethod());
    }
    return traversal.asAdmin().getBytecode();
  }

  /** Strategies and ranges are instantiated during parsing, before bytecode validation. */
  private final class LiteralValidator extends GremlinBaseListener {
    private double rangeBytes;

    @Override
    public void enterTraversalStrategy(GremlinParser.TraversalStrategyContext strategy) {
      AllowedStrategies.requireAllowed(strategy.classType().getText());
    }

    @Override
    public void enterVariable(GremlinParser.VariableContext variable) {
      String name = variable.getText();
      if (!bindings.containsKey(name)) {
        Token token = variable.getStart();
        throw new InvalidQueryException(
            Diagnostic.Kind.UNKNOWN_VARIABLE.createDiagnostic(
                name, "'" + name + "'", token.getLine(), token.getCharPositionInLine() + 1));
      }
    }

    @Override
    public void enterGenericRangeLiteral(GremlinParser.GenericRangeLiteralContext range) {
      double itemCount =
          range.integerLiteral().isEmpty()
              ? Character.MAX_VALUE
              : Math.abs(
                  Double.parseDouble(range.integerLiteral(1).getText())
                      - Double.parseDouble(range.integerLiteral(0).getText()));
      rangeBytes += itemCount * (16 + range.getText().length());
      meter.checkValueSize(rangeBytes);
    }
  }
}

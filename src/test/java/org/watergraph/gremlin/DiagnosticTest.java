package org.watergraph.gremlin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.watergraph.graph.TestNetwork;

class DiagnosticTest {
  private static final GremlinLimits LIMITS =
      new GremlinLimits(Duration.ofMinutes(1), 1000, 1 << 24);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          g.V().outt()                  | unknown_step 7 out
          g.v()                         | unknown_step 3 V
          g.V().has('cost', gtt(1))     | unknown_step 19 gt
          g.V().has('type               | unclosed_string 11 null
          g.V().has(‘type’)             | unexpected_token 11 '
          g.V().has('type'              | unclosed_bracket 10 null
          g.V().has('type'.count()      | unclosed_bracket 10 null
          g.V().count                   | missing_parentheses 7 count()
          g.V()out()                    | missing_dot 6 null
          g.V().                        | incomplete 6 null
          g.V())                        | unexpected_token 6 null
          g.V().limit('a')              | invalid_arguments 13 null
          g.V().map{ it.get() }         | closure 10 null
          SELECT id FROM assets         | missing_source 1 null
          g.V().has('type', Tank)       | unknown_variable 19 'Tank'
          g.V().values('id').out()      | type_mismatch 0 null
          g.V().by('id')                | type_mismatch 0 null
          g.V().repeat(out()).emit().emit().until(out()).times(1).times(2) | evaluation_failed 0 null
          """)
  void explainsInvalidScript(String script, String expected) {
    try (GremlinExecutor executor =
        GremlinScripts.createExecutor(TestNetwork.parse("source -> c1"), LIMITS)) {
      InvalidQueryException error =
          catchThrowableOfType(
              InvalidQueryException.class, () -> GremlinScripts.executeQuery(executor, script));
      assertThat(formatDiagnostic(error.getDiagnostic())).isEqualTo(expected);
      assertThat(error.getMessage()).doesNotContainPattern("java\\.|org\\.|Exception|viable|<EOF>");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          g.V().has('helth', lt(0.5))          | unknown_property 11 'health'
          g.V().has('asset', 'Type', 'Tank')   | unknown_property 20 'type'
          g.V().groupCount().by('municipality') | unknown_property 23 null
          g.V().where(out('feed'))             | unknown_label 17 'feeds'
          g.V().hasLabel('tank')               | unknown_label 16 has('type', 'Tank')
          """)
  void warnsOfUnknownName(String script, String expected) {
    assertThat(SchemaChecker.findUnknownNames(script))
        .map(DiagnosticTest::formatDiagnostic)
        .containsExactly(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        GremlinScripts.BLAST_RADIUS,
        "g.V().has('type', within('Tank', 'Well', 'Pump')) /* .out('x') */",
        "g.V().project('degree').by(bothE().count()).order().by('degree', desc)",
        "g.E().has('pipe_id', ['a', 'b']).values('length_m')"
      })
  void acceptsKnownNames(String script) {
    assertThat(SchemaChecker.findUnknownNames(script)).isEmpty();
  }

  private static String formatDiagnostic(Diagnostic diagnostic) {
    return diagnostic.code() + " " + diagnostic.column() + " " + diagnostic.suggestion();
  }
}

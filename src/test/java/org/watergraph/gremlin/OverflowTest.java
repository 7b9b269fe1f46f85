package org.watergraph.gremlin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.graph.TestNetwork;

class OverflowTest {
  private final GremlinExecutor gremlin =
      GremlinScripts.createExecutor(
          TestNetwork.parse("a -> b -> c -> a"),
          new GremlinLimits(Duration.ofSeconds(60), 1000, 64 << 20));

  @AfterEach
  void closeGremlin() {
    gremlin.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          g.V('a').repeat(out()).until(loops().is(32767)).id()                           | [b]
          g.V('a').repeat(out()).times(32767).id()                                       | [b]
          g.withSack(0).V('a').repeat(sack(sum).by(constant(1))).until(sack().is(70000)).sack() | [70000]
          g.V('a').repeat(both().barrier()).times(60).count()                            | [1152921504606846976]
          """)
  void returnsExactResultWithinCounterRange(String script, String expected) {
    assertThat(GremlinScripts.executeQuery(gremlin, script)).hasToString(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          g.V('a').repeat(out()).until(loops().is(40000))                           | 16 bits
          g.V('a').until(loops().is(32768)).repeat(out())                           | 16 bits
          g.V('a').repeat(out()).emit(loops().is(lt(0))).limit(1)                   | 16 bits
          g.V('a').repeat('x', repeat(out()).times(1)).until(loops('x').is(40000))  | 16 bits
          g.V('a').local(repeat(out().where(loops().is(lt(40000)))))                | 16 bits
          g.V('a').repeat(both().barrier()).times(64).count()                       | 2^63
          g.V('a').repeat(both().barrier()).times(70).groupCount().by(id)           | 2^63
          """)
  void failsBeforeCounterWraps(String script, String expectedMessage) {
    assertThatThrownBy(() -> GremlinScripts.executeQuery(gremlin, script))
        .isInstanceOf(InvalidRequestException.class)
        .hasMessageContaining(expectedMessage);
  }
}

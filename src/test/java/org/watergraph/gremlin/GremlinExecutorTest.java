package org.watergraph.gremlin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.Bytecode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.graph.TestNetwork;
import org.watergraph.store.memory.MemoryStore;

class GremlinExecutorTest {
  private static final GremlinLimits LIMITS =
      new GremlinLimits(Duration.ofMinutes(1), 1000, 1 << 24);

  private final GremlinExecutor gremlin =
      GremlinScripts.createExecutor(
          TestNetwork.parse("source -> a -> b -> c1; a -> V1! -> c2"), LIMITS);

  @AfterEach
  void closeExecutor() {
    gremlin.close();
  }

  @ParameterizedTest(name = "seed {0}")
  @ValueSource(longs = {1, 2, 3, 4})
  void agreesWithTinkerGraphOnRandomTraversals(long seed) {
    RandomTraversals traversals = new RandomTraversals(seed);
    MemoryStore store = new MemoryStore(5);
    store.seedGraph(traversals.getNetwork());
    assertThat(traversals.compareWithTinkerGraph(store, 150)).isGreaterThan(60);
  }

  @Test
  void computesBlastRadiusAcrossThirtyDiamonds() {
    String diamonds =
        IntStream.range(0, 30)
            .mapToObj(
                i -> "n%d -> l%d -> n%d; n%d -> r%d -> n%d".formatted(i, i, i + 1, i, i, i + 1))
            .collect(Collectors.joining(";"));
    try (GremlinExecutor executor =
        GremlinScripts.createExecutor(TestNetwork.parse(diamonds), LIMITS)) {
      assertThat(
              GremlinScripts.executeQuery(
                  executor,
                  new GremlinQuery.Script(GremlinScripts.BLAST_RADIUS, Map.of("start", "n0"))))
          .hasSize(90)
          .doesNotHaveDuplicates();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          g.V('a').out().id().order() // both branches          | [V1, b]
          g.V().id().order().next()                             | [V1]
          g.inject('/* text */') /* it's a comment */ // and /* | [/* text */]
          g.V().id().order().next(2)                            | [V1, a]
          g.V('nothing').tryNext()                              | []
          g.V().label().toSet()                                 | [asset]
          g.V('a').hasNext()                                    | [true]
          g.V().iterate()                                       | []
          g.V('a').id(); g.V('b').id().toList()                 | [b]
          g.withSack(1).V('a').out().sack(sum).by(constant(2)).sack() | [3, 3]
          g.with('note', 1).withoutStrategies(LazyBarrierStrategy).V().count() | [6]
          g.withStrategies(new SubgraphStrategy(vertices: has('status','open'))).V('a').out().id() | [b]
          g.withStrategies(ReadOnlyStrategy, new SeedStrategy(seed: 1)).V().coin(1.0).count() | [6]
          g.inject(1).repeat(identity()).times(32767).emit().limit(2) | [1, 1]
          """)
  void evaluatesScript(String script, String expected) {
    assertThat(GremlinScripts.executeQuery(gremlin, script)).hasToString(expected);
  }

  @Test
  void omitsCheckpointStepsFromProfile() {
    assertThat(
            GremlinScripts.executeQuery(
                    gremlin, "g.V().has('id','a').values('type').fold().profile()")
                .toString())
        .contains("IndexStep", "PropertiesStep", "FoldStep")
        .doesNotContain("Checkpoint");
    assertThat(
            GremlinScripts.executeQuery(gremlin, "g.V().has('geohash','de2by').explain()")
                .toString())
        .contains("IndexStep(geohash.eq(de2by))");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          g.addV('asset')                                            | read-only
          g.V('a').addE('feeds').to(V('b'))                          | read-only
          g.V('a').property('health', 0)                             | read-only
          g.mergeV([id: 'new'])                                      | read-only
          g.V().drop().iterate(); g.V()                              | read-only
          g.withoutStrategies(ReadOnlyStrategy).V().drop()           | read-only
          g.V().where(local(sideEffect(drop())))                     | read-only
          g.withStrategies(new SubgraphStrategy(vertices: drop())).V() | read-only
          g.io('network.xml').write()                                | io() is refused
          g.call('--list')                                           | call() is refused
          g.E().subgraph('s')                                        | subgraph() is refused
          g.V().repeat(out()).times(32768)                           | 16 bits
          g.V().pageRank()                                           | programs
          g.V().shortestPath()                                       | programs
          g.withStrategies(new HaltedTraverserStrategy(haltedTraverserFactory: 'Any')).V() | HaltedTraverserStrategy is refused
          g.withStrategies(VertexProgramStrategy).V()                | VertexProgramStrategy is refused
          g.withStrategies(RepeatUnrollStrategy).V()                 | RepeatUnrollStrategy is refused
          g.tx().commit()                                            | must be a traversal
          g.V().map{ it.get() }                                      | Code in braces
          Math.abs(-1)                                               | starts with g
          g.V().outt()                                               | Line 1, column 7
          g.V(missing)                                               | missing has no binding
          g.V().values('id').out()                                   | wrong type of value
          g.V().fail('as asked')                                     | as asked
          """)
  void rejectsInvalidScript(String script, String expectedMessage) {
    assertThatThrownBy(() -> GremlinScripts.executeQuery(gremlin, script))
        .isInstanceOf(InvalidRequestException.class)
        .hasMessageContaining(expectedMessage);
    assertThat(GremlinScripts.executeQuery(gremlin, "g.V().count()")).containsExactly(6L);
  }

  @Test
  void rejectsBytecodeThatCallsNonStepMethod() {
    Bytecode bytecode = new Bytecode();
    bytecode.addStep("V");
    bytecode.addStep("removeStep", 0);
    assertThatThrownBy(
            () -> GremlinScripts.executeQuery(gremlin, new GremlinQuery.DriverBytecode(bytecode)))
        .hasMessageContaining("removeStep() is refused");
  }
}

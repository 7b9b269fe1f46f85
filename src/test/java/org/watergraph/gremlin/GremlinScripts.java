package org.watergraph.gremlin;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.watergraph.graph.TestNetwork;
import org.watergraph.store.memory.MemoryStore;

/** Executes scripts on an in-memory network, and defines the scripts that several tests share. */
public final class GremlinScripts {
  /** The documented blast radius query, which visits each asset once. */
  public static final String BLAST_RADIUS =
      """
      g.V().has('asset','id',start).has('status','open')
        .repeat(outE('feeds').has('status','open').inV().has('status','open').dedup()).emit()
        .values('id').is(neq(start))""";

  /** Each script exhausts any heap, given a network with a cycle. */
  public static final List<String> MEMORY_EXHAUSTING =
      List.of(
          "g.V().repeat(both()).times(40).path().count()",
          "g.V().repeat(both()).times(14).fold()",
          "g.V().repeat(both()).times(14).group().by('type')",
          "g.V().repeat(both()).times(14).aggregate('x').cap('x').asString()",
          "g.withSideEffect('x',[]).V().repeat(both()).times(14).aggregate('x').count()",
          "g.V().V().V().V().V().path().order().count()",
          "g.withSack(0).inject(1).repeat(sack(sum).by(constant(1)).sack().dedup()).count()",
          "g.inject(1).repeat(union(constant(1),constant(2))).times(60).path().count()",
          "g.inject(1)" + ".constant(1..9).unfold()".repeat(9) + ".path().fold()",
          "g.inject('a').repeat(concat(identity())).times(60).length()",
          "g.inject('a').repeat(replace('a','" + "a".repeat(50_000) + "')).times(3).length()",
          "g.inject('"
              + "a".repeat(50_000)
              + "').as('a').constant(1).format('"
              + "%{a}".repeat(30_000)
              + "')",
          "g.inject(1..9000).conjoin('" + "a".repeat(200_000) + "')",
          "g.inject(1..30000).product(identity()).count(local)",
          "g.inject([1]).repeat(combine(identity())).times(60).count(local)",
          "g.withSack([1]).inject(1).repeat(sack(addAll).by(sack())).times(60).count()",
          "g.inject(1)" + ".project('a','b')".repeat(70) + ".dedup().count()",
          "g.inject(1).repeat(path()).times(70).dedup().count()",
          "g.inject(" + "1..999999,".repeat(900) + "1).count()");

  private GremlinScripts() {}

  static GremlinExecutor createExecutor(TestNetwork network, GremlinLimits limits) {
    MemoryStore store = new MemoryStore(5);
    store.seedGraph(network);
    return new GremlinExecutor(store, limits);
  }

  public static List<Object> executeQuery(GremlinExecutor gremlin, GremlinQuery query) {
    List<Object> values = new ArrayList<>();
    try {
      gremlin.executeQuery(
          query, gremlin.getLimits().timeout(), result -> values.addAll(result.values()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return values;
  }

  static List<Object> executeQuery(GremlinExecutor gremlin, String script) {
    return executeQuery(gremlin, new GremlinQuery.Script(script, Map.of()));
  }
}

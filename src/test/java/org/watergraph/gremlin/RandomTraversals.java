package org.watergraph.gremlin;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinAntlrToJava;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinQueryParser;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.watergraph.geo.GeohashCell;
import org.watergraph.graph.GraphStore;
import org.watergraph.graph.TestNetwork;
import org.watergraph.model.Asset;
import org.watergraph.model.Pipe;

/**
 * Runs seeded random traversals on a store and on TinkerGraph, and asserts equal results. No step
 * depends on the iteration order of the graph's elements.
 */
public final class RandomTraversals {
  // Each constant lists alternatives. ASSET, PIPE and CELL are placeholders for random ids.
  private static final String START_STEPS =
      """
      V() | V(ASSET) | V(ASSET,ASSET,'none') | V().has('id',ASSET) | V().has('asset','id',ASSET)
      | V().has('id',within(ASSET,ASSET,ASSET,7)) | V().hasId(ASSET,'none') | V().has('id',within([]))
      | V().has('geohash',CELL) | V().has('asset','geohash',within(CELL,CELL,'de2','oops!'))
      | V().has('geohash',without(CELL)) | V().has('id',neq(ASSET)) | V().has('pump','id',ASSET)
      | V().as('s').has('status','open').as('t').has('geohash',CELL).select('s')
      | V().has('geohash',CELL).has('id',within(ASSET,ASSET,ASSET)) | V().has('id',ASSET).has('id',ASSET)
      | E().outV() | E(PIPE,PIPE).bothV() | E().has('pipe_id',within(PIPE,PIPE)).inV()
      | E().has('id',PIPE).inV() | inject(1,2).V().has('id',ASSET) | union(V(ASSET),V().has('geohash',CELL))""";
  private static final String MIDDLE_STEPS =
      """
      out() | in('feeds') | both() | out('drains') | out('drains','feeds') | bothE().otherV()
      | outE().has('two_way',true).inV() | inE().has('diameter_mm',gt(250)).outV() | dedup()
      | has('health') | hasNot('cost') | has('criticality',gte(3)) | has('status','closed')
      | has('type',within('Valve','Junction')) | has('id',regex('^a1.?$').or(notRegex('[2-8]')))
      | where(out().count().is(gt(1))) | not(inE()) | union(out(),in()) | coalesce(out(),identity())
      | optional(in()) | choose(has('health'),out(),in()) | repeat(both()).times(2)
      | repeat(out().dedup()).emit() | emit().repeat(in()).times(2) | both().simplePath()
      | repeat(out().simplePath()).until(loops().is(3).or().has('type','Valve'))
      | as('z').both().both().where(neq('z')) | order().by('id').limit(3) | fold().unfold()
      | local(both().order().by('id').limit(1)) | properties('cost').element() | barrier()
      | aggregate('seen').both().where(without('seen')) | V().has('id',ASSET)
      | as('y').where(__.as('y').out().in().as('y'))""";
  private static final String END_STEPS =
      """
      identity() | count() | id() | label() | values() | values('cost','health','nothing')
      | valueMap() | elementMap() | properties().key() | path().by('id') | groupCount().by('type')
      | group().by('geohash').by(count()) | group().by('type').by(values('id').fold().order(local))
      | values('criticality').sum() | values('lng').max() | bothE() | bothE().elementMap()
      | outE().values('length_m') | project('id','n').by('id').by(bothE().count())
      | match(__.as('m').out().as('n'),__.as('n').has('health')).select('m','n').by('id')
      | values('id').concat('/x').toUpper().replace('A','b').split('/') | format('%{id} is a %{type}')
      | values('id').order().fold().conjoin(',') | out().tree().by('id') | math('_*2').by('lat')""";

  /**
   * Which path passes dedup() or limit() depends on iteration order, and only elements have ids.
   */
  private static final Pattern NOT_COMPARABLE =
      Pattern.compile("(dedup|limit).*([pP]ath|tree)|(fold|inject|properties).*(path|tree)");

  private final Random random;
  private final TestNetwork network;

  public RandomTraversals(long seed) {
    random = new Random(seed);
    network = TestNetwork.createRandom(random, 20).add(new Pipe("dangling", "a1", "nowhere", true));
  }

  public TestNetwork getNetwork() {
    return network;
  }

  /** Returns the number of traversals with a non-empty result. */
  public int compareWithTinkerGraph(GraphStore store, int count) {
    GraphTraversalSource reference = TinkerGraphs.copyNetwork(network).traversal();
    int nonEmptyCount = 0;
    try (GremlinExecutor gremlin =
        new GremlinExecutor(store, new GremlinLimits(Duration.ofMinutes(1), 1_000_000, 1 << 27))) {
      for (int i = 0; i < count; i++) {
        String script = generateScript();
        List<?> expected =
            ((Traversal<?, ?>) GremlinQueryParser.parse(script, new GremlinAntlrToJava(reference)))
                .toList();
        assertThat(countOccurrences(GremlinScripts.executeQuery(gremlin, script)))
            .as(script)
            .isEqualTo(countOccurrences(expected));
        nonEmptyCount += expected.isEmpty() ? 0 : 1;
      }
    }
    return nonEmptyCount;
  }

  private String generateScript() {
    StringBuilder script = new StringBuilder("g.").append(pickChoice(START_STEPS));
    for (int stepCount = random.nextInt(4); stepCount > 0; stepCount--) {
      script.append('.').append(pickChoice(MIDDLE_STEPS));
    }
    script.append('.').append(pickChoice(END_STEPS));
    if (NOT_COMPARABLE.matcher(script).find()) {
      return generateScript();
    }

    return Pattern.compile("ASSET|PIPE|CELL")
        .matcher(script)
        .replaceAll(match -> "'" + pickId(match.group()) + "'");
  }

  private String pickId(String placeholder) {
    Asset asset = network.assets.get("a" + random.nextInt(20));
    return switch (placeholder) {
      case "ASSET" -> asset.id();
      case "PIPE" -> "p" + random.nextInt(20);
      default -> GeohashCell.fromPoint(asset.lng(), asset.lat(), 5).toGeohash();
    };
  }

  private String pickChoice(String choices) {
    String[] options = choices.split("\\s\\| ", -1);
    return options[random.nextInt(options.length)].strip();
  }

  private static Map<Object, Long> countOccurrences(List<?> values) {
    return values.stream().collect(Collectors.groupingBy(value -> value, Collectors.counting()));
  }
}

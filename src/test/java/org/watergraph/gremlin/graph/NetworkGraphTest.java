package org.watergraph.gremlin.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.process.traversal.util.DefaultTraversalStrategies;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.watergraph.generate.NetworkGenerator;
import org.watergraph.graph.GraphSnapshot;
import org.watergraph.graph.TestNetwork;

class NetworkGraphTest {
  private final GraphSnapshot view =
      TestNetwork.fromGenerator(new NetworkGenerator(5000, 1)).toSnapshot();
  private final AtomicInteger readCount = new AtomicInteger();
  private final GraphTraversalSource g =
      new NetworkGraph(view, readCount::incrementAndGet).traversal();

  @Test
  void readsOnlyMatchingElementsForIndexedStart() {
    String id = view.getAssetId(77);
    Object cell = g.V(id).values("geohash").next();
    long cellAssetCount = g.V().filter(v -> v.get().value("geohash").equals(cell)).count().next();
    assertThat(cellAssetCount).isBetween(1L, 4999L);

    assertThat(countReads(g.V().has("asset", "id", id))).isEqualTo(1);
    assertThat(countReads(g.V().has("status").has("geohash", cell).has("id", P.within(id, "none"))))
        .isEqualTo(1);
    assertThat(countReads(g.V().hasId(id))).isEqualTo(1);
    assertThat(countReads(g.E().has("pipe_id", view.getPipeId(7)))).isEqualTo(1);
    assertThat(countReads(g.V().has("asset", "geohash", P.within(cell, "zzzzz"))))
        .isEqualTo(cellAssetCount);
    assertThat(countReads(g.V().has("id", P.neq(id)))).isEqualTo(5000);
  }

  @Test
  void rejectsWritesWithoutStrategiesOrValidation() {
    GraphTraversalSource withoutStrategies =
        new GraphTraversalSource(g.getGraph(), new DefaultTraversalStrategies());
    List<ThrowingCallable> writes =
        List.of(
            () -> g.addV("asset").iterate(),
            () -> g.V().addE("feeds").to(__.V()).iterate(),
            () -> g.V().property("health", 0).iterate(),
            () -> g.E().property("status", "closed").iterate(),
            () -> g.V().properties().property("note", 1).iterate(),
            () -> g.mergeV(Map.of("id", "new")).iterate(),
            () -> withoutStrategies.V().drop().iterate(),
            () -> withoutStrategies.E().drop().iterate(),
            () -> withoutStrategies.V().properties().drop().iterate(),
            () -> withoutStrategies.E().properties().drop().iterate());
    writes.forEach(write -> assertThatThrownBy(write).hasMessageContaining("read-only"));
  }

  private long countReads(Traversal<?, ?> traversal) {
    readCount.set(0);
    traversal.iterate();
    return readCount.get();
  }
}

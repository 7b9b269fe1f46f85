package org.watergraph.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.watergraph.graph.TestNetwork;
import org.watergraph.store.memory.MemoryStore;

class AnalysisCacheTest {
  @Test
  void computesLazilyAndRecomputesOnTopologyChange() {
    MemoryStore store = new MemoryStore(5);
    store.seedGraph(TestNetwork.parse("source -> a"));
    AtomicInteger runCount = new AtomicInteger();
    try (AnalysisCache<Integer> cache =
        new AnalysisCache<>(store::getSnapshot, graph -> runCount.incrementAndGet())) {
      cache.onGraphChanged();
      assertThat(cache.getResult().value()).isEqualTo(1);
      assertThat(cache.getResult().value()).isEqualTo(1);

      store.seedGraph(TestNetwork.parse("source -> b").setGeneration(2));
      cache.onGraphChanged();
      await().until(() -> runCount.get() == 2);
      assertThat(cache.getResult().value()).isEqualTo(2);
      assertThat(cache.getResult().snapshot()).isSameAs(store.getSnapshot());
    }
  }

  @Test
  void returnsPreviousResultAndVersionDuringSlowAnalysis() {
    MemoryStore store = new MemoryStore(5);
    store.seedGraph(TestNetwork.parse("source -> a"));
    CompletableFuture<Long> slowResult = new CompletableFuture<>();
    try (AnalysisCache<Long> cache =
        new AnalysisCache<>(
            store::getSnapshot,
            graph -> graph.getSummary().version() == 1 ? 1 : slowResult.join())) {
      assertThat(cache.getResult().value()).isEqualTo(1);
      store.seedGraph(TestNetwork.parse("source -> b").setGeneration(2));
      assertThat(cache.getResult().snapshot().getSummary().version()).isEqualTo(1);
      slowResult.completeOnTimeout(2L, 2200, TimeUnit.MILLISECONDS);
      assertThat(cache.getCurrentResult().value()).isEqualTo(2);
      assertThat(cache.getResult().value()).isEqualTo(2);
    }
  }
}

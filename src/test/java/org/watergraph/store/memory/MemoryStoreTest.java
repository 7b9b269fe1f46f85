package org.watergraph.store.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.watergraph.common.ServiceUnavailableException;
import org.watergraph.graph.GraphSnapshot;
import org.watergraph.graph.GraphStore;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.TestNetwork;
import org.watergraph.model.Asset;
import org.watergraph.model.Pipe;
import org.watergraph.replication.ChangeBatch;
import org.watergraph.store.StoreContract;

class MemoryStoreTest extends StoreContract {
  @Override
  protected GraphStore getStore() {
    return new MemoryStore(5);
  }

  @Test
  void rejectsQueriesUntilSeeded() {
    assertThatThrownBy(() -> getStore().executeQuery(GraphView::getSummary))
        .isInstanceOf(ServiceUnavailableException.class);
  }

  @Test
  void growsFromEmptyAcrossManyPages() {
    Random random = new Random(4);
    TestNetwork network = new TestNetwork();
    MemoryStore store = new MemoryStore(5);
    store.seedGraph(network);
    for (int batch = 1; batch <= 30; batch++) {
      ChangeBatch changes = createRandomChanges(random, network, 6000, 2000);
      network.applyChanges(changes);
      store.applyChanges(changes);
    }
    assertThat(network.assets).hasSizeGreaterThan(2 * CopyOnWritePages.PAGE_SIZE);
    assertStoreMatches(store, network, random);
  }

  @Test
  void keepsSnapshotImmutable() {
    Random random = new Random(5);
    TestNetwork network = TestNetwork.createRandom(random, 1500);
    TestNetwork original = TestNetwork.createRandom(new Random(5), 1500);
    MemoryStore store = new MemoryStore(5);
    store.seedGraph(network);
    GraphSnapshot before = store.getSnapshot();
    for (int batch = 0; batch < 20; batch++) {
      ChangeBatch changes = createRandomChanges(random, network, 2000, 200);
      network.applyChanges(changes);
      store.applyChanges(changes);
    }
    TestNetwork actual = new TestNetwork();
    before.toProjection().forEachAsset(actual::add);
    before.toProjection().forEachPipe(actual::add);
    assertThat(actual.assets).isEqualTo(original.assets);
    assertThat(actual.pipes).isEqualTo(original.pipes);
    assertThat(original.assets.keySet())
        .allMatch(id -> before.getAssetId(before.findAsset(id)).equals(id));
  }

  @Test
  void reusesHandlesOfRemovedElements() {
    TestNetwork network = TestNetwork.parse("source -> a");
    MemoryStore store = new MemoryStore(5);
    store.seedGraph(network);
    for (int i = 1; i < 100; i++) {
      store.applyChanges(
          new ChangeBatch(
              network.getNextPosition(),
              List.of(new Asset("n" + i, "Tank", 1, 1)),
              List.of("n" + (i - 1)),
              List.of(new Pipe("n" + i, "a", "n" + i, false)),
              List.of("n" + (i - 1))));
    }
    assertThat(store.getSnapshot().getAssetHandleLimit()).isEqualTo(4);
    assertThat(store.getSnapshot().getPipeHandleLimit()).isEqualTo(3);
  }

  @Test
  void keepsTopologyVersionOnScoreChange() {
    TestNetwork network = new TestNetwork().add(new Asset("a", "Valve", 1, 1));
    MemoryStore store = new MemoryStore(5);
    store.seedGraph(network);
    long topologyVersion = store.getSnapshot().getTopologyVersion();
    store.applyChanges(
        createUpsertBatch(
            network, Asset.builder("a", "Valve", 1, 1).cost(10.0).health(0.5).build()));
    assertThat(store.getSnapshot().getTopologyVersion()).isEqualTo(topologyVersion);
    store.applyChanges(
        createUpsertBatch(
            network,
            Asset.builder("a", "Valve", 1, 1).cost(10.0).health(0.5).closed(true).build()));
    assertThat(store.getSnapshot().getTopologyVersion()).isNotEqualTo(topologyVersion);
  }

  private static ChangeBatch createUpsertBatch(TestNetwork network, Asset asset) {
    return new ChangeBatch(
        network.getNextPosition(), List.of(asset), List.of(), List.of(), List.of());
  }
}

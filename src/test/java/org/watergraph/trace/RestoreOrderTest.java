package org.watergraph.trace;

import static org.assertj.core.api.Assertions.assertThat;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.ReferenceAlgorithms;
import org.watergraph.graph.TestNetwork;
import org.watergraph.model.Asset;

class RestoreOrderTest {
  @Test
  void ordersSourceAndPumpBeforeSmallerGain() {
    assertThat(
            describeOrder(
                "source -> pump1 -> c1 -> c2 -> c3 -> c4; well -> pump2 -> c5",
                "pump2",
                "pump1",
                "source"))
        .isEqualTo("source 0, pump1 4, pump2 1");
  }

  @Test
  void ordersCriticalCustomerBeforeLargerGain() {
    for (String branch : List.of("pump2 -> c4; pump1", "pump2 -> tank2 -> c4; pump1 -> tank1")) {
      TestNetwork network =
          TestNetwork.parse("source -> pump1; source -> " + branch + " -> c1 -> c2 -> c3");
      network.assets.compute("c4", (id, asset) -> asset.toBuilder().criticality(5).build());
      GraphView view = network.toSnapshot();
      Failure failure = OutageTest.createFailure(view, Set.of("pump1", "pump2"), Set.of());
      assertThat(RestoreOrder.computeSteps(view, failure, Outage.computeOutage(view, failure)))
          .map(step -> step.repaired().getId(view))
          .containsExactly("pump2", "pump1");
    }
  }

  @Test
  void countsEachCustomerOnce() {
    assertThat(
            describeOrder(
                "source -> pump1 -> c1 -> c2; source -> pump2 -> c3 -> c1; source -> pump3 -> c4",
                "pump1",
                "pump2",
                "pump3"))
        .isEqualTo("pump2 3, pump3 1, pump1 0");
  }

  @Test
  void ordersDryCustomersBeforeThoseOnStorage() {
    assertThat(
            describeOrder(
                "source -> pump1 -> tank -> c1 -> c2; source -> pump2 -> c3", "pump1", "pump2"))
        .isEqualTo("pump2 1, pump1 0");
  }

  @Test
  void countsOffStorageForSourceAfterFailedTank() {
    GraphView view = TestNetwork.parse("source -> tank -> c1 -> c2").toSnapshot();
    Failure failure = OutageTest.createFailure(view, Set.of("source", "tank"), Set.of());
    assertThat(RestoreOrder.computeSteps(view, failure, Outage.computeOutage(view, failure)))
        .map(step -> step.repaired().getId(view) + " " + step.customers() + " " + step.offStorage())
        .containsExactly("tank 2 0", "source 0 2");
  }

  @Test
  void ordersSourceBeforeTankOnEqualGain() {
    assertThat(describeOrder("tank -> c1; well -> c1", "tank", "well")).isEqualTo("well 1, tank 0");
  }

  @Test
  void ordersOutwardFromSourcesWhenAllAssetsFail() {
    for (int seed = 0; seed < 300; seed++) {
      Random random = new Random(seed);
      TestNetwork network = TestNetwork.createRandom(random, 5 + random.nextInt(50));
      // Keep only what a source reaches, so that every repair can extend the supply.
      network
          .assets
          .keySet()
          .retainAll(new ReferenceAlgorithms(network).findSourceSupplied(Set.of(), Set.of()));
      GraphView view = network.toSnapshot();
      ReferenceAlgorithms reference = new ReferenceAlgorithms(network);
      Set<String> failedIds = new HashSet<>(network.assets.keySet());
      Failure failure = OutageTest.createFailure(view, failedIds, Set.of());
      for (RestoreOrder.Step step :
          RestoreOrder.computeSteps(view, failure, Outage.computeOutage(view, failure))) {
        failedIds.remove(step.repaired().getId(view));
        assertThat(reference.findSourceSupplied(failedIds, Set.of()))
            .as("seed %d", seed)
            .contains(step.repaired().getId(view));
      }
      assertThat(failedIds).isEmpty();
    }
  }

  @Test
  void reportsExactCustomerCountsPerStep() {
    for (int seed = 0; seed < 400; seed++) {
      Random random = new Random(seed);
      TestNetwork network = TestNetwork.createRandom(random, 5 + random.nextInt(50));
      GraphView view = network.toSnapshot();
      ReferenceAlgorithms reference = new ReferenceAlgorithms(network);
      Set<String> assets = ReferenceAlgorithms.sampleIds(random, network.assets.keySet(), 12);
      Set<String> pipes = ReferenceAlgorithms.sampleIds(random, network.pipes.keySet(), 6);
      Set<String> closed =
          network.assets.values().stream()
              .filter(Asset::closed)
              .map(Asset::id)
              .collect(Collectors.toSet());
      Failure failure = OutageTest.createFailure(view, assets, pipes);
      for (RestoreOrder.Step step :
          RestoreOrder.computeSteps(view, failure, Outage.computeOutage(view, failure))) {
        Set<String> supplied = reference.findSupplied(assets, pipes);
        Set<String> onStorage =
            ReferenceAlgorithms.subtractSet(supplied, reference.findSourceSupplied(assets, pipes));
        assertThat(
                assets.remove(step.repaired().getId(view))
                    || pipes.remove(step.repaired().getId(view)))
            .isTrue();
        assertThat(step.customers())
            .as("seed %d", seed)
            .isEqualTo(
                reference.countCustomers(
                    ReferenceAlgorithms.subtractSet(
                        ReferenceAlgorithms.subtractSet(
                            reference.findSupplied(assets, pipes), supplied),
                        closed)));
        int onStorageCount = reference.countCustomers(onStorage);
        onStorage.removeAll(reference.findSourceSupplied(assets, pipes));
        assertThat(step.offStorage())
            .as("seed %d", seed)
            .isEqualTo(onStorageCount - reference.countCustomers(onStorage));
      }
      assertThat(assets).isEmpty();
      assertThat(pipes).isEmpty();
    }
  }

  private static String describeOrder(String notation, String... failed) {
    GraphView view = TestNetwork.parse(notation).toSnapshot();
    Failure failure = new Failure(TestNetwork.findAssets(view, List.of(failed)), IntList.of());
    return RestoreOrder.computeSteps(view, failure, Outage.computeOutage(view, failure)).stream()
        .map(step -> step.repaired().getId(view) + " " + step.customers())
        .collect(Collectors.joining(", "));
  }
}

package org.watergraph.trace;

import static org.assertj.core.api.Assertions.assertThat;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.TestNetwork;
import org.watergraph.model.Asset;
import org.watergraph.model.Pipe;
import org.watergraph.model.UnknownValue;
import org.watergraph.model.UnknownValues;

class UnknownValueSearchTest {

  /** Declares every value unknown, then randomly changes the values that are not reported. */
  @Test
  void reportsEveryUnknownValueThatAffectsResult() {
    int changedCount = 0;
    for (int seed = 0; seed < 1_000; seed++) {
      Random random = new Random(seed);
      TestNetwork network = TestNetwork.createRandom(random, 25);
      String failedId =
          List.copyOf(network.assets.keySet()).get(random.nextInt(network.assets.size()));
      RecordingView view = new RecordingView(network.toSnapshot());
      List<Set<String>> expected = computeResult(view, failedId);
      List<UnknownValue> reported =
          UnknownValueSearch.findDependencies(view, declareAllUnknown(network)).stream()
              .map(UnknownValueSearch.Dependency::value)
              .toList();

      for (Asset asset : List.copyOf(network.assets.values())) {
        if (!reported.contains(createValue(asset.id(), "asset", "status"))
            && random.nextBoolean()) {
          network.add(
              Asset.builder(asset.id(), asset.type(), asset.lng(), asset.lat())
                  .closed(true)
                  .build());
          changedCount++;
        }
      }
      for (Pipe pipe : List.copyOf(network.pipes.values())) {
        boolean flipTwoWay =
            !reported.contains(createValue(pipe.id(), "pipe", "two_way")) && random.nextBoolean();
        boolean flipStatus =
            !reported.contains(createValue(pipe.id(), "pipe", "status")) && random.nextBoolean();
        network.add(
            Pipe.builder(pipe.id(), pipe.from(), pipe.to())
                .twoWay(pipe.twoWay() ^ flipTwoWay)
                .closed(pipe.closed() ^ flipStatus)
                .build());
      }
      assertThat(computeResult(network.toSnapshot(), failedId))
          .as("seed %d", seed)
          .isEqualTo(expected);
    }
    assertThat(changedCount).isGreaterThan(1_000);
  }

  private static List<Set<String>> computeResult(GraphView view, String failedId) {
    Failure failure = new Failure(IntList.of(view.findAsset(failedId)), IntList.of());
    Outage outage = Outage.computeOutage(view, failure);
    Isolation isolation = Isolation.isolateFailure(view, failure, IntList.of());
    return Stream.of(outage.dry(), outage.onStorage(), isolation.segment(), isolation.close())
        .map(assets -> Set.copyOf(TestNetwork.getAssetIds(view, assets)))
        .toList();
  }

  private static UnknownValues declareAllUnknown(TestNetwork network) {
    Map<String, List<UnknownValue>> byAssetId = new HashMap<>();
    Map<String, List<UnknownValue>> byPipeId = new HashMap<>();
    for (String id : network.assets.keySet()) {
      byAssetId.put(id, List.of(createValue(id, "asset", "status")));
    }
    for (String id : network.pipes.keySet()) {
      byPipeId.put(
          id, List.of(createValue(id, "pipe", "status"), createValue(id, "pipe", "two_way")));
    }
    return new UnknownValues(byAssetId, byPipeId, Map.of());
  }

  private static UnknownValue createValue(String id, String kind, String column) {
    return new UnknownValue(id, kind, column, "?");
  }
}

package org.watergraph.trace;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.ReferenceAlgorithms;
import org.watergraph.graph.TestNetwork;
import org.watergraph.model.Asset;
import org.watergraph.model.AssetRole;
import org.watergraph.model.Pipe;

class IsolationTest {
  @Test
  void leavesValveOpenWithoutSupplyBehindIt() {
    assertThat(describeIsolation("source - V1 - A - V2 - B", "A")).isEqualTo("close [V1] dry [B]");
  }

  @Test
  void offersBackFeedThroughClosedLoop() {
    assertThat(describeIsolation("source - V1 - A - V2 - B - V3! - source", "A"))
        .isEqualTo("close [V1] dry [B]; open V3 for 1 after [V2]");
  }

  @Test
  void isolatesBothSidesOfFailedClosedValve() {
    assertThat(describeIsolation("source - V1 - A - V9! - B - V2 - well", "V9"))
        .isEqualTo("close [V1, V2] dry []");
  }

  @Test
  void ignoresCheckValveAsBoundary() {
    assertThat(describeIsolation("source - V1 - A - V2 -> tank", "A"))
        .isEqualTo("close [V1, V2] dry []");
  }

  @Test
  void extendsSegmentPastStuckValve() {
    assertThat(describeIsolation("source - V0 - Z - V1 - A", "A", "V1"))
        .isEqualTo("close [V0] dry []");
  }

  @Test
  void agreesWithReferenceSearch() {
    for (int seed = 0; seed < 1000; seed++) {
      Random random = new Random(seed);
      TestNetwork network = TestNetwork.createRandom(random, 5 + random.nextInt(40));
      network.assets.replaceAll(
          (id, asset) ->
              asset.type().equals("Junction") && random.nextBoolean()
                  ? new Asset(id, "Valve", 0, 0)
                  : asset);
      GraphView view = network.toSnapshot();
      ReferenceAlgorithms reference = new ReferenceAlgorithms(network);
      Set<String> assets = ReferenceAlgorithms.sampleIds(random, network.assets.keySet(), 2);
      Set<String> pipes = ReferenceAlgorithms.sampleIds(random, network.pipes.keySet(), 2);
      Set<String> stuck = ReferenceAlgorithms.sampleIds(random, network.assets.keySet(), 3);
      Failure failure = OutageTest.createFailure(view, assets, pipes);
      Isolation isolation =
          Isolation.isolateFailure(view, failure, TestNetwork.findAssets(view, stuck));
      ReferenceAlgorithms.IsolationResult expected = reference.isolateFailure(assets, pipes, stuck);
      assertThat(TestNetwork.getAssetIds(view, isolation.segment()))
          .as("seed %d", seed)
          .containsExactlyInAnyOrderElementsOf(expected.segment());
      assertThat(TestNetwork.getAssetIds(view, isolation.boundary()))
          .as("seed %d", seed)
          .containsExactlyInAnyOrderElementsOf(expected.boundary());
      assertThat(TestNetwork.getAssetIds(view, isolation.close()))
          .as("seed %d", seed)
          .containsExactlyInAnyOrderElementsOf(expected.close());
    }
  }

  @Test
  void keepsOutageAndBackFeedAfterValvesAreRecordedClosed() {
    GraphView view =
        TestNetwork.parse("source - V1! - A - V2! - c1 - V3! - source; A - V4! - tank")
            .toSnapshot();
    IsolationPlan plan = computePlan(view, Set.of("A"), Set.of(), Set.of(), List.of());
    assertThat(listIds(view, plan.keepClosed())).containsExactlyInAnyOrder("V1", "V2", "V4");
    assertThat(TestNetwork.getAssetIds(view, plan.existingOutage().dry())).containsExactly("c1");
    assertThat(TestNetwork.getAssetIds(view, plan.existingOutage().onStorage()))
        .containsExactly("tank");
    assertThat(formatOffers(view, plan)).containsExactly("open V3 for 1 after []");
  }

  @Test
  void treatsStuckValveRecordedClosedAsOpen() {
    assertThat(describeIsolation("source - V0 - Z - V1! - A", "A", "V1"))
        .isEqualTo("close [V0] dry []");
  }

  @Test
  void marksBackFeedUnsafeBehindStuckValve() {
    GraphView view = TestNetwork.parse("source - V1 - A - V2 - B -! C - V3 - source").toSnapshot();
    List<Element> tie = List.of(Element.ofPipe(view.findPipe("B>C")));
    IsolationPlan safe = computePlan(view, Set.of("A"), Set.of(), Set.of(), tie);
    assertThat(safe.unsafeToOpen()).isEmpty();
    assertThat(TestNetwork.getAssetIds(view, safe.isolation().close())).containsExactly("V1", "V2");
    IsolationPlan unsafe = computePlan(view, Set.of("A"), Set.of(), Set.of("V2"), tie);
    assertThat(unsafe.unsafeToOpen()).isEqualTo(tie);
    assertThat(TestNetwork.getAssetIds(view, unsafe.isolation().close())).containsExactly("V1");
  }

  @Test
  void agreesWithRecomputingPlanForEachOpening() {
    int offerCount = 0;
    int alreadyDryCount = 0;
    int unsafeCount = 0;
    for (int seed = 0; seed < 1500; seed++) {
      Random random = new Random(seed);
      TestNetwork recorded = TestNetwork.createRandom(random, 5 + random.nextInt(40));
      recorded.assets.replaceAll(
          (id, asset) ->
              asset.type().equals("Junction") && random.nextBoolean()
                  ? Asset.builder(id, "Valve", 0, 0).closed(random.nextInt(4) == 0).build()
                  : asset);
      GraphView view = recorded.toSnapshot();
      Set<String> assets = ReferenceAlgorithms.sampleIds(random, recorded.assets.keySet(), 2);
      Set<String> pipes = ReferenceAlgorithms.sampleIds(random, recorded.pipes.keySet(), 2);
      Set<String> stuck =
          ReferenceAlgorithms.sampleIds(
              random,
              new TreeSet<>(new ReferenceAlgorithms(recorded).findByRole(AssetRole.VALVE::equals)),
              2);
      Set<String> openings =
          ReferenceAlgorithms.sampleIds(
              random, ReferenceAlgorithms.subtractSet(findClosed(recorded), assets), 2);
      IsolationPlan plan =
          computePlan(
              view,
              assets,
              pipes,
              stuck,
              openings.stream().map(id -> findElement(view, id)).toList());

      TestNetwork actual = openElements(recorded, stuck);
      TestNetwork allOpened = openElements(actual, openings);
      Set<String> unsafe = new TreeSet<>(openings);
      unsafe.retainAll(findWorkZone(allOpened, assets, pipes, stuck));
      assertThat(listIds(view, plan.unsafeToOpen())).as("seed %d", seed).hasSameElementsAs(unsafe);

      TestNetwork network = openElements(actual, ReferenceAlgorithms.subtractSet(openings, unsafe));
      ReferenceAlgorithms reference = new ReferenceAlgorithms(network);
      ReferenceAlgorithms.IsolationResult expected = reference.isolateFailure(assets, pipes, stuck);
      assertThat(TestNetwork.getAssetIds(view, plan.isolation().close()))
          .as("seed %d", seed)
          .hasSameElementsAs(expected.close());

      // A closed element bounds the work zone if opening it alone puts it in the work zone.
      Set<String> keepClosed =
          ReferenceAlgorithms.subtractSet(
              ReferenceAlgorithms.subtractSet(findClosed(network), assets), pipes);
      assets.stream()
          .filter(id -> network.assets.get(id).closed())
          .forEach(
              id -> reference.getIncidentPipes(id).forEach(pipe -> keepClosed.remove(pipe.id())));
      keepClosed.removeIf(
          id ->
              !findWorkZone(openElements(network, Set.of(id)), assets, pipes, stuck).contains(id));
      assertThat(listIds(view, plan.keepClosed()))
          .as("seed %d", seed)
          .containsExactlyInAnyOrderElementsOf(keepClosed);

      ReferenceAlgorithms reopened = new ReferenceAlgorithms(openElements(network, keepClosed));
      Set<String> none = Set.of();
      Set<String> excluded = findClosed(network);
      excluded.addAll(expected.segment());
      Set<String> alreadyDry =
          ReferenceAlgorithms.subtractSet(
              ReferenceAlgorithms.subtractSet(
                  reopened.findSupplied(none, none), reference.findSupplied(none, none)),
              excluded);
      Set<String> withoutSource =
          ReferenceAlgorithms.subtractSet(
              ReferenceAlgorithms.subtractSet(
                  reopened.findSourceSupplied(none, none),
                  reference.findSourceSupplied(none, none)),
              excluded);
      assertThat(TestNetwork.getAssetIds(view, plan.existingOutage().dry()))
          .as("seed %d", seed)
          .containsExactlyInAnyOrderElementsOf(alreadyDry);
      assertThat(TestNetwork.getAssetIds(view, plan.existingOutage().onStorage()))
          .as("seed %d", seed)
          .containsExactlyInAnyOrderElementsOf(
              ReferenceAlgorithms.subtractSet(withoutSource, alreadyDry));

      Set<String> dry = new TreeSet<>(reference.findDry(expected.outOfService(), pipes));
      dry.addAll(alreadyDry);
      List<String> offers = new ArrayList<>();
      Map<String, Integer> expectedCustomerCounts = new HashMap<>();
      for (String id : ReferenceAlgorithms.subtractSet(findClosed(network), assets)) {
        ReferenceAlgorithms opened = new ReferenceAlgorithms(openElements(network, Set.of(id)));
        ReferenceAlgorithms.IsolationResult result = opened.isolateFailure(assets, pipes, stuck);
        int restored =
            dry.size()
                - ReferenceAlgorithms.subtractSet(
                        dry, opened.findSupplied(result.outOfService(), pipes))
                    .size();
        if (restored > 0) {
          Set<String> supplied = opened.findSupplied(result.outOfService(), pipes);
          expectedCustomerCounts.put(
              id,
              (int)
                  dry.stream()
                      .filter(
                          asset ->
                              supplied.contains(asset) && view.isCustomer(view.findAsset(asset)))
                      .count());
          offers.add(
              formatOffer(
                  id, restored, ReferenceAlgorithms.subtractSet(result.close(), expected.close())));
        }
      }
      assertThat(formatOffers(view, plan))
          .as("seed %d", seed)
          .containsExactlyInAnyOrderElementsOf(offers);
      for (BackFeed feed : plan.backFeeds()) {
        assertThat(feed.customers())
            .as("seed %d", seed)
            .isEqualTo(expectedCustomerCounts.get(feed.opened().getId(view)));
      }
      offerCount += offers.size();
      alreadyDryCount += alreadyDry.size();
      unsafeCount += unsafe.size();
    }
    assertThat(List.of(offerCount, alreadyDryCount, unsafeCount)).allMatch(count -> count > 50);
  }

  /** The ids of the segment's assets and pipes, and of the boundary. */
  private static Set<String> findWorkZone(
      TestNetwork network, Set<String> assets, Set<String> pipes, Set<String> stuck) {
    ReferenceAlgorithms reference = new ReferenceAlgorithms(network);
    ReferenceAlgorithms.IsolationResult result = reference.isolateFailure(assets, pipes, stuck);
    Set<String> ids = new TreeSet<>(result.outOfService());
    ids.addAll(pipes);
    result
        .segment()
        .forEach(id -> reference.getIncidentPipes(id).forEach(pipe -> ids.add(pipe.id())));
    return ids;
  }

  private static Set<String> findClosed(TestNetwork network) {
    Set<String> ids = new TreeSet<>();
    network.assets.values().stream().filter(Asset::closed).map(Asset::id).forEach(ids::add);
    network.pipes.values().stream().filter(Pipe::closed).map(Pipe::id).forEach(ids::add);
    return ids;
  }

  private static TestNetwork openElements(TestNetwork network, Set<String> ids) {
    TestNetwork opened = copyNetwork(network);
    for (String id : ids) {
      opened.assets.computeIfPresent(id, (key, asset) -> new Asset(id, asset.type(), 0, 0));
      opened.pipes.computeIfPresent(
          id, (key, pipe) -> new Pipe(id, pipe.from(), pipe.to(), pipe.twoWay()));
    }
    return opened;
  }

  private static Element findElement(GraphView view, String id) {
    int asset = view.findAsset(id);
    return asset == GraphView.NONE ? Element.ofPipe(view.findPipe(id)) : Element.ofAsset(asset);
  }

  private static List<String> listIds(GraphView view, List<Element> elements) {
    return elements.stream().map(element -> element.getId(view)).toList();
  }

  private static IsolationPlan computePlan(
      GraphView view,
      Set<String> assets,
      Set<String> pipes,
      Set<String> stuck,
      List<Element> openings) {
    return IsolationPlan.computePlan(
        view,
        OutageTest.createFailure(view, assets, pipes),
        TestNetwork.findAssets(view, stuck),
        openings);
  }

  private static TestNetwork copyNetwork(TestNetwork network) {
    TestNetwork copy = new TestNetwork();
    network.forEachAsset(copy::add);
    network.forEachPipe(copy::add);
    return copy;
  }

  private static String describeIsolation(String notation, String asset, String... stuckValves) {
    GraphView view = TestNetwork.parse(notation).toSnapshot();
    IsolationPlan plan = computePlan(view, Set.of(asset), Set.of(), Set.of(stuckValves), List.of());
    return "close "
        + new TreeSet<>(TestNetwork.getAssetIds(view, plan.isolation().close()))
        + " dry "
        + TestNetwork.getAssetIds(view, plan.outage().dry())
        + formatOffers(view, plan).stream()
            .map(offer -> "; " + offer)
            .collect(Collectors.joining());
  }

  private static List<String> formatOffers(GraphView view, IsolationPlan plan) {
    return plan.backFeeds().stream()
        .map(
            feed ->
                formatOffer(
                    feed.opened().getId(view),
                    feed.restored(),
                    TestNetwork.getAssetIds(view, feed.alsoClose())))
        .toList();
  }

  private static String formatOffer(String id, int restored, Collection<String> alsoClose) {
    return "open " + id + " for " + restored + " after " + new TreeSet<>(alsoClose);
  }
}

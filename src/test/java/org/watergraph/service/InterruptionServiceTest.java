package org.watergraph.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.watergraph.service.IncidentFixture.toInstant;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.watergraph.graph.TestNetwork;
import org.watergraph.incident.Action;
import org.watergraph.incident.Interruption;
import org.watergraph.incident.InterruptionReport;
import org.watergraph.model.Asset;
import org.watergraph.model.Pipe;
import org.watergraph.operations.OperationsDatabase;
import org.watergraph.trace.ElementId;

class InterruptionServiceTest {
  private static final int MINUTES = 40;

  @TempDir Path directory;

  private record Move(int minute, ElementId element, boolean closes) {}

  @Test
  void matchesMinuteByMinuteRecomputation() {
    int totalMinutes = 0;
    for (int seed = 0; seed < 40; seed++) {
      Random random = new Random(seed);
      TestNetwork network =
          TestNetwork.createRandom(random, 25).add(new Asset("a0", "Reservoir", -66.1, 18.4));
      String url = OperationsDatabase.toSqliteUrl(directory.resolve(seed + ".db"));
      try (IncidentFixture fixture = new IncidentFixture(url, network)) {
        List<Move> moves = logRandomMoves(fixture, network, random);
        Set<String> expected = new HashSet<>();
        Set<String> normallySupplied = findSupplied(network, Map.of());
        Map<ElementId, Boolean> positions = new HashMap<>();
        for (int minute = 0; minute < MINUTES; minute++) {
          for (Move move : moves) {
            if (move.minute == minute) {
              positions.put(move.element, move.closes);
            }
          }
          Set<String> supplied = findSupplied(network, positions);
          for (String id : normallySupplied) {
            if (!supplied.contains(id)
                && fixture
                    .store
                    .getSnapshot()
                    .isCustomer(fixture.store.getSnapshot().findAsset(id))) {
              expected.add(id + "@" + minute);
            }
          }
        }
        InterruptionReport report =
            fixture.reports.reportPeriod(toInstant(0), toInstant(MINUTES)).report();
        List<String> actual = new ArrayList<>();
        for (Interruption each : report.interruptions()) {
          IntStream.range(0, MINUTES)
              .filter(
                  minute ->
                      !toInstant(minute).isBefore(each.off())
                          && toInstant(minute).isBefore(each.end()))
              .forEach(minute -> actual.add(each.id() + "@" + minute));
        }
        assertThat(actual).as("seed %d", seed).containsExactlyInAnyOrderElementsOf(expected);
        totalMinutes += expected.size();
      }
    }
    assertThat(totalMinutes).isGreaterThan(500);
  }

  /** Three incidents operate the same few elements, out of time order, and void some entries. */
  private static List<Move> logRandomMoves(
      IncidentFixture fixture, TestNetwork network, Random random) {
    long[] incidents = {
      fixture.createIncident("a1"), fixture.createIncident("a9"), fixture.createIncident("a17")
    };
    List<ElementId> elements = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      elements.add(ElementId.ofAsset("a" + random.nextInt(network.assets.size())));
      elements.add(ElementId.ofPipe("p" + random.nextInt(network.pipes.size())));
    }
    List<Move> moves = new ArrayList<>();
    for (int i = 0; i < 16; i++) {
      long id = incidents[random.nextInt(incidents.length)];
      Move move =
          new Move(
              random.nextInt(MINUTES),
              elements.get(random.nextInt(elements.size())),
              random.nextInt(3) > 0);
      int number =
          fixture
              .logForced(id, move.closes ? Action.CLOSE : Action.OPEN, move.element, move.minute)
              .log()
              .size();
      if (random.nextInt(6) == 0) {
        fixture.voidEntry(id, number);
      } else {
        moves.add(move);
      }
    }
    return moves;
  }

  private static Set<String> findSupplied(TestNetwork network, Map<ElementId, Boolean> positions) {
    Predicate<String> isOpen =
        id -> !positions.getOrDefault(ElementId.ofAsset(id), network.assets.get(id).closed());
    Set<String> supplied = new HashSet<>();
    network.assets.values().stream()
        .filter(asset -> asset.getRole().isSupply())
        .map(Asset::id)
        .filter(isOpen)
        .forEach(supplied::add);
    for (int pass = 0; pass < network.assets.size(); pass++) {
      for (Pipe pipe : network.pipes.values()) {
        if (!positions.getOrDefault(ElementId.ofPipe(pipe.id()), pipe.closed())
            && isOpen.test(pipe.from())
            && isOpen.test(pipe.to())
            && (supplied.contains(pipe.from())
                || (pipe.twoWay() && supplied.contains(pipe.to())))) {
          Collections.addAll(supplied, pipe.from(), pipe.to());
        }
      }
    }
    return supplied;
  }
}

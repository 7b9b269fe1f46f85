package org.watergraph.graph;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.watergraph.model.Asset;
import org.watergraph.model.AssetRole;
import org.watergraph.model.MissingValues;
import org.watergraph.model.Pipe;

/** Naive implementations of the queries, on ids, as an oracle for the production algorithms. */
public final class ReferenceAlgorithms {
  private final TestNetwork network;
  private final Map<String, List<Pipe>> pipesByAsset = new HashMap<>();

  public ReferenceAlgorithms(TestNetwork network) {
    this.network = network;
    for (Pipe pipe : network.pipes.values()) {
      if (network.assets.containsKey(pipe.from()) && network.assets.containsKey(pipe.to())) {
        for (String end : new HashSet<>(List.of(pipe.from(), pipe.to()))) {
          pipesByAsset.computeIfAbsent(end, unused -> new ArrayList<>()).add(pipe);
        }
      }
    }
  }

  public List<Pipe> getIncidentPipes(String asset) {
    return pipesByAsset.getOrDefault(asset, List.of());
  }

  /** Maps each pipe that {@code mode} can traverse from {@code current} to its opposite asset. */
  public Map<Pipe, String> findNeighbors(String current, TraversalMode mode) {
    Map<Pipe, String> neighbors = new LinkedHashMap<>();
    for (Pipe pipe : getIncidentPipes(current)) {
      boolean open = !pipe.closed() && !isClosed(pipe.from()) && !isClosed(pipe.to());
      boolean forward =
          mode != TraversalMode.UPSTREAM && (mode != TraversalMode.REVERSE_SUPPLY || pipe.twoWay());
      boolean backward =
          mode != TraversalMode.DOWNSTREAM
              && (mode != TraversalMode.FORWARD_SUPPLY || pipe.twoWay());
      if ((open || mode == TraversalMode.UNDIRECTED_WITH_CLOSED)
          && forward
          && pipe.from().equals(current)) {
        neighbors.put(pipe, pipe.to());
      } else if ((open || mode == TraversalMode.UNDIRECTED_WITH_CLOSED)
          && backward
          && pipe.to().equals(current)) {
        neighbors.put(pipe, pipe.from());
      }
    }
    return neighbors;
  }

  /** Returns the breadth-first depth of each reached asset. */
  public Map<String, Integer> computeDepths(
      Set<String> starts,
      TraversalMode mode,
      Set<String> excludedAssets,
      Set<String> excludedPipes) {
    Map<String, Integer> depths = new HashMap<>();
    subtractSet(starts, excludedAssets).forEach(start -> depths.put(start, 0));
    for (Queue<String> queue = new ArrayDeque<>(depths.keySet()); !queue.isEmpty(); ) {
      String current = queue.remove();
      findNeighbors(current, mode)
          .forEach(
              (pipe, to) -> {
                if (!excludedAssets.contains(to)
                    && !excludedPipes.contains(pipe.id())
                    && depths.putIfAbsent(to, depths.get(current) + 1) == null) {
                  queue.add(to);
                }
              });
    }
    return depths;
  }

  public Set<String> findSourceSupplied(Set<String> assets, Set<String> pipes) {
    return computeDepths(
            findByRole(role -> role == AssetRole.SOURCE),
            TraversalMode.FORWARD_SUPPLY,
            assets,
            pipes)
        .keySet();
  }

  public Set<String> findSupplied(Set<String> assets, Set<String> pipes) {
    return computeDepths(
            findByRole(AssetRole::isSupply), TraversalMode.FORWARD_SUPPLY, assets, pipes)
        .keySet();
  }

  public Set<String> findLost(Set<String> assets, Set<String> pipes) {
    return subtractSet(
        subtractSet(findSourceSupplied(Set.of(), Set.of()), findSourceSupplied(assets, pipes)),
        assets);
  }

  public Set<String> findDry(Set<String> assets, Set<String> pipes) {
    return subtractSet(
        subtractSet(findSupplied(Set.of(), Set.of()), findSupplied(assets, pipes)), assets);
  }

  public Set<String> findOnStorage(Set<String> assets, Set<String> pipes) {
    return subtractSet(findLost(assets, pipes), findDry(assets, pipes));
  }

  public record IsolationResult(
      Set<String> segment, Set<String> boundary, Set<String> close, Set<String> outOfService) {}

  public IsolationResult isolateFailure(Set<String> assets, Set<String> pipes, Set<String> stuck) {
    Queue<String> queue = new ArrayDeque<>(assets);
    Stream.concat(
            pipes.stream().map(network.pipes::get),
            assets.stream().filter(this::isClosed).flatMap(id -> getIncidentPipes(id).stream()))
        .flatMap(pipe -> Stream.of(pipe.from(), pipe.to()))
        .filter(end -> !isClosed(end))
        .forEach(queue::add);
    Set<String> segment = new HashSet<>();
    Set<String> boundary = new HashSet<>();
    while (!queue.isEmpty()) {
      String current = queue.remove();
      if (network.assets.get(current).getRole() == AssetRole.VALVE
          && !assets.contains(current)
          && !stuck.contains(current)) {
        boundary.add(current);
      } else if (segment.add(current)) {
        queue.addAll(findNeighbors(current, TraversalMode.UNDIRECTED).values());
      }
    }
    Set<String> outOfService = new HashSet<>(segment);
    outOfService.addAll(boundary);
    Set<String> pressurized =
        computeDepths(
                findByRole(AssetRole::isSupply), TraversalMode.UNDIRECTED, outOfService, pipes)
            .keySet();
    Set<String> close = new HashSet<>(boundary);
    close.removeIf(
        valve ->
            Collections.disjoint(
                findNeighbors(valve, TraversalMode.UNDIRECTED).values(), pressurized));
    return new IsolationResult(segment, boundary, close, outOfService);
  }

  public int countCustomers(Set<String> ids) {
    return (int)
        ids.stream()
            .map(network.assets::get)
            .filter(
                asset ->
                    asset.getRole() == AssetRole.CUSTOMER
                        || MissingValues.toNaN(asset.demandLps()) > 0)
            .count();
  }

  public Set<String> findByRole(Predicate<AssetRole> role) {
    return network.assets.values().stream()
        .filter(asset -> role.test(asset.getRole()))
        .map(Asset::id)
        .collect(Collectors.toSet());
  }

  public static Set<String> subtractSet(Set<String> ids, Set<String> excludedIds) {
    return ids.stream().filter(id -> !excludedIds.contains(id)).collect(Collectors.toSet());
  }

  /** Returns a random subset of {@code ids} with at most {@code maxCount} elements. */
  public static Set<String> sampleIds(Random random, Collection<String> ids, int maxCount) {
    List<String> shuffled = new ArrayList<>(ids);
    Collections.shuffle(shuffled, random);
    return new LinkedHashSet<>(
        shuffled.subList(0, Math.min(shuffled.size(), random.nextInt(maxCount + 1))));
  }

  private boolean isClosed(String asset) {
    return network.assets.get(asset).closed();
  }
}

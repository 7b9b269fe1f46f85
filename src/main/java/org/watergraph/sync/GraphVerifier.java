package org.watergraph.sync;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.watergraph.common.ServiceUnavailableException;
import org.watergraph.model.Asset;
import org.watergraph.model.AssetTypes;
import org.watergraph.model.Pipe;
import org.watergraph.registry.ChangeFeed;
import org.watergraph.registry.jdbc.InvalidValue;
import org.watergraph.replication.ChangeBatch;
import org.watergraph.replication.GraphProjection;
import org.watergraph.replication.ReplicationPosition;

/**
 * Compares a graph with the registry while both may be changing. A row that changed during the
 * comparison is ignored, but only if the graph then catches up; otherwise it counts as drift.
 */
public final class GraphVerifier {
  private static final int MAX_ATTEMPTS = 3;

  private final ChangeFeed feed;
  private final GraphProjection graph;
  private final List<InvalidValue> invalidValues = new ArrayList<>();
  private final Map<String, List<String>> unknownTypes = new TreeMap<>();
  private final Set<String> assetIds = new HashSet<>();
  private final List<Pipe> danglingPipes = new ArrayList<>();
  private final List<String> drift = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final SortedMap<String, String> assetDifferences;
  private final SortedMap<String, String> pipeDifferences;
  private long pipeCount;

  private GraphVerifier(ChangeFeed feed, GraphProjection graph) {
    this.feed = feed;
    this.graph = graph;
    GraphProjection registry = feed.openProjection(invalidValues::add);
    assetDifferences = RecordComparator.ASSETS.findDifferences(graph, registry, this::recordAsset);
    pipeDifferences = RecordComparator.PIPES.findDifferences(graph, registry, this::recordPipe);
    feed.validateDetailColumns(invalidValues::add);
    if (!graph.provenance().equals(registry.provenance())) {
      drift.add("the graph's direction or schematic setting is not the registry's");
    }
  }

  /**
   * Compares {@code graph} with the registry.
   *
   * @param graph returns the current graph at each call
   * @param timeout the minimum time that the graph is given to catch up
   */
  public static VerificationResult verifyGraph(
      ChangeFeed feed, Supplier<GraphProjection> graph, Duration timeout)
      throws InterruptedException {
    feed.checkSchema();
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      long startNanos = System.nanoTime();
      GraphVerifier verifier = new GraphVerifier(feed, graph.get());
      // A seed reads the same rows as the comparison, so a large network gets longer.
      Duration scaledTimeout = timeout.plusNanos(2 * (System.nanoTime() - startNanos));
      if (verifier.awaitCatchUp(() -> graph.get().position(), scaledTimeout)) {
        return verifier.buildResult();
      }
    }
    throw new ServiceUnavailableException(
        "The registry kept being rewritten. Verify it when imports are done.");
  }

  private void recordAsset(Asset asset) {
    assetIds.add(asset.id());
    if (!AssetTypes.isKnown(asset.type())) {
      unknownTypes.computeIfAbsent(asset.type(), type -> new ArrayList<>()).add(asset.id());
    }
  }

  private void recordPipe(Pipe pipe) {
    pipeCount++;
    if (!assetIds.contains(pipe.from()) || !assetIds.contains(pipe.to())) {
      danglingPipes.add(pipe);
    }
  }

  /** Ignores concurrent changes. Returns false if they invalidate the comparison. */
  private boolean awaitCatchUp(Supplier<ReplicationPosition> currentPosition, Duration timeout)
      throws InterruptedException {
    ReplicationPosition comparedPosition = graph.position();
    ReplicationPosition head = feed.readHeadPosition();
    if (!comparedPosition.registry().equals(head.registry())) {
      notes.add("the graph follows another registry, so it will not see this one's changes");
      return true;
    }
    if (comparedPosition.equals(head)
        || (assetDifferences.isEmpty()
            && pipeDifferences.isEmpty()
            && danglingPipes.isEmpty()
            && drift.isEmpty())) {
      return true;
    }
    long deadlineNanos = System.nanoTime() + timeout.toNanos();
    while (currentPosition.get().version() < head.version()) {
      if (System.nanoTime() - deadlineNanos > 0) {
        notes.add(
            "the graph was at version %d and the registry at %d, and it did not catch up"
                .formatted(comparedPosition.version(), head.version()));
        return true;
      }
      Thread.sleep(100);
    }
    Optional<ChangeBatch> inFlight = feed.readChangesSince(comparedPosition);
    inFlight.ifPresent(this::ignoreChangedRows);
    return inFlight.isPresent() || currentPosition.get().equals(comparedPosition);
  }

  private void ignoreChangedRows(ChangeBatch changes) {
    Set<String> changedAssets = new HashSet<>(changes.removedAssets());
    changes.assets().forEach(asset -> changedAssets.add(asset.id()));
    Set<String> changedPipes = new HashSet<>(changes.removedPipes());
    changes.pipes().forEach(pipe -> changedPipes.add(pipe.id()));
    assetDifferences.keySet().removeIf(changedAssets::contains);
    pipeDifferences.keySet().removeIf(changedPipes::contains);
    // The pipes were read after the assets, so a dangling pipe's endpoints may exist by now.
    changes.assets().forEach(asset -> assetIds.add(asset.id()));
    danglingPipes.removeIf(pipe -> changedPipes.contains(pipe.id()));
    danglingPipes.addAll(changes.pipes());
    danglingPipes.removeIf(pipe -> findMissingEndpoints(pipe).isEmpty());
    notes.add(
        "%,d rows changed during the comparison and are left out of it"
            .formatted(changedAssets.size() + changedPipes.size()));
  }

  private List<String> findMissingEndpoints(Pipe pipe) {
    return Stream.of(pipe.from(), pipe.to())
        .distinct()
        .filter(id -> !assetIds.contains(id))
        .toList();
  }

  private VerificationResult buildResult() {
    invalidValues.forEach(value -> (value.excludesRow() ? drift : notes).add(value.toString()));
    assetDifferences.forEach((id, difference) -> drift.add("asset " + id + " " + difference));
    pipeDifferences.forEach((id, difference) -> drift.add("pipe " + id + " " + difference));
    for (Pipe pipe : danglingPipes) {
      drift.add(
          "pipe %s is dangling: there is no asset %s"
              .formatted(pipe.id(), String.join(" or ", findMissingEndpoints(pipe))));
    }
    unknownTypes.forEach(
        (type, ids) ->
            notes.addFirst(
                "type '%s' is unknown, so it only passes water (%,d of them, such as %s)"
                    .formatted(type, ids.size(), ids.getFirst())));
    return new VerificationResult(assetIds.size(), pipeCount, drift, notes);
  }
}

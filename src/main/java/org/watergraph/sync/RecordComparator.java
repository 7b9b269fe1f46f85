package org.watergraph.sync;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.objects.Object2LongOpenHashMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.watergraph.geo.Line;
import org.watergraph.model.Asset;
import org.watergraph.model.AssetAttribute;
import org.watergraph.model.Attribute;
import org.watergraph.model.AttributeType;
import org.watergraph.model.AttributeValues;
import org.watergraph.model.Pipe;
import org.watergraph.model.PipeAttribute;
import org.watergraph.replication.GraphProjection;

/**
 * Compares the assets, or the pipes, of a graph with the registry's. It keeps a 64-bit digest of
 * each row instead of the row, and reads the graph again only to describe differences.
 */
record RecordComparator<A extends Attribute, T extends AttributeValues<A>>(
    BiConsumer<GraphProjection, Consumer<T>> rows, Function<T, String> id, List<A> attributes) {

  static final RecordComparator<AssetAttribute, Asset> ASSETS =
      new RecordComparator<>(GraphProjection::forEachAsset, Asset::id, AssetAttribute.GRAPH);
  static final RecordComparator<PipeAttribute, Pipe> PIPES =
      new RecordComparator<>(GraphProjection::forEachPipe, Pipe::id, PipeAttribute.GRAPH);

  private static final int MAX_DESCRIBED_ROWS = 10_000;

  /** Returns the differences by id. {@code observer} receives each of the registry's rows. */
  SortedMap<String, String> findDifferences(
      GraphProjection graph, GraphProjection registry, Consumer<T> observer) {
    SortedMap<String, String> differences = new TreeMap<>();
    Object2LongOpenHashMap<String> digests = new Object2LongOpenHashMap<>();
    rows.accept(
        graph,
        row -> {
          if (digests.put(id.apply(row), computeDigest(row)) != 0) {
            differences.put(id.apply(row), "is in the graph twice");
          }
        });
    Map<String, T> differingRows = new HashMap<>();
    rows.accept(
        registry,
        row -> {
          observer.accept(row);
          long digest = digests.removeLong(id.apply(row));
          if (digest == 0) {
            differences.put(id.apply(row), "is missing from the graph");
          } else if (digest != computeDigest(row)) {
            differences.put(id.apply(row), "differs");
            if (differingRows.size() < MAX_DESCRIBED_ROWS) {
              differingRows.put(id.apply(row), row);
            }
          }
        });
    digests.keySet().forEach(extra -> differences.put(extra, "is only in the graph"));
    if (!differingRows.isEmpty()) {
      rows.accept(
          graph,
          row -> {
            T expected = differingRows.get(id.apply(row));
            if (expected != null) {
              differences.put(id.apply(row), "differs" + describeDifference(row, expected));
            }
          });
    }
    return differences;
  }

  private String describeDifference(T inGraph, T inRegistry) {
    return attributes.stream()
        .filter(
            attribute ->
                !Objects.equals(inGraph.getValue(attribute), inRegistry.getValue(attribute)))
        .map(
            attribute ->
                "; %s is %.60s in the graph and %.60s in the registry"
                    .formatted(
                        attribute.getType() == AttributeType.STATUS
                            ? "closed"
                            : attribute.getName(),
                        formatValue(inGraph.getValue(attribute)),
                        formatValue(inRegistry.getValue(attribute))))
        .collect(Collectors.joining());
  }

  private static String formatValue(@Nullable Object value) {
    return Objects.toString(value, "absent");
  }

  /** Never returns 0, which marks a missing row. */
  private long computeDigest(T row) {
    long digest = 0;
    // The id, which comes first, is already the key of the digest.
    for (int i = 1; i < attributes.size(); i++) {
      digest = combineHashes(digest, hashValue(row.getValue(attributes.get(i))));
    }
    return digest | 1;
  }

  private static long hashValue(@Nullable Object value) {
    return switch (value) {
      case null -> -1;
      case Double number -> Double.doubleToLongBits(number);
      case String text -> text.chars().asLongStream().reduce(0, RecordComparator::combineHashes);
      case Line line ->
          IntStream.range(0, line.getPointCount())
              .mapToLong(i -> combineHashes(hashValue(line.getLng(i)), hashValue(line.getLat(i))))
              .reduce(0, RecordComparator::combineHashes);
      default -> value.hashCode();
    };
  }

  private static long combineHashes(long digest, long hash) {
    return HashCommon.murmurHash3(digest * 31 + hash + 1);
  }
}

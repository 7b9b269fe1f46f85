package org.watergraph.gremlin.graph;

import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.apache.tinkerpop.gremlin.structure.util.ElementHelper;
import org.apache.tinkerpop.gremlin.structure.util.StringFactory;
import org.jspecify.annotations.Nullable;
import org.watergraph.graph.PipeCursor;
import org.watergraph.model.AssetAttribute;
import org.watergraph.model.Attribute;

/** An asset. Its properties are named as the columns of the cluster's table are. */
final class AssetVertex extends NetworkElement implements Vertex {
  private static final String GEOHASH = "geohash";
  private static final Map<String, AssetAttribute> ATTRIBUTES_BY_KEY =
      AssetAttribute.GRAPH.stream()
          .collect(Collectors.toMap(Attribute::getName, Function.identity()));
  static final List<String> KEYS =
      Stream.concat(AssetAttribute.GRAPH.stream().map(Attribute::getName), Stream.of(GEOHASH))
          .toList();

  AssetVertex(NetworkGraph graph, int asset) {
    super(graph, asset);
  }

  @Override
  public String id() {
    return graph.view.getAssetId(handle);
  }

  @Override
  public String label() {
    return "asset";
  }

  @Override
  @Nullable Object findValue(String key) {
    AssetAttribute attribute = ATTRIBUTES_BY_KEY.get(key);
    if (attribute == null) {
      return key.equals(GEOHASH) ? graph.getGeohash(handle) : null;
    }
    return attribute.getType().toScalar(graph.view.getValue(handle, attribute));
  }

  @Override
  public <V> Iterator<VertexProperty<V>> properties(String... keys) {
    return listProperties(
        KEYS, keys, (key, value) -> new NetworkProperty.AssetProperty<>(this, key, value));
  }

  @Override
  public Iterator<Edge> edges(Direction direction, String... labels) {
    return mapIncidentPipes(direction, labels, cursor -> graph.createEdge(cursor.getPipe()));
  }

  @Override
  public Iterator<Vertex> vertices(Direction direction, String... labels) {
    return mapIncidentPipes(direction, labels, cursor -> graph.createVertex(cursor.getNeighbour()));
  }

  private <E> Iterator<E> mapIncidentPipes(
      Direction direction, String[] labels, Function<PipeCursor, E> mapper) {
    return ElementHelper.keyExists(PipeEdge.LABEL, labels)
        ? graph.mapIncidentPipes(handle, direction, mapper)
        : Collections.emptyIterator();
  }

  @Override
  public Edge addEdge(String label, Vertex to, Object... keyValues) {
    throw NetworkGraph.createReadOnlyException();
  }

  @Override
  public <V> VertexProperty<V> property(String key, V value) {
    throw NetworkGraph.createReadOnlyException();
  }

  @Override
  public <V> VertexProperty<V> property(
      VertexProperty.Cardinality cardinality, String key, V value, Object... keyValues) {
    throw NetworkGraph.createReadOnlyException();
  }

  @Override
  public String toString() {
    return StringFactory.vertexString(this);
  }
}

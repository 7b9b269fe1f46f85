package org.watergraph.gremlin.graph;

import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.util.StringFactory;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.jspecify.annotations.Nullable;
import org.watergraph.model.PipeAttribute;

/** A pipe. Its properties are named as the columns of the cluster's table are. */
final class PipeEdge extends NetworkElement implements Edge {
  static final String LABEL = "feeds";

  /** The ends are the edge's vertices, not properties. */
  private static final List<PipeAttribute> ATTRIBUTES =
      PipeAttribute.GRAPH.stream()
          .filter(attribute -> attribute != PipeAttribute.FROM && attribute != PipeAttribute.TO)
          .toList();

  private static final Map<String, PipeAttribute> ATTRIBUTES_BY_KEY =
      ATTRIBUTES.stream().collect(Collectors.toMap(PipeEdge::getKey, Function.identity()));
  static final List<String> KEYS = ATTRIBUTES.stream().map(PipeEdge::getKey).toList();

  PipeEdge(NetworkGraph graph, int pipe) {
    super(graph, pipe);
  }

  @Override
  public String id() {
    return graph.view.getPipeId(handle);
  }

  @Override
  public String label() {
    return LABEL;
  }

  @Override
  @Nullable Object findValue(String key) {
    PipeAttribute attribute = ATTRIBUTES_BY_KEY.get(key);
    return attribute == null
        ? null
        : attribute.getType().toScalar(graph.view.getValue(handle, attribute));
  }

  private static String getKey(PipeAttribute attribute) {
    return attribute == PipeAttribute.ID ? "pipe_id" : attribute.getName();
  }

  @Override
  public <V> Iterator<Property<V>> properties(String... keys) {
    return listProperties(KEYS, keys, (key, value) -> new NetworkProperty<>(this, key, value));
  }

  @Override
  public Iterator<Vertex> vertices(Direction direction) {
    return switch (direction) {
      case OUT -> IteratorUtils.of(outVertex());
      case IN -> IteratorUtils.of(inVertex());
      case BOTH -> IteratorUtils.of(outVertex(), inVertex());
    };
  }

  @Override
  public Vertex outVertex() {
    return graph.createVertex(graph.view.getFromAsset(handle));
  }

  @Override
  public Vertex inVertex() {
    return graph.createVertex(graph.view.getToAsset(handle));
  }

  @Override
  public <V> Property<V> property(String key, V value) {
    throw NetworkGraph.createReadOnlyException();
  }

  @Override
  public String toString() {
    return StringFactory.edgeString(this);
  }
}

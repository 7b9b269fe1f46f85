package org.watergraph.gremlin.graph;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.util.ElementHelper;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.jspecify.annotations.Nullable;

/** A TinkerPop element that wraps a handle. Its values are read lazily from the view. */
abstract sealed class NetworkElement implements Element permits AssetVertex, PipeEdge {
  final NetworkGraph graph;
  final int handle;
  private int hash;

  NetworkElement(NetworkGraph graph, int handle) {
    this.graph = graph;
    this.handle = handle;
  }

  /** Returns the value of a property, or null if it is missing or unknown. */
  abstract @Nullable Object findValue(String key);

  /** Returns the properties in {@code requestedKeys} that exist and have a value. */
  final <R> Iterator<R> listProperties(
      List<String> knownKeys, String[] expected, BiFunction<String, Object, R> propertyFactory) {
    if (expected.length == 1 && expected[0] != null) {
      // The fast path for has().
      Object value = findValue(expected[0]);
      return value == null
          ? Collections.emptyIterator()
          : IteratorUtils.of(propertyFactory.apply(expected[0], value));
    }
    List<R> found = new ArrayList<>();
    for (String key : knownKeys) {
      Object value = ElementHelper.keyExists(key, expected) ? findValue(key) : null;
      if (value != null) {
        found.add(propertyFactory.apply(key, value));
      }
    }
    return found.iterator();
  }

  @Override
  public final Graph graph() {
    return graph;
  }

  @Override
  public final void remove() {
    throw NetworkGraph.createReadOnlyException();
  }

  /** By id, as TinkerPop requires: a driver may send an element back. */
  @Override
  public final boolean equals(@Nullable Object other) {
    if (other instanceof NetworkElement element && element.graph == graph) {
      return element.handle == handle && element.label().equals(label());
    }
    return ElementHelper.areEqual(this, other);
  }

  @Override
  public final int hashCode() {
    if (hash == 0) {
      hash = ElementHelper.hashCode(this);
    }
    return hash;
  }
}

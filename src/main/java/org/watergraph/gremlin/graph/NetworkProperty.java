package org.watergraph.gremlin.graph;

import java.util.Collections;
import java.util.Iterator;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.apache.tinkerpop.gremlin.structure.util.ElementHelper;
import org.apache.tinkerpop.gremlin.structure.util.StringFactory;
import org.jspecify.annotations.Nullable;

/** One value of an element. */
sealed class NetworkProperty<V> implements Property<V> {
  private final Element element;
  private final String key;
  private final V value;

  @SuppressWarnings("unchecked") // TinkerPop leaves the type to the caller.
  NetworkProperty(Element element, String key, Object value) {
    this.element = element;
    this.key = key;
    this.value = (V) value;
  }

  @Override
  public String key() {
    return key;
  }

  @Override
  public V value() {
    return value;
  }

  @Override
  public boolean isPresent() {
    return true;
  }

  @Override
  public Element element() {
    return element;
  }

  @Override
  public void remove() {
    throw NetworkGraph.createReadOnlyException();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return ElementHelper.areEqual(this, other);
  }

  @Override
  public int hashCode() {
    return ElementHelper.hashCode(this);
  }

  @Override
  public String toString() {
    return StringFactory.propertyString(this);
  }

  /** In TinkerPop, a vertex property is itself an element, with an id. */
  static final class AssetProperty<V> extends NetworkProperty<V> implements VertexProperty<V> {
    AssetProperty(Vertex asset, String key, Object value) {
      super(asset, key, value);
    }

    @Override
    public Object id() {
      return element().id() + "/" + key();
    }

    @Override
    public Vertex element() {
      return (Vertex) super.element();
    }

    @Override
    public <U> Iterator<Property<U>> properties(String... keys) {
      return Collections.emptyIterator();
    }

    @Override
    public <U> Property<U> property(String key, U value) {
      throw NetworkGraph.createReadOnlyException();
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return ElementHelper.areEqual((Element) this, other);
    }

    @Override
    public int hashCode() {
      return ElementHelper.hashCode((Element) this);
    }
  }
}

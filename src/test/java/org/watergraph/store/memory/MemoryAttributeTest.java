package org.watergraph.store.memory;

import org.watergraph.graph.GraphStore;
import org.watergraph.store.AttributeContract;

class MemoryAttributeTest extends AttributeContract {
  @Override
  protected GraphStore getStore() {
    return new MemoryStore(5);
  }
}

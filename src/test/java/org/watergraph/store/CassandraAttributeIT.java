package org.watergraph.store;

import org.junit.jupiter.api.extension.RegisterExtension;
import org.watergraph.graph.GraphStore;

class CassandraAttributeIT extends AttributeContract {
  @RegisterExtension final ClusterStoreExtension stores = new ClusterStoreExtension("attributes");

  @Override
  protected GraphStore getStore() {
    return stores.openStore(5, true);
  }
}

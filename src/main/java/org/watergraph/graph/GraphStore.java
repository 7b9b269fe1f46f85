package org.watergraph.graph;

import java.util.List;
import java.util.function.Function;
import org.watergraph.common.ServiceUnavailableException;
import org.watergraph.replication.Replica;

/** Graph storage. A read that cannot be complete throws {@link ServiceUnavailableException}. */
public interface GraphStore {
  /** Returns {@code memory}, {@code cassandra} or {@code dse}. */
  String getName();

  /** Returns whether a complete graph is available for queries. */
  boolean isReady();

  /**
   * Runs {@code query} on a view of the graph. A store may abort it and retry on another view, so
   * it must have no side effects. The result may retain its view.
   */
  <T> T executeQuery(Function<GraphView, T> query);

  /** Returns the complete graph in memory, for whole-network algorithms. */
  GraphSnapshot getSnapshot();

  /** Returns the copies of the graph that the registry is replicated to. */
  List<Replica> getReplicas();
}

package org.watergraph.store.cassandra;

import com.datastax.oss.driver.api.core.cql.Row;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.watergraph.graph.GraphView;
import org.watergraph.model.Asset;
import org.watergraph.model.Pipe;
import org.watergraph.model.Provenance;
import org.watergraph.replication.GraphProjection;
import org.watergraph.replication.ReplicationPosition;

/** A read-only scan of the cluster's complete graph. It fails if a new seed starts meanwhile. */
public final class ClusterScan implements GraphProjection {
  private final ClusterConnection cluster;
  private final GraphState state;
  private final Supplier<@Nullable GraphState> currentState;

  ClusterScan(
      ClusterConnection cluster, GraphState state, Supplier<@Nullable GraphState> currentState) {
    this.cluster = cluster;
    this.state = state;
    this.currentState = currentState;
  }

  @Override
  public ReplicationPosition position() {
    return state.position();
  }

  @Override
  public Provenance provenance() {
    return state.provenance();
  }

  @Override
  public void forEachAsset(Consumer<Asset> consumer) {
    scanTable(CqlTable.ASSET, row -> consumer.accept(CqlRowMapper.readAsset(row)));
  }

  @Override
  public void forEachPipe(Consumer<Pipe> consumer) {
    scanTable(CqlTable.FEEDS, row -> consumer.accept(CqlRowMapper.readPipe(row)));
  }

  /** Returns whether nothing has been written since this scan was opened. */
  public boolean isUnchanged() {
    return state.isStable() && state.equals(currentState.get());
  }

  /** Returns a view with no row budget. */
  public GraphView createView() {
    return new ClusterView(new ReadContext(cluster, ReadContext.UNLIMITED), state);
  }

  /** Returns one line for each view or count that differs from the tables. */
  public List<String> findIndexDrift() {
    return new IndexVerifier(cluster).findDrift(state);
  }

  /** Returns the same tables through DSE's native Gremlin. */
  public DseGraph getDseGraph() {
    return new DseGraph(cluster);
  }

  private void scanTable(CqlTable table, Consumer<Row> consumer) {
    cluster.scanTable(table.buildSelect(cluster.getKeyspace()), consumer);
    GraphState latest = currentState.get();
    if (latest == null || latest.seed() != state.seed()) {
      throw CassandraStore.createConcurrentChangeException();
    }
  }
}

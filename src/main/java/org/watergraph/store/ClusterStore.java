package org.watergraph.store;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.health.contributor.Health;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.common.ServiceUnavailableException;
import org.watergraph.graph.GraphSnapshot;
import org.watergraph.graph.GraphStore;
import org.watergraph.graph.GraphSummary;
import org.watergraph.graph.GraphView;
import org.watergraph.replication.Replica;
import org.watergraph.store.cassandra.CassandraStore;
import org.watergraph.store.memory.MemoryStore;

/**
 * A cluster and its optional mirror. Queries run on the cluster. The mirror runs those that exceed
 * the row budget, and all queries while the cluster is unavailable, seeding or lagging.
 */
public final class ClusterStore implements GraphStore, AutoCloseable {
  private final CassandraStore cluster;
  private final @Nullable MemoryMirror mirror;
  private final int rowBudget;
  private final ScannedSnapshot scannedSnapshot;

  /**
   * At startup a reachable cluster is awaited, because it may hold another registry's graph. After
   * that the mirror alone is sufficient.
   */
  private volatile boolean started;

  /** {@code mirrorBytes} is the mirror's maximum size, or 0 for no mirror. */
  public ClusterStore(CassandraStore cluster, long mirrorBytes, int rowBudget) {
    this.cluster = cluster;
    this.mirror =
        mirrorBytes > 0 ? new MemoryMirror(cluster.getSettings().precision(), mirrorBytes) : null;
    this.rowBudget = rowBudget;
    this.scannedSnapshot = new ScannedSnapshot(cluster, SizeLimitedProjection.MAX_GRAPH_BYTES);
  }

  @Override
  public String getName() {
    return cluster.getSettings().dse() ? "dse" : "cassandra";
  }

  @Override
  public boolean isReady() {
    return findMirror() != null || (cluster.findSummary() != null && !cluster.isUnavailable());
  }

  @Override
  public <T> T executeQuery(Function<GraphView, T> query) {
    MemoryStore memory = findMirror();
    if (memory == null) {
      return cluster.executeQuery(query);
    }
    GraphSummary clusterSummary = cluster.findSummary();
    if (cluster.isUnavailable()
        || clusterSummary == null
        || clusterSummary.version() < memory.getSnapshot().getSummary().version()) {
      return memory.executeQuery(query);
    }
    return cluster.executeWithinBudget(rowBudget, query, () -> memory.executeQuery(query));
  }

  @Override
  public GraphSnapshot getSnapshot() {
    MemoryStore memory = findMirror();
    return memory != null ? memory.getSnapshot() : scannedSnapshot.getSnapshot();
  }

  @Override
  public List<Replica> getReplicas() {
    return mirror == null ? List.of(cluster.getReplica()) : List.of(cluster.getReplica(), mirror);
  }

  /** Opens the cluster's graph read-only, for {@code verify}. */
  public ClusterAudit openAudit() {
    return new ClusterAudit(cluster.openScan(), cluster.getSettings().dse());
  }

  Health checkHealth() {
    Health.Builder health = Health.up();
    try {
      cluster.checkConnection();
    } catch (ServiceUnavailableException | InvalidRequestException e) {
      health = Health.down();
    }
    return health
        .withDetail("whole", cluster.findSummary() != null)
        .withDetail("mirror", findMirror() != null)
        .build();
  }

  @Override
  public void close() {
    cluster.close();
  }

  private @Nullable MemoryStore findMirror() {
    if (!started && (cluster.isUnavailable() || cluster.findSummary() != null)) {
      started = true;
    }
    return started && mirror != null ? mirror.findMemory() : null;
  }
}

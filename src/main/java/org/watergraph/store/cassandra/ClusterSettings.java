package org.watergraph.store.cassandra;

import java.time.Duration;
import java.util.stream.Stream;
import org.watergraph.model.AssetAttribute;
import org.watergraph.model.PipeAttribute;

/**
 * The settings of a graph on a cluster.
 *
 * @param dse whether the tables are also labelled as a DSE Core graph
 * @param reseed whether to rebuild the graph at this start, whichever registry it came from
 * @param replication the replication factor of each data centre, as {@code dc1:3,dc2:2}; empty for
 *     up to three in the local one
 * @param parallelism the maximum number of write batches in flight
 * @param lease how long other instances wait for an unresponsive writer
 * @param schemaVersion the version of the tables that this instance reads and writes
 */
public record ClusterSettings(
    String keyspace,
    boolean dse,
    int precision,
    boolean reseed,
    String replication,
    int parallelism,
    Duration lease,
    int schemaVersion) {

  /** The last schema version that added a graph attribute, and so a column to the keyspace. */
  public static final int LATEST_SCHEMA_VERSION =
      Stream.concat(AssetAttribute.GRAPH.stream(), PipeAttribute.GRAPH.stream())
          .mapToInt(attribute -> attribute.getSchemaVersion())
          .max()
          .orElseThrow();

  public ClusterSettings(
      String keyspace,
      boolean dse,
      int precision,
      boolean reseed,
      String replication,
      int parallelism,
      Duration lease) {
    this(keyspace, dse, precision, reseed, replication, parallelism, lease, LATEST_SCHEMA_VERSION);
  }
}

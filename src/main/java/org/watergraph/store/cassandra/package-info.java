/**
 * The graph on Apache Cassandra or DSE. A DSE Core graph is CQL tables, so one store serves both.
 *
 * <p>{@code CqlTable} and {@code KeyspaceSchema} define the schema. {@code CassandraReplica} writes
 * it under a {@code WriteLease}, and {@code CassandraStore} reads it through a {@code ClusterView}.
 */
@NullMarked
package org.watergraph.store.cassandra;

import org.jspecify.annotations.NullMarked;

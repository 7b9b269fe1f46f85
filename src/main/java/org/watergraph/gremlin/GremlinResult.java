package org.watergraph.gremlin;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All results of a query. Elements read their properties lazily from the query's view, so they are
 * not thread-safe.
 *
 * @param version the version of the graph that was queried
 */
public record GremlinResult(long version, List<@Nullable Object> values) {}

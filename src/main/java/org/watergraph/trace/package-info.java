/**
 * Traversal queries: downstream, upstream, outage, isolation and paths. Each runs on a view of any
 * store, costs in proportion to its result, and uses no recursion.
 */
@NullMarked
package org.watergraph.trace;

import org.jspecify.annotations.NullMarked;

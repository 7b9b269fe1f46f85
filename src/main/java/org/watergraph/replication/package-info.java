/** The interfaces through which the registry is replicated to a copy of the graph. */
@NullMarked
package org.watergraph.replication;

import org.jspecify.annotations.NullMarked;

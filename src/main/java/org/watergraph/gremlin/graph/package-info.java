/** An immutable TinkerPop graph over a view of the store. */
@NullMarked
package org.watergraph.gremlin.graph;

import org.jspecify.annotations.NullMarked;

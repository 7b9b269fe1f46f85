/** Runs Gremlin on any store: a query is parsed, validated, and run by TinkerPop within limits. */
@NullMarked
package org.watergraph.gremlin;

import org.jspecify.annotations.NullMarked;

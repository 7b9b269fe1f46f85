/**
 * Keeps a running traversal within its time and memory. TinkerPop has no memory limit of its own.
 */
@NullMarked
package org.watergraph.gremlin.limits;

import org.jspecify.annotations.NullMarked;

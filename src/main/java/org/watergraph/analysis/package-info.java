/** Whole-network algorithms. They run on a snapshot, with arrays proportional to its size. */
@NullMarked
package org.watergraph.analysis;

import org.jspecify.annotations.NullMarked;

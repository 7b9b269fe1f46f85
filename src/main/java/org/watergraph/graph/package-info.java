/** The read interfaces that every store implements and every algorithm uses. */
@NullMarked
package org.watergraph.graph;

import org.jspecify.annotations.NullMarked;

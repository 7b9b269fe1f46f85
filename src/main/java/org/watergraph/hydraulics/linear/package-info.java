/** The sparse linear system that each Newton iteration solves. */
@NullMarked
package org.watergraph.hydraulics.linear;

import org.jspecify.annotations.NullMarked;

/** Exceptions, cancellation and concurrency utilities that every package may use. */
@NullMarked
package org.watergraph.common;

import org.jspecify.annotations.NullMarked;

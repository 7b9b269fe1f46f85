/**
 * Per-request limits on size, time and concurrency. Errors raised outside a controller get the same
 * problem format as the rest.
 */
@NullMarked
package org.watergraph.web.limits;

import org.jspecify.annotations.NullMarked;

/** The graph query endpoints. Each binds its request, calls one service and writes the result. */
@NullMarked
package org.watergraph.web.query;

import org.jspecify.annotations.NullMarked;

/** Writes a query result as a response: streamed JSON, a drawing for the map, or a download. */
@NullMarked
package org.watergraph.web.response;

import org.jspecify.annotations.NullMarked;

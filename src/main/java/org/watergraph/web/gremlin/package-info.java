/** The Gremlin endpoints: scripts over HTTP, and a WebSocket for TinkerPop's drivers. */
@NullMarked
package org.watergraph.web.gremlin;

import org.jspecify.annotations.NullMarked;

/** Derives connectivity from geometry, and inserts valves into pipes. */
@NullMarked
package org.watergraph.ingest.connect;

import org.jspecify.annotations.NullMarked;

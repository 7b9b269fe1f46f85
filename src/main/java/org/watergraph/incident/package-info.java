/**
 * Incidents: saved isolations with a log of valve operations. Field state, step states and
 * interruptions are all derived from that log.
 */
@NullMarked
package org.watergraph.incident;

import org.jspecify.annotations.NullMarked;

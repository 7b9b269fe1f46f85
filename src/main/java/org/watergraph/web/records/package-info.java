/** Endpoints for the registry's records, and for the graph's replication status. */
@NullMarked
package org.watergraph.web.records;

import org.jspecify.annotations.NullMarked;

/** Converts coordinates from a file's coordinate system to longitude and latitude. */
@NullMarked
package org.watergraph.ingest.crs;

import org.jspecify.annotations.NullMarked;

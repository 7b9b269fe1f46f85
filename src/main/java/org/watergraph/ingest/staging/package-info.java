/** The network being imported, its validation, and its merge with the registry. */
@NullMarked
package org.watergraph.ingest.staging;

import org.jspecify.annotations.NullMarked;

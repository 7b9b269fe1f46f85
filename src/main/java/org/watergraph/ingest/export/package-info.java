/** Writes exports, and recognizes an unmodified export as a backup to restore. */
@NullMarked
package org.watergraph.ingest.export;

import org.jspecify.annotations.NullMarked;

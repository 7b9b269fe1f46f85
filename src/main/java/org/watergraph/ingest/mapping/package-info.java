/** Interprets the columns and values of a table, and maps its rows to assets and pipes. */
@NullMarked
package org.watergraph.ingest.mapping;

import org.jspecify.annotations.NullMarked;

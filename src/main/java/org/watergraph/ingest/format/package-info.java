/** Reads file formats as rows of text with a geometry. Nothing here depends on the water model. */
@NullMarked
package org.watergraph.ingest.format;

import org.jspecify.annotations.NullMarked;

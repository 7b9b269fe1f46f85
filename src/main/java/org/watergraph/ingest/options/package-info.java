/** The user's options for an import. */
@NullMarked
package org.watergraph.ingest.options;

import org.jspecify.annotations.NullMarked;

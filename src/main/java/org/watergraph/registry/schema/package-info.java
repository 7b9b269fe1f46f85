/** The registry's tables, dialects, settings and migrations. */
@NullMarked
package org.watergraph.registry.schema;

import org.jspecify.annotations.NullMarked;

/**
 * The SQL storage of incidents. It is a database of its own, so that it works beside a read-only
 * registry and is never locked or emptied by an import.
 */
@NullMarked
package org.watergraph.operations;

import org.jspecify.annotations.NullMarked;

/** Imports, merges, backups and restores. */
@NullMarked
package org.watergraph.registry.load;

import org.jspecify.annotations.NullMarked;

/** Transactions, row mapping and the change logs, which the other registry packages share. */
@NullMarked
package org.watergraph.registry.jdbc;

import org.jspecify.annotations.NullMarked;

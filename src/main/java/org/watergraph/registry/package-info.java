/** The system of record, in SQL: SQLite by default, or Db2. The graph is derived from it. */
@NullMarked
package org.watergraph.registry;

import org.jspecify.annotations.NullMarked;

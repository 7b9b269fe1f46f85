/** Search by id and name. */
@NullMarked
package org.watergraph.registry.search;

import org.jspecify.annotations.NullMarked;

/** Assets, pipes, their registry records and their roles. */
@NullMarked
package org.watergraph.model;

import org.jspecify.annotations.NullMarked;

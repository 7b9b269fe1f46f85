/**
 * Two-tier spatial search: the store reads the cells that cover a shape, and exact geometry filters
 * their assets.
 */
@NullMarked
package org.watergraph.region;

import org.jspecify.annotations.NullMarked;

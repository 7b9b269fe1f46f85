/**
 * The graph in pages of primitive arrays. A single writer copies the pages that a batch changes and
 * publishes a new root, so readers get a consistent snapshot without locking.
 */
@NullMarked
package org.watergraph.store.memory;

import org.jspecify.annotations.NullMarked;

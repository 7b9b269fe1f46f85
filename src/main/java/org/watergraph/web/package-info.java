/**
 * The HTTP layer. This package holds what all endpoints share; each subpackage is one group of
 * them.
 */
@NullMarked
package org.watergraph.web;

import org.jspecify.annotations.NullMarked;

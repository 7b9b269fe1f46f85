/** Turns a failure of assets and pipes into pressures, tank levels and hours of storage. */
@NullMarked
package org.watergraph.simulation;

import org.jspecify.annotations.NullMarked;

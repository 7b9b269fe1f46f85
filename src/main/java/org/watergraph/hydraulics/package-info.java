/**
 * The extended-period hydraulic solver. {@link org.watergraph.hydraulics.HydraulicSolver} is its
 * entry point.
 */
@NullMarked
package org.watergraph.hydraulics;

import org.jspecify.annotations.NullMarked;

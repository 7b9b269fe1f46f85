/** Derives a hydraulic model from a registry's records, and reports the data that they lack. */
@NullMarked
package org.watergraph.simulation.network;

import org.jspecify.annotations.NullMarked;

/** The part of a hydraulic model that the registry holds in tables of its own, and its rows. */
@NullMarked
package org.watergraph.hydraulics.storage;

import org.jspecify.annotations.NullMarked;

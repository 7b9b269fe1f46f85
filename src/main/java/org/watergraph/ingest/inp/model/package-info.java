/** Reads and writes hydraulic models in EPANET's INP format. */
@NullMarked
package org.watergraph.ingest.inp.model;

import org.jspecify.annotations.NullMarked;

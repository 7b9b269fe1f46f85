/**
 * Head loss as a function of flow, for each type of link. Flows are in L/s and heads in m. Physical
 * constants are EPANET's, since models are calibrated with them.
 */
@NullMarked
package org.watergraph.hydraulics.headloss;

import org.jspecify.annotations.NullMarked;

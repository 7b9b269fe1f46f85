/**
 * The immutable hydraulic model. Elements refer to each other by id. Values are metric, with the
 * unit in the name; a pressure is in metres of head.
 */
@NullMarked
package org.watergraph.hydraulics.model;

import org.jspecify.annotations.NullMarked;

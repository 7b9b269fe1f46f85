/** The endpoints for incidents, field state and interruption reports. */
@NullMarked
package org.watergraph.web.incidents;

import org.jspecify.annotations.NullMarked;

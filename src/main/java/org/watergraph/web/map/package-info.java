/** The map's viewport endpoint. Clients page through a network by bounding box. */
@NullMarked
package org.watergraph.web.map;

import org.jspecify.annotations.NullMarked;

/** The use cases, with no HTTP types. */
@NullMarked
package org.watergraph.service;

import org.jspecify.annotations.NullMarked;

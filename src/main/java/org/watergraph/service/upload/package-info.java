/** Uploaded files, which are checked and reported on, and imported only once confirmed. */
@NullMarked
package org.watergraph.service.upload;

import org.jspecify.annotations.NullMarked;

/** The endpoints for uploading and importing files. */
@NullMarked
package org.watergraph.web.imports;

import org.jspecify.annotations.NullMarked;

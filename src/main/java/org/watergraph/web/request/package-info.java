/**
 * Binds requests to records: the query string to {@code @ParameterObject} arguments, and JSON to
 * {@code @RequestBody} arguments. Every error names the parameter or field that caused it.
 */
@NullMarked
package org.watergraph.web.request;

import org.jspecify.annotations.NullMarked;

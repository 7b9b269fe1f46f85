/** The import report: how the files were interpreted, and their errors and warnings. */
@NullMarked
package org.watergraph.ingest.report;

import org.jspecify.annotations.NullMarked;

/**
 * Imports users' files and exports canonical ones. {@code ImportPipeline} runs the steps in order;
 * each subpackage is one step.
 */
@NullMarked
package org.watergraph.ingest;

import org.jspecify.annotations.NullMarked;

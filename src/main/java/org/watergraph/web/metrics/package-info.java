/** Prometheus metrics. Recording a request costs one map lookup and a few additions. */
@NullMarked
package org.watergraph.web.metrics;

import org.jspecify.annotations.NullMarked;

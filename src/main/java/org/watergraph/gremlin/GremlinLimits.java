package org.watergraph.gremlin;

import java.time.Duration;

/**
 * The resource limits of one query.
 *
 * @param timeout includes the wait for a permit
 * @param memoryBytes the maximum retained size, including results
 */
public record GremlinLimits(Duration timeout, int maxResults, long memoryBytes) {
  /** The maximum size of a script, or of a driver's message. */
  public static final int MAX_REQUEST_BYTES = 256 * 1024;

  /** TinkerPop's query planning cannot be interrupted, and is superlinear in the step count. */
  static final int MAX_STEPS = 1000;
}

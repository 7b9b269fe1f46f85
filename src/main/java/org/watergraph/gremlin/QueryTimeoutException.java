package org.watergraph.gremlin;

import java.time.Duration;
import org.watergraph.common.ServiceUnavailableException;

/** A Gremlin query exceeded its timeout. */
public final class QueryTimeoutException extends ServiceUnavailableException {
  QueryTimeoutException(Duration timeout) {
    super(
        "The query was not done within its time limit of %,d ms. Ask for less: dedup() inside a repeat() stops it from listing every path"
            .formatted(timeout.toMillis()));
  }
}

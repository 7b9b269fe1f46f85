package org.watergraph.common;

/** No complete result is possible now: the graph is not ready, or a database is unavailable. */
public class ServiceUnavailableException extends RuntimeException {
  public ServiceUnavailableException(String message) {
    super(message);
  }

  public ServiceUnavailableException(String message, Throwable cause) {
    super(message, cause);
  }
}

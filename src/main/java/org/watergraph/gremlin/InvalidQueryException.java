package org.watergraph.gremlin;

import org.watergraph.common.InvalidRequestException;

/** A query has a mistake that prevents it from running. */
public final class InvalidQueryException extends InvalidRequestException {
  private final transient Diagnostic diagnostic;

  InvalidQueryException(Diagnostic diagnostic) {
    super(Kind.BAD_INPUT, diagnostic.message());
    this.diagnostic = diagnostic;
  }

  public Diagnostic getDiagnostic() {
    return diagnostic;
  }
}

package org.watergraph.common;

/**
 * A user's request is invalid. The message names the cause and is shown verbatim: in a problem
 * response, or on the command line with no stack trace.
 */
public class InvalidRequestException extends RuntimeException {
  /** The category, which determines the HTTP status. */
  public enum Kind {
    BAD_INPUT,
    UNKNOWN_ID,
    CONFLICT,
    TOO_LARGE,
    UNPROCESSABLE
  }

  private final Kind kind;

  public InvalidRequestException(Kind kind, String message) {
    super(message);
    this.kind = kind;
  }

  public static InvalidRequestException forBadInput(String message) {
    return new InvalidRequestException(Kind.BAD_INPUT, message);
  }

  public static InvalidRequestException forUnknownId(String message) {
    return new InvalidRequestException(Kind.UNKNOWN_ID, message);
  }

  public static InvalidRequestException forTooLarge(String message) {
    return new InvalidRequestException(Kind.TOO_LARGE, message);
  }

  public Kind getKind() {
    return kind;
  }
}

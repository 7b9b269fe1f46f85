package org.watergraph.ingest.report;

/** One row is invalid. The reader records the cause and continues with the next row. */
public final class InvalidRowException extends RuntimeException {
  private static final int MAX_QUOTE_LENGTH = 60;

  public InvalidRowException(String cause) {
    super(cause, null, false, false);
  }

  /** Quotes and truncates a value from a file, for use in a message. */
  public static String quoteValue(String value) {
    return '"'
        + (value.length() > MAX_QUOTE_LENGTH ? value.substring(0, MAX_QUOTE_LENGTH) + "..." : value)
        + '"';
  }

  public ImportIssue toIssue(RowLocation location) {
    return ImportIssue.Kind.UNREADABLE_ROW
        .createIssue(String.valueOf(getMessage()))
        .withLocation(location);
  }
}

package org.watergraph.registry.schema;

import java.sql.SQLException;
import java.util.Set;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.dao.DataIntegrityViolationException;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.common.ServiceUnavailableException;

/** Classifies the exceptions of the JDBC drivers. */
public final class SqlErrors {
  /** Db2's, then Derby's. SQLite has no SQL states. */
  private static final Set<String> MISSING_TABLE_STATES = Set.of("42704", "42X05");

  private static final String VALUE_TOO_LONG_STATE = "22001";

  private SqlErrors() {}

  /** Returns an exception for an invalid value, a permanent failure or a transient one. */
  public static RuntimeException translateException(Exception failure) {
    String message = getDatabaseMessage(failure);
    if (failure instanceof DataIntegrityViolationException
        || message.startsWith("[SQLITE_CONSTRAINT")) {
      return InvalidRequestException.forBadInput("The registry refused a value: " + message);
    }
    return PermanentSqlException.isPermanent(failure)
        ? new PermanentSqlException(message)
        : new ServiceUnavailableException("The registry is unavailable: " + message, failure);
  }

  /** Returns the driver's message, without the statement that Spring prepends. */
  public static String getDatabaseMessage(Exception failure) {
    Throwable cause = NestedExceptionUtils.getMostSpecificCause(failure);
    if (cause instanceof SQLException batch && batch.getNextException() != null) {
      cause = batch.getNextException();
    }
    String message = String.valueOf(cause.getMessage());
    // The message for an overlong value may quote it, and it may be an address.
    return failure.getCause() instanceof SQLException error
            && VALUE_TOO_LONG_STATE.equals(error.getSQLState())
        ? message.replaceFirst("(?s) '.*'", "")
        : message;
  }

  static boolean isMissingTable(Exception failure) {
    return failure.getCause() instanceof SQLException cause
        && (MISSING_TABLE_STATES.contains(String.valueOf(cause.getSQLState()))
            || getDatabaseMessage(failure).contains("no such table"));
  }
}

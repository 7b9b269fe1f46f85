package org.watergraph.registry.schema;

import java.sql.SQLException;
import java.util.Set;
import org.springframework.core.NestedExceptionUtils;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;
import org.watergraph.common.ServiceUnavailableException;

/** A registry failure that requires a repair of its schema, grants, credentials or file. */
public final class PermanentSqlException extends ServiceUnavailableException {
  /** Unsupported feature, data, authentication, schema name, and syntax or access rule. */
  private static final Set<String> SQL_STATE_CLASSES = Set.of("0A", "22", "28", "3F", "42");

  private static final Set<SQLiteErrorCode> SQLITE_CODES =
      Set.of(
          SQLiteErrorCode.SQLITE_ERROR,
          SQLiteErrorCode.SQLITE_PERM,
          SQLiteErrorCode.SQLITE_READONLY,
          SQLiteErrorCode.SQLITE_CORRUPT,
          SQLiteErrorCode.SQLITE_AUTH,
          SQLiteErrorCode.SQLITE_NOTADB);

  public PermanentSqlException(String reason) {
    super("The registry needs repair: " + reason);
  }

  static boolean isPermanent(Exception failure) {
    if (NestedExceptionUtils.getMostSpecificCause(failure) instanceof SQLiteException sqlite) {
      return SQLITE_CODES.contains(SQLiteErrorCode.getErrorCode(sqlite.getErrorCode()));
    }
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof SQLException sql
          && SQL_STATE_CLASSES.contains("%.2s".formatted(sql.getSQLState()))) {
        return true;
      }
    }
    return false;
  }
}

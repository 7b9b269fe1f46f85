package org.watergraph.registry.jdbc;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** One of {@link RecordRowMapper}'s read methods. */
@FunctionalInterface
public interface RecordReader<T> {
  /** Returns null to skip the row. */
  @Nullable T readRecord(RecordRowMapper row) throws SQLException;
}

package org.watergraph.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A registry's tables exactly as stored, including the values that no record can represent. */
public interface RawRows {
  void writeTo(Sink sink);

  /** A column that the registry's owner added, with its declared SQL type. */
  record Column(String name, String sqlType) {}

  /** Receives each table's header, then that table's rows. */
  interface Sink {
    void startTable(String tableName, List<String> standardColumns, List<Column> customColumns);

    /** The standard values, then the custom ones: each null, String, Long, Double or byte[]. */
    void addRow(@Nullable Object[] values);
  }
}

package org.watergraph.ingest.format;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A CSV file or a GIS layer. It can be read repeatedly, and holds no open resource between reads. A
 * file that is not in the expected format throws {@link
 * org.watergraph.common.InvalidRequestException}.
 */
public interface InputTable {
  /**
   * The properties of a table, apart from its rows.
   *
   * @param name its name in messages
   * @param layer its own name, with no directory or extension
   * @param spatial whether it is a GIS layer, whose rows have a geometry
   * @param crs the coordinate system that it declares, as a code or as well-known text
   */
  record Metadata(
      String name, String layer, List<String> columns, boolean spatial, @Nullable String crs) {}

  Metadata getMetadata();

  /** Returns warnings about the file itself. */
  default List<String> getWarnings() {
    return List.of();
  }

  /** Passes rows until {@code handler} returns false, and returns whether all rows were read. */
  boolean readWhile(Predicate<TableRow> handler);

  default boolean hasRow(Predicate<TableRow> predicate) {
    return !readWhile(predicate.negate());
  }

  default void forEachRow(Consumer<TableRow> handler) {
    readWhile(
        row -> {
          handler.accept(row);
          return true;
        });
  }
}

package org.watergraph.ingest.report;

/**
 * The location of a record in its file.
 *
 * @param line a line of text or a layer's feature number, from 1; 0 means the entire file
 */
public record RowLocation(String file, int line) {
  /** The location of records that a merge reads from the registry. */
  public static final RowLocation REGISTRY = new RowLocation("the registry", 0);

  public static RowLocation forFile(String file) {
    return new RowLocation(file, 0);
  }

  @Override
  public String toString() {
    return line == 0 ? file : file + ":" + line;
  }
}

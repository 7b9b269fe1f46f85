package org.watergraph.ingest.format;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.watergraph.ingest.report.ImportIssueCollector;

/** Opens the files of one import format. Extensions are in lower case, without the dot. */
public interface FormatReader {
  /** Returns the format's name in messages. */
  String getName();

  Set<String> getExtensions();

  /** Returns the extensions of files that accompany this format's, and are not opened alone. */
  default Set<String> getSidecarExtensions() {
    return Set.of();
  }

  /** Returns the tables of {@code source}, and reports anything skipped to {@code issues}. */
  List<InputTable> openTables(InputFile source, ImportIssueCollector issues) throws IOException;
}

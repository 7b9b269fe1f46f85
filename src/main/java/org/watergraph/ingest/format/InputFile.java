package org.watergraph.ingest.format;

import java.nio.file.Path;
import java.util.Locale;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.ingest.report.ImportIssue.Kind;
import org.watergraph.ingest.report.ImportIssueCollector;
import org.watergraph.ingest.report.RowLocation;

/**
 * A file to read.
 *
 * @param name its name in messages, which for a file in a zip or an upload is not its path
 * @param explicit whether the user named this file, rather than a directory or zip that contains it
 */
public record InputFile(Path path, String name, boolean explicit) {
  /** Returns the file name without its extension. */
  public String getBaseName() {
    return path.getFileName().toString().replaceFirst("\\.[^.]*$", "");
  }

  /** Returns the extension in lower case, without the dot. */
  public String getExtension() {
    String file = path.getFileName().toString();
    return file.substring(Math.min(file.length(), getBaseName().length() + 1))
        .toLowerCase(Locale.ROOT);
  }

  /** Reports that this file, or a layer of it, is not imported. */
  public void reportSkipped(String cause, ImportIssueCollector issues) {
    issues.addIssue(Kind.LEFT_OUT.createIssue(cause).withLocation(RowLocation.forFile(name)));
  }

  public InvalidRequestException createException(String cause) {
    return InvalidRequestException.forBadInput(name + ": " + cause);
  }
}

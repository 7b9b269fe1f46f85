package org.watergraph.ingest.report;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** An error or warning, with its location in the files and on the map where it has one. */
public record ImportIssue(
    String severity,
    Kind kind,
    String message,
    @Nullable String file,
    @Nullable Integer line,
    @Nullable String id,
    @Nullable Double lng,
    @Nullable Double lat) {

  /** Errors, then warnings, in order of priority. The names are public: they appear in reports. */
  public enum Kind {
    UNREADABLE_ROW(true),
    DUPLICATE_ID(true),
    MISSING_ASSET(true),
    MISSING_PIPE(true),
    /** The only error that skipping rows cannot resolve. */
    ARROWS(true),
    NOT_CONNECTED(false),
    FIELD_STATE(false),
    NO_SOURCE(false),
    NO_CUSTOMERS(false),
    SNAP(false),
    ATTACHED(false),
    COORDINATES(false),
    HYDRAULICS(false),
    VALVE_TYPE(false),
    PIECE(false),
    UNFED(false),
    NEAR_MISS(false),
    FAR_APART(false),
    LEFT_OUT(false),
    READING(false);

    private final boolean error;

    Kind(boolean error) {
      this.error = error;
    }

    public boolean isError() {
      return error;
    }

    public ImportIssue createIssue(String message) {
      return new ImportIssue(
          error ? "error" : "warning", this, message, null, null, null, null, null);
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public ImportIssue withLocation(RowLocation location) {
    Integer number = location.line() == 0 ? null : location.line();
    return new ImportIssue(severity, kind, message, location.file(), number, id, lng, lat);
  }

  public ImportIssue withSuffix(String suffix) {
    return new ImportIssue(severity, kind, message + suffix, file, line, id, lng, lat);
  }

  public ImportIssue withId(String subjectId) {
    return new ImportIssue(severity, kind, message, file, line, subjectId, lng, lat);
  }

  public ImportIssue withCoordinates(double longitude, double latitude) {
    return new ImportIssue(severity, kind, message, file, line, id, longitude, latitude);
  }

  public RowLocation toLocation() {
    return new RowLocation(file == null ? "" : file, line == null ? 0 : line);
  }

  @Override
  public String toString() {
    return file == null ? message : toLocation() + ": " + message;
  }
}

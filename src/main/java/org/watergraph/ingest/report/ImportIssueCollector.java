package org.watergraph.ingest.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.ingest.report.ImportIssue.Kind;

/** Collects the content of the report. It retains every error, but only the first warnings. */
public final class ImportIssueCollector {
  static final int MAX_LISTED_PER_KIND = 100;
  public static final int MAX_ERRORS = 100_000;

  private final Map<Kind, List<ImportIssue>> issuesByKind = new EnumMap<>(Kind.class);
  private final Map<Kind, Integer> counts = new EnumMap<>(Kind.class);
  private final List<ImportReport.File> files = new ArrayList<>();
  private int errorCount;
  private boolean backup;

  /** For an unmodified export, whose invalid rows are restored, and so are only warnings. */
  public static ImportIssueCollector createForBackup() {
    ImportIssueCollector findings = new ImportIssueCollector();
    findings.backup = true;
    return findings;
  }

  public boolean isBackup() {
    return backup;
  }

  public void addIssue(ImportIssue issue) {
    addIssue(issue.kind(), () -> issue);
  }

  /** Counts an issue that may occur millions of times, and creates it only if it will be listed. */
  public void addIssue(Kind kind, Supplier<ImportIssue> issue) {
    if (backup && kind.isError()) {
      addIssue(Kind.READING, () -> convertToWarning(issue.get()));
      return;
    }
    if (counts.merge(kind, 1, Integer::sum) <= MAX_LISTED_PER_KIND || kind.isError()) {
      issuesByKind.computeIfAbsent(kind, none -> new ArrayList<>()).add(issue.get());
    }
    if (kind.isError() && ++errorCount > MAX_ERRORS) {
      throw InvalidRequestException.forBadInput(
          "More than 100,000 rows are in error, so reading stopped. The first is "
              + getErrors().getFirst());
    }
  }

  private static ImportIssue convertToWarning(ImportIssue error) {
    return Kind.READING
        .createIssue(
            error.message() + "; the row is restored as it was stored, and is not counted here")
        .withLocation(error.toLocation());
  }

  public void addFile(ImportReport.File file) {
    files.add(file);
  }

  public List<ImportIssue> getErrors() {
    return issuesByKind.values().stream()
        .flatMap(List::stream)
        .filter(p -> p.kind().isError())
        .toList();
  }

  List<ImportIssue> getListedIssues() {
    return issuesByKind.values().stream()
        .flatMap(ofKind -> ofKind.stream().limit(MAX_LISTED_PER_KIND))
        .toList();
  }

  Map<Kind, Integer> getCounts() {
    return counts;
  }

  List<ImportReport.File> getFiles() {
    return files.stream().sorted(Comparator.comparing(ImportReport.File::name)).toList();
  }
}

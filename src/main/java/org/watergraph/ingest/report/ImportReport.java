package org.watergraph.ingest.report;

import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.watergraph.ingest.report.ImportIssue.Kind;
import org.watergraph.model.ReplaceSummary;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.json.JsonMapper;

/**
 * What an import read and found.
 *
 * @param ok whether it may be loaded: there are no errors, or their rows are skipped
 * @param merge what a merge would change, or null if this is none
 * @param refresh what a refresh would change, or null if this is none
 * @param replace what a replace would discard, or null if the registry holds no data to discard
 * @param skipped the number of rows left out for their errors
 * @param counts the total number of problems of each kind
 * @param problems the first hundred of each kind, errors first
 */
public record ImportReport(
    boolean ok,
    @JsonUnwrapped Network network,
    @Nullable Changes merge,
    @Nullable RefreshSummary refresh,
    @Nullable ReplaceSummary replace,
    int skipped,
    int errors,
    int warnings,
    List<File> files,
    Map<Kind, Integer> counts,
    List<ImportIssue> problems) {

  /**
   * The network that the files make. In a merge, the counts of records are those that the files
   * bring, and the rest describes the merged network.
   *
   * @param extent west, south, east and north
   * @param precision the geohash precision that suits its density
   */
  public record Network(
      int assets,
      int pipes,
      int history,
      Map<String, Integer> types,
      String direction,
      boolean schematic,
      @Nullable List<Double> extent,
      int pieces,
      int unfed,
      int precision) {}

  /**
   * What a merge changes. A record that the files give as it is stored counts nowhere.
   *
   * @param removed parts and junctions that an import generated, and that the files' pipes no
   *     longer have
   * @param history the number of history entries that are added
   * @param hydraulics the number of patterns, curves, rules and other hydraulic entries that change
   */
  public record Changes(Count added, Count updated, Count removed, int history, int hydraulics) {}

  /** A number of records. */
  public record Count(int assets, int pipes) {}

  /**
   * How one file or layer was understood.
   *
   * @param columns from each column to its meaning
   * @param types from each word that was interpreted to the type that it gave
   */
  public record File(
      String name,
      String holds,
      int rows,
      @Nullable String crs,
      Map<String, String> columns,
      Map<String, String> types) {}

  public static ImportReport createReport(
      Network network,
      @Nullable Changes merge,
      @Nullable RefreshSummary refresh,
      ImportIssueCollector issues,
      boolean skipBadRows) {
    List<ImportIssue> errors = issues.getErrors();
    int all = issues.getCounts().values().stream().mapToInt(Integer::intValue).sum();
    boolean ok = errors.isEmpty() || (skipBadRows && !issues.getCounts().containsKey(Kind.ARROWS));
    long rows = errors.stream().map(ImportIssue::toLocation).distinct().count();
    return new ImportReport(
        ok,
        network,
        merge,
        refresh,
        null,
        ok ? (int) rows : 0,
        errors.size(),
        all - errors.size(),
        issues.getFiles(),
        issues.getCounts(),
        issues.getListedIssues());
  }

  public ImportReport withReplaceSummary(@Nullable ReplaceSummary summary) {
    return new ImportReport(
        ok, network, merge, refresh, summary, skipped, errors, warnings, files, counts, problems);
  }

  /** Returns this report with further warnings, which come before the others. */
  public ImportReport withWarnings(List<ImportIssue> added) {
    Map<Kind, Integer> newCounts = new EnumMap<>(Kind.class);
    newCounts.putAll(counts);
    added.forEach(issue -> newCounts.merge(issue.kind(), 1, Integer::sum));
    List<ImportIssue> issues =
        Stream.concat(problems.stream(), added.stream())
            .sorted(Comparator.comparing(ImportIssue::kind))
            .toList();
    return new ImportReport(
        ok,
        network,
        merge,
        refresh,
        replace,
        skipped,
        errors,
        warnings + added.size(),
        files,
        newCounts,
        issues);
  }

  public String toJson() {
    return JsonMapper.builder()
            .changeDefaultPropertyInclusion(all -> all.withValueInclusion(Include.NON_NULL))
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .enable(SerializationFeature.INDENT_OUTPUT)
            .build()
            .writeValueAsString(this)
        + "\n";
  }

  /** The report as a terminal shows it. */
  public String toText() {
    return ReportFormatter.formatReport(this);
  }
}

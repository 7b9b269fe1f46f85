package org.watergraph.ingest.report;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.watergraph.ingest.report.ImportIssue.Kind;
import org.watergraph.model.ReplaceSummary;

/** Formats a report for a terminal. */
final class ReportFormatter {
  private static final int MAX_SHOWN_PER_KIND = 10;

  private final StringBuilder text = new StringBuilder();

  static String formatReport(ImportReport report) {
    ReportFormatter formatter = new ReportFormatter();
    report.files().forEach(formatter::appendFile);
    formatter.appendNetwork(report.network());
    ImportReport.Changes merge = report.merge();
    if (merge != null) {
      formatter.appendLine("  added: " + formatCount(merge.added()));
      formatter.appendLine("  updated: " + formatCount(merge.updated()));
      formatter.appendLine("  removed: " + formatCount(merge.removed()));
      formatter.appendLine("  history entries added: " + merge.history());
      formatter.appendLine("  hydraulic entries changed: " + merge.hydraulics());
    }
    report
        .counts()
        .forEach((kind, count) -> formatter.appendIssues(kind, count, report.problems()));
    RefreshSummary refresh = report.refresh();
    if (refresh != null) {
      formatter.appendRefreshSummary(refresh);
    }
    ReplaceSummary replace = report.replace();
    if (replace != null) {
      formatter.appendReplaceSummary(replace);
    }
    formatter.appendLine("");
    formatter.appendLine(
        formatCount(report.errors(), "error")
            + ", "
            + formatCount(report.warnings(), "warning")
            + (report.skipped() > 0
                ? "; " + formatCount(report.skipped(), "row") + " skipped."
                : "."));
    return formatter.text.toString();
  }

  private void appendFile(ImportReport.File file) {
    String crs = file.crs() == null ? "" : ", in " + file.crs();
    appendLine(file.name() + ": " + formatCount(file.rows(), "row") + " of " + file.holds() + crs);
    appendMappings("columns", file.columns());
    appendMappings("types", file.types());
  }

  private void appendMappings(String title, Map<String, String> mappings) {
    if (!mappings.isEmpty()) {
      appendLine(
          mappings.entrySet().stream()
              .map(m -> m.getKey() + (m.getKey().equals(m.getValue()) ? "" : " -> " + m.getValue()))
              .collect(joining(", ", "  " + title + ": ", "")));
    }
  }

  private void appendNetwork(ImportReport.Network network) {
    appendLine("");
    appendLine(
        formatCount(network.assets(), "asset")
            + " and "
            + formatCount(network.pipes(), "pipe")
            + " in "
            + formatCount(network.pieces(), "piece")
            + (network.history() > 0
                ? ", with " + formatCount(network.history(), "past event")
                : ""));
    if (!network.types().isEmpty()) {
      appendLine(
          network.types().entrySet().stream()
              .map(type -> String.format(Locale.ROOT, "%,d %s", type.getValue(), type.getKey()))
              .collect(joining(", ", "  types: ", "")));
    }
    appendLine("  flow direction: " + network.direction());
    List<Double> extent = network.extent();
    if (network.schematic()) {
      appendLine("  place: schematic, with no base map; --crs puts a model on the map");
    } else if (extent != null) {
      appendLine(
          String.format(
              Locale.ROOT, "  place: lng, lat from %.4f, %.4f to %.4f, %.4f", extent.toArray()));
    }
    appendLine(
        "  best geohash precision for its density: GEOHASH_PRECISION=" + network.precision());
  }

  private void appendRefreshSummary(RefreshSummary summary) {
    appendLine("");
    appendLine("Refreshing the registry:");
    appendLine("  added: " + formatCount(summary.added()));
    appendLine("  updated: " + formatCount(summary.updated()));
    appendLine("  removed: " + formatCount(summary.removed()));
    appendLine("  history entries added: " + summary.history());
    appendLine("  hydraulic entries changed: " + summary.hydraulics());
    appendIds("removes", summary.removedIds().assets(), "asset");
    appendIds("removes", summary.removedIds().pipes(), "pipe");
    for (String kind : List.of("asset", "pipe")) {
      appendIds("opens", listStatusChangeIds(summary, kind, "open"), "closed " + kind);
      appendIds("closes", listStatusChangeIds(summary, kind, "closed"), "open " + kind);
    }
    appendIds("cuts supply to", listSupplyChangeIds(summary, false), "customer");
    appendIds("restores supply to", listSupplyChangeIds(summary, true), "customer");
  }

  private static List<String> listStatusChangeIds(
      RefreshSummary summary, String kind, String status) {
    return summary.statusChanges().stream()
        .filter(change -> change.kind().equals(kind) && change.status().equals(status))
        .map(RefreshSummary.StatusChange::id)
        .toList();
  }

  private static List<String> listSupplyChangeIds(RefreshSummary summary, boolean supplied) {
    return summary.supplyChanges().stream()
        .filter(change -> change.supplied() == supplied)
        .map(RefreshSummary.SupplyChange::id)
        .toList();
  }

  private void appendIds(String verb, List<String> ids, String noun) {
    List<String> firstIds = ids.stream().limit(MAX_SHOWN_PER_KIND).toList();
    appendIdSample(verb, new ReplaceSummary.IdSample(ids.size(), firstIds), noun);
  }

  private void appendReplaceSummary(ReplaceSummary summary) {
    appendLine("");
    appendLine(
        "Replacing the registry's %s and %s:"
            .formatted(
                formatCount(summary.assets().total(), "asset"),
                formatCount(summary.pipes().total(), "pipe")));
    appendLosses(summary.assets(), "asset");
    appendLosses(summary.pipes(), "pipe");
    if (summary.modelDiscarded()) {
      appendLine("  discards the hydraulic model");
    }
    appendLine(
        "  discards %s and keeps %s"
            .formatted(
                formatCount(summary.historyDiscarded(), "past event"),
                formatCount(summary.historyKept(), "past event")));
  }

  private void appendLosses(ReplaceSummary.Losses losses, String noun) {
    appendIdSample("removes", losses.removed(), noun);
    if (losses.overwritten() > 0) {
      appendLine("  overwrites values of " + formatCount(losses.overwritten(), noun));
    }
    appendIdSample("opens", losses.opened(), "closed " + noun);
    appendIdSample("closes", losses.closed(), "open " + noun);
  }

  private void appendIdSample(String verb, ReplaceSummary.IdSample sample, String noun) {
    if (sample.count() > 0) {
      String ids =
          String.join(", ", sample.ids()) + (sample.count() > sample.ids().size() ? ", ..." : "");
      appendLine("  " + verb + " " + formatCount(sample.count(), noun) + ": " + ids);
    }
  }

  private void appendIssues(Kind kind, int count, List<ImportIssue> issues) {
    appendLine("");
    appendLine((kind.isError() ? "Error: " : "Warning: ") + kind.toString().replace('_', ' '));
    issues.stream()
        .filter(p -> p.kind() == kind)
        .limit(MAX_SHOWN_PER_KIND)
        .forEach(p -> appendLine("  " + p));
    if (count > MAX_SHOWN_PER_KIND) {
      appendLine(String.format(Locale.ROOT, "  and %,d more", count - MAX_SHOWN_PER_KIND));
    }
  }

  /** Control characters in a file must not reach the terminal. */
  private void appendLine(String line) {
    text.append(line.replaceAll("\\p{Cc}", "?")).append('\n');
  }

  private static String formatCount(ImportReport.Count records) {
    return formatCount(records.assets(), "asset") + " and " + formatCount(records.pipes(), "pipe");
  }

  private static String formatCount(int number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }
}

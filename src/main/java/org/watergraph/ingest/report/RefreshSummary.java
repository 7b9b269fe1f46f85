package org.watergraph.ingest.report;

import java.util.List;
import org.watergraph.ingest.report.ImportReport.Count;

/**
 * What a refresh changes. Every list is complete and sorted by id.
 *
 * @param statusChanges the assets, and then the pipes, that remain and are opened or closed
 * @param supplyChanges the customers that remain and gain or lose a path from a source
 * @param history the number of history entries that are added
 * @param hydraulics the number of keys that change in the hydraulic tables
 */
public record RefreshSummary(
    Count added,
    Count updated,
    Count removed,
    RecordIds removedIds,
    List<StatusChange> statusChanges,
    List<SupplyChange> supplyChanges,
    int history,
    int hydraulics) {

  /** The ids of some assets and pipes. */
  public record RecordIds(List<String> assets, List<String> pipes) {}

  /**
   * A record's new status.
   *
   * @param kind {@code asset} or {@code pipe}
   * @param status {@code open} or {@code closed}
   */
  public record StatusChange(String id, String kind, String status) {}

  /** Whether a customer has supply after the refresh. */
  public record SupplyChange(String id, boolean supplied) {}

  public boolean changesRecords() {
    Count zero = new Count(0, 0);
    return !List.of(added, updated, removed).equals(List.of(zero, zero, zero))
        || history + hydraulics > 0;
  }
}

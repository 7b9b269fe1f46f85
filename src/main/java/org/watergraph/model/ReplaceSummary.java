package org.watergraph.model;

import java.util.List;

/**
 * What replacing a registry's records with an import's would discard.
 *
 * @param modelDiscarded whether the registry has hydraulic rows and the import has none
 */
public record ReplaceSummary(
    Losses assets, Losses pipes, int historyDiscarded, int historyKept, boolean modelDiscarded) {

  /**
   * The effect on the registry's assets, or on its pipes.
   *
   * @param total the number that the registry holds
   * @param removed those whose ids the import lacks
   * @param overwritten those for which the import has any other value
   * @param opened those that are closed in the registry and open in the import
   * @param closed those that are open in the registry and closed in the import
   */
  public record Losses(
      int total, IdSample removed, int overwritten, IdSample opened, IdSample closed) {}

  /** A number of records, and the first ids in sort order. */
  public record IdSample(int count, List<String> ids) {}
}

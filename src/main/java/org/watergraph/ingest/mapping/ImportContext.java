package org.watergraph.ingest.mapping;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.watergraph.ingest.options.ImportOptions;
import org.watergraph.ingest.report.RowLocation;
import org.watergraph.ingest.staging.ProvidedColumns;
import org.watergraph.ingest.staging.RegistryMerger;
import org.watergraph.ingest.staging.StagedNetwork;

/** The state that the layers of one import share, and pass to the later stages. */
public final class ImportContext {
  private final StagedNetwork network;
  private final ImportOptions options;
  private final @Nullable RegistryMerger merge;
  private final boolean export;
  private final Map<String, String> pipeIdByCustomer = new HashMap<>();
  private final Map<String, ProvidedColumns> columnsByFile = new HashMap<>();
  private boolean geometryJoinNeeded;
  private final Map<String, BitSet> assumedOneWayLines = new TreeMap<>();

  /**
   * @param merge null unless the files are to be merged into a registry
   * @param export whether the files are our own, so that every word is meant as it stands
   */
  public ImportContext(
      StagedNetwork network,
      ImportOptions options,
      @Nullable RegistryMerger merge,
      boolean export) {
    this.network = network;
    this.options = options;
    this.merge = merge;
    this.export = export;
  }

  /** Returns the id of the pipe that each customer names. */
  public Map<String, String> getPipeIdByCustomer() {
    return pipeIdByCustomer;
  }

  /** Returns whether any element can only be connected by geometry. */
  public boolean needsGeometryJoin() {
    return geometryJoinNeeded;
  }

  /** For each file, the lines whose pipes were read as one-way because nothing said otherwise. */
  public Map<String, BitSet> getAssumedOneWayLines() {
    return assumedOneWayLines;
  }

  /** Returns the columns of each layer of assets or pipes that has been read. */
  public Map<String, ProvidedColumns> getColumnsByFile() {
    return columnsByFile;
  }

  void requireGeometryJoin() {
    geometryJoinNeeded = true;
  }

  void markOneWayAssumed(RowLocation origin) {
    assumedOneWayLines.computeIfAbsent(origin.file(), file -> new BitSet()).set(origin.line());
  }

  StagedNetwork getNetwork() {
    return network;
  }

  ImportOptions getOptions() {
    return options;
  }

  @Nullable StagedNetwork getStoredNetwork() {
    return merge == null ? null : merge.getStored();
  }

  @Nullable RegistryMerger getMerge() {
    return merge;
  }

  boolean isExport() {
    return export;
  }
}

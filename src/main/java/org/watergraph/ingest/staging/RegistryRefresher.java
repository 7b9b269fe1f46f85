package org.watergraph.ingest.staging;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.watergraph.ingest.report.RowLocation;
import org.watergraph.ingest.staging.Replacements.StoredPart;
import org.watergraph.model.AssetAttribute;
import org.watergraph.model.AssetRecord;
import org.watergraph.model.Attribute;
import org.watergraph.model.Pipe;
import org.watergraph.model.PipeAttribute;
import org.watergraph.model.PipeRecord;

/**
 * Reconciles a network that was built from the files alone, exactly as in a first import, with the
 * registry's: generated records get their stored ids, and columns that the files lack keep their
 * stored values.
 */
public final class RegistryRefresher {
  private static final Set<Attribute> MODEL_ATTRIBUTES =
      Set.of(
          AssetAttribute.TYPE,
          AssetAttribute.DEMAND_LPS,
          AssetAttribute.ELEVATION_M,
          AssetAttribute.HEAD_M,
          AssetAttribute.DIAMETER_M,
          AssetAttribute.LEVEL_M,
          AssetAttribute.MIN_LEVEL_M,
          AssetAttribute.MAX_LEVEL_M,
          PipeAttribute.TWO_WAY,
          PipeAttribute.STATUS,
          PipeAttribute.LENGTH_M,
          PipeAttribute.DIAMETER_MM,
          PipeAttribute.GEOMETRY,
          PipeAttribute.ROUGHNESS);
  private static final ProvidedColumns MODEL_COLUMNS =
      new ProvidedColumns(MODEL_ATTRIBUTES, Set.of("tag", "description", "valve_type"), Set.of());

  /** A model gives a status to its pumps and valves, and none to its nodes. */
  private static final ProvidedColumns MODEL_DEVICE_COLUMNS =
      new ProvidedColumns(
          Set.of(AssetAttribute.TYPE, AssetAttribute.STATUS), MODEL_COLUMNS.specs(), Set.of());

  /** For a service pipe, a valve's stub, or a pipe on one side of a pump or valve. */
  private static final ProvidedColumns CONNECTOR_COLUMNS =
      new ProvidedColumns(
          Set.of(PipeAttribute.TWO_WAY, PipeAttribute.GEOMETRY), Set.of(), Set.of());

  private final StagedNetwork staged;
  private final RegistrySnapshot snapshot;
  private final StagedNetwork stored;
  private final Set<String> modelFiles;
  private int firstGeneratedAsset;
  private int firstGeneratedPipe;

  private record Renamed<R>(String previousId, R record, RowLocation origin, boolean isDirected) {}

  /**
   * @param modelFiles the names of the INP files
   */
  public RegistryRefresher(
      StagedNetwork staged, RegistrySnapshot snapshot, Set<String> modelFiles) {
    this.staged = staged;
    this.snapshot = snapshot;
    this.stored = snapshot.getNetwork();
    this.modelFiles = modelFiles;
  }

  /** Call before the connector runs: every later record is one that it generated. */
  public void markInputRecords() {
    firstGeneratedAsset = staged.getAssets().getHandleLimit();
    firstGeneratedPipe = staged.getPipes().getHandleLimit();
  }

  /**
   * Updates the staged records, and returns their differences from the registry.
   *
   * @param assumedOneWayLines for each file, the lines whose pipes are one-way only by default
   */
  public ChangeSet reconcileRecords(
      Map<String, ProvidedColumns> columnsByFile, Map<String, BitSet> assumedOneWayLines) {
    Map<String, ProvidedColumns> allColumns = new HashMap<>(columnsByFile);
    modelFiles.forEach(file -> allColumns.put(file, MODEL_COLUMNS));
    Map<String, String> junctionIds =
        GeneratedIdMatcher.matchJunctions(staged, stored, firstGeneratedAsset);
    Map<String, String> partIds =
        GeneratedIdMatcher.matchParts(staged, stored, firstGeneratedPipe, junctionIds);
    reconcileAssets(junctionIds, allColumns);
    reconcilePipes(junctionIds, partIds, allColumns, assumedOneWayLines);
    return ChangeSet.createForRefresh(staged, stored, !modelFiles.isEmpty());
  }

  private void reconcileAssets(
      Map<String, String> junctionIds, Map<String, ProvidedColumns> columnsByFile) {
    StagedRecords<AssetRecord> assets = staged.getAssets();
    List<Renamed<AssetRecord>> renamed = new ArrayList<>();
    for (int handle : assets.streamHandles().toArray()) {
      AssetRecord original = assets.get(handle);
      RowLocation origin = assets.getOrigin(handle);
      String previousId = original.asset().id();
      String id = junctionIds.getOrDefault(previousId, previousId);
      AssetRecord record =
          id.equals(previousId)
              ? original
              : original.toBuilder().set(AssetAttribute.ID, id).build();
      AssetRecord predecessor = stored.getAssets().findRecord(id);
      if (predecessor != null && !predecessor.equals(record)) {
        ProvidedColumns columns =
            junctionIds.containsKey(previousId)
                ? ProvidedColumns.NONE
                : modelFiles.contains(origin.file())
                        && RegistryMerger.DEVICE_ID.matcher(id).matches()
                    ? MODEL_DEVICE_COLUMNS
                    : columnsByFile.getOrDefault(origin.file(), ProvidedColumns.NONE);
        record = RefreshValueRetainer.retainAssetValues(record, predecessor, columns);
      }
      if (!id.equals(previousId)) {
        renamed.add(new Renamed<>(previousId, record, origin, false));
      } else if (!record.equals(original)) {
        staged.put(record, origin);
      }
    }
    // One record's new id may be another's previous id.
    renamed.forEach(entry -> assets.rejectId(entry.previousId));
    for (Renamed<AssetRecord> entry : renamed) {
      staged.put(entry.record, entry.origin);
      assets.reinstateId(entry.record.asset().id());
    }
  }

  private void reconcilePipes(
      Map<String, String> junctionIds,
      Map<String, String> partIds,
      Map<String, ProvidedColumns> columnsByFile,
      Map<String, BitSet> assumedOneWayLines) {
    StagedRecords<PipeRecord> pipes = staged.getPipes();
    List<Renamed<PipeRecord>> renamed = new ArrayList<>();
    for (int handle : pipes.streamHandles().toArray()) {
      PipeRecord original = pipes.get(handle);
      RowLocation origin = pipes.getOrigin(handle);
      String previousId = original.pipe().id();
      PipeRecord record = renamePipe(original, partIds, junctionIds);
      PipeRecord predecessor = findPredecessor(record);
      if (predecessor != null && !predecessor.equals(record)) {
        BitSet assumedLines = assumedOneWayLines.get(origin.file());
        boolean isConnector =
            (handle >= firstGeneratedPipe && !partIds.containsKey(previousId))
                || RegistryMerger.DEVICE_PIPE_ID
                    .matcher(RegistrySnapshot.getOriginalId(record))
                    .matches();
        record =
            RefreshValueRetainer.retainPipeValues(
                record,
                predecessor,
                isConnector
                    ? CONNECTOR_COLUMNS
                    : columnsByFile.getOrDefault(origin.file(), CONNECTOR_COLUMNS),
                isSameRoute(record.pipe(), predecessor.pipe()),
                assumedLines != null && assumedLines.get(origin.line()));
      }
      if (!record.pipe().id().equals(previousId)) {
        renamed.add(new Renamed<>(previousId, record, origin, staged.hasFlowDirection(handle)));
      } else if (!record.equals(original)) {
        staged.put(record, origin, staged.hasFlowDirection(handle));
      }
    }
    renamed.forEach(entry -> pipes.rejectId(entry.previousId));
    for (Renamed<PipeRecord> entry : renamed) {
      staged.put(entry.record, entry.origin, entry.isDirected);
      pipes.reinstateId(entry.record.pipe().id());
    }
  }

  private static PipeRecord renamePipe(
      PipeRecord record, Map<String, String> partIds, Map<String, String> junctionIds) {
    Pipe pipe = record.pipe();
    return partIds.isEmpty() && junctionIds.isEmpty()
        ? record
        : record.toBuilder()
            .set(PipeAttribute.ID, partIds.getOrDefault(pipe.id(), pipe.id()))
            .set(PipeAttribute.FROM, junctionIds.getOrDefault(pipe.from(), pipe.from()))
            .set(PipeAttribute.TO, junctionIds.getOrDefault(pipe.to(), pipe.to()))
            .build();
  }

  /** Returns the stored pipe with the same id, or else the stored part that this one overlaps. */
  private @Nullable PipeRecord findPredecessor(PipeRecord record) {
    PipeRecord sameId = stored.getPipes().findRecord(record.pipe().id());
    if (sameId != null
        && (!sameId.specs().containsKey(RegistrySnapshot.PART_OF)
            || PartValueInheritance.hasSameEnds(record.pipe(), sameId.pipe()))) {
      return sameId;
    }
    List<StoredPart> parts =
        snapshot.findParts(RegistrySnapshot.getOriginalId(record)).stream()
            .filter(part -> snapshot.hasEnds(part.pipe()))
            .map(part -> new StoredPart(part, stored.getGeometry(part.pipe())))
            .toList();
    return parts.isEmpty()
        ? sameId
        : PartValueInheritance.findPredecessor(parts, staged.getGeometry(record.pipe())).record();
  }

  private boolean isSameRoute(Pipe pipe, Pipe storedPipe) {
    return PartValueInheritance.hasSameEnds(pipe, storedPipe)
        && snapshot.hasEnds(storedPipe)
        && Stream.of(pipe.from(), pipe.to()).noneMatch(this::hasMoved);
  }

  private boolean hasMoved(String assetId) {
    int asset = staged.getAssets().findHandle(assetId);
    int storedAsset = stored.getAssets().findHandle(assetId);
    return staged.getLng(asset) != stored.getLng(storedAsset)
        || staged.getLat(asset) != stored.getLat(storedAsset);
  }
}

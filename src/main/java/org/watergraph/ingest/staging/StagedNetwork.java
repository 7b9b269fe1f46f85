package org.watergraph.ingest.staging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.watergraph.ingest.report.InvalidRowException.quoteValue;
import static org.watergraph.ingest.staging.StagedRecords.NONE;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.watergraph.geo.Earth;
import org.watergraph.geo.Line;
import org.watergraph.ingest.report.ImportIssue;
import org.watergraph.ingest.report.ImportIssue.Kind;
import org.watergraph.ingest.report.ImportIssueCollector;
import org.watergraph.ingest.report.InvalidRowException;
import org.watergraph.ingest.report.RowLocation;
import org.watergraph.model.Asset;
import org.watergraph.model.AssetRecord;
import org.watergraph.model.AssetRole;
import org.watergraph.model.AssetTypes;
import org.watergraph.model.HistoryEntry;
import org.watergraph.model.Pipe;
import org.watergraph.model.PipeAttribute;
import org.watergraph.model.PipeRecord;
import org.watergraph.model.RecordStream;

/**
 * The network being imported. Topology and coordinates stay in memory, in columns; complete records
 * are kept on disk. Readers add to it in any order, and later steps replace the records that they
 * change.
 */
public final class StagedNetwork implements AutoCloseable {
  /** The id at a pipe end whose asset must be resolved from geometry. */
  public static final String UNRESOLVED_END = "";

  /** The maximum plausible distance between two features that are connected. */
  public static final double MAX_CONNECTION_DISTANCE_M = 200;

  private static final int MAX_ID_BYTES = 255;

  private final ImportIssueCollector issues;
  private final StagedRecords<AssetRecord> assets = new StagedRecords<>(RecordCodec.ASSETS);
  private final StagedRecords<PipeRecord> pipes = new StagedRecords<>(RecordCodec.PIPES);
  private final TempRecordFile<HistoryEntry> history = new TempRecordFile<>(RecordCodec.HISTORY);

  private final StagedHydraulics hydraulics = new StagedHydraulics();
  private final Map<String, String> internedTypes = new HashMap<>();
  private final List<String> types = new ArrayList<>();
  private final DoubleArrayList lngs = new DoubleArrayList();
  private final DoubleArrayList lats = new DoubleArrayList();
  private final BitSet closedAssets = new BitSet();

  private final IntArrayList fromAssets = new IntArrayList();
  private final IntArrayList toAssets = new IntArrayList();
  private final BitSet twoWayPipes = new BitSet();
  private final BitSet closedPipes = new BitSet();
  private final BitSet undirectedPipes = new BitSet();

  private RecordStream.@Nullable Sink forwardingSink;

  public StagedNetwork(ImportIssueCollector issues) {
    this.issues = issues;
  }

  /**
   * Forwards each added record to {@code sink}, until one is not final, is out of order or is
   * replaced.
   */
  public void forwardTo(RecordStream.@Nullable Sink sink) {
    forwardingSink = sink;
  }

  /** Whether the forwarding sink has received exactly the staged records. */
  public boolean isForwarding() {
    return forwardingSink != null;
  }

  public ImportIssueCollector getIssues() {
    return issues;
  }

  public StagedRecords<AssetRecord> getAssets() {
    return assets;
  }

  public StagedRecords<PipeRecord> getPipes() {
    return pipes;
  }

  public TempRecordFile<HistoryEntry> getHistory() {
    return history;
  }

  /** These rows are never forwarded. */
  public StagedHydraulics getHydraulics() {
    return hydraulics;
  }

  /** Adds a row's asset. A second row with its id is an error. */
  public void add(AssetRecord record, RowLocation origin) {
    Asset asset = record.asset();
    int handle = assets.internId(requireValidId(asset.id()));
    if (assets.isDefined(handle)) {
      reportDuplicate(assets, handle, record, origin, handle);
    } else {
      put(handle, record, origin);
      forwardRecord(pipes.getHandleLimit() == 0, sink -> sink.acceptAsset(record));
    }
  }

  /**
   * Adds a row's pipe. A second row with its id is an error.
   *
   * @param hasFlowDirection whether it is known to point in the normal flow direction
   */
  public void add(PipeRecord record, RowLocation origin, boolean hasFlowDirection) {
    int handle = pipes.internId(requireValidId(record.pipe().id()));
    PipeRecord measured = withComputedLength(record);
    if (pipes.isDefined(handle)) {
      reportDuplicate(pipes, handle, measured, origin, getFromAsset(handle));
    } else {
      put(handle, measured, origin, hasFlowDirection);
      forwardRecord(
          hasFlowDirection(handle) && getFromAsset(handle) != NONE && getToAsset(handle) != NONE,
          sink -> sink.acceptPipe(measured));
    }
  }

  public void add(HistoryEntry entry) {
    history.add(entry);
    forwardRecord(true, sink -> sink.acceptHistory(entry));
  }

  private void forwardRecord(boolean isFinal, Consumer<RecordStream.Sink> write) {
    if (forwardingSink != null && isFinal) {
      write.accept(forwardingSink);
    } else {
      forwardingSink = null;
    }
  }

  /** Adds an asset or replaces the one with its id. */
  public void put(AssetRecord record, RowLocation origin) {
    forwardingSink = null;
    put(assets.internId(record.asset().id()), record, origin);
  }

  /** Adds a pipe or replaces the one with its id. */
  public void put(PipeRecord record, RowLocation origin, boolean hasFlowDirection) {
    forwardingSink = null;
    put(pipes.internId(record.pipe().id()), record, origin, hasFlowDirection);
  }

  private void put(int handle, AssetRecord record, RowLocation origin) {
    assets.set(handle, record, origin);
    while (types.size() <= handle) {
      types.add("");
      lngs.add(0);
      lats.add(0);
    }
    Asset asset = record.asset();
    types.set(handle, internedTypes.computeIfAbsent(asset.type(), first -> first));
    lngs.set(handle, asset.lng());
    lats.set(handle, asset.lat());
    closedAssets.set(handle, asset.closed());
  }

  private void put(int handle, PipeRecord record, RowLocation origin, boolean hasFlowDirection) {
    pipes.set(handle, record, origin);
    while (fromAssets.size() <= handle) {
      fromAssets.add(NONE);
      toAssets.add(NONE);
    }
    Pipe pipe = record.pipe();
    fromAssets.set(
        handle, pipe.from().equals(UNRESOLVED_END) ? NONE : assets.internId(pipe.from()));
    toAssets.set(handle, pipe.to().equals(UNRESOLVED_END) ? NONE : assets.internId(pipe.to()));
    twoWayPipes.set(handle, pipe.twoWay());
    closedPipes.set(handle, pipe.closed());
    undirectedPipes.set(handle, pipe.twoWay() && !hasFlowDirection);
  }

  /** Rejects both of two differing rows, so that the result does not depend on row order. */
  private <R> void reportDuplicate(
      StagedRecords<R> records, int handle, R record, RowLocation origin, int nearbyAsset) {
    String id = records.getId(handle);
    RowLocation first = records.getOrigin(handle);
    boolean differs = !records.get(handle).equals(record) || records.isRejected(handle);
    issues.addIssue(createDuplicateIssue(id, first, differs, nearbyAsset).withLocation(origin));
    if (differs && !records.isRejected(handle)) {
      issues.addIssue(createDuplicateIssue(id, origin, true, nearbyAsset).withLocation(first));
      records.rejectId(id);
    }
  }

  private ImportIssue createDuplicateIssue(
      String id, RowLocation other, boolean differs, int nearbyAsset) {
    String message =
        differs ? "the id " + quoteValue(id) + " is also used at " : quoteValue(id) + " repeats ";
    ImportIssue issue = Kind.DUPLICATE_ID.createIssue(message + other).withId(id);
    return nearbyAsset != NONE && assets.isDefined(nearbyAsset)
        ? issue.withCoordinates(getLng(nearbyAsset), getLat(nearbyAsset))
        : issue;
  }

  private static String requireValidId(String id) {
    if (id.length() > MAX_ID_BYTES / 3 && id.getBytes(UTF_8).length > MAX_ID_BYTES) {
      throw new InvalidRowException(
          "the id " + quoteValue(id) + " is longer than " + MAX_ID_BYTES + " bytes");
    }
    return id;
  }

  /**
   * Stores a length computed from the geometry, so that readers of the registry need not compute
   * it.
   */
  public static PipeRecord withComputedLength(PipeRecord record) {
    Pipe pipe = record.pipe();
    Line line = pipe.geometry();
    return line == null || pipe.lengthM() != null
        ? record
        : record.toBuilder().set(PipeAttribute.LENGTH_M, line.getLengthM()).build();
  }

  public String getType(int asset) {
    return types.get(asset);
  }

  public AssetRole getRole(int asset) {
    return AssetTypes.getRole(getType(asset));
  }

  /** Returns whether {@code asset} is a pump, a tank or a source. */
  public boolean isFacility(int asset) {
    return getRole(asset).isSupply() || getType(asset).equals("Pump");
  }

  public double getLng(int asset) {
    return lngs.getDouble(asset);
  }

  public double getLat(int asset) {
    return lats.getDouble(asset);
  }

  public double getDistanceM(int asset, double lng, double lat) {
    return Earth.getDistanceM(getLng(asset), getLat(asset), lng, lat);
  }

  public boolean isClosed(int asset) {
    return closedAssets.get(asset);
  }

  /** Returns a pipe's start asset, or {@link StagedRecords#NONE} while that end is unresolved. */
  public int getFromAsset(int pipe) {
    return fromAssets.getInt(pipe);
  }

  public int getToAsset(int pipe) {
    return toAssets.getInt(pipe);
  }

  public boolean hasFlowDirection(int pipe) {
    return !undirectedPipes.get(pipe);
  }

  boolean isTwoWay(int pipe) {
    return twoWayPipes.get(pipe);
  }

  boolean canCarryWater(int pipe) {
    return !closedPipes.get(pipe) && !isClosed(getFromAsset(pipe)) && !isClosed(getToAsset(pipe));
  }

  /** Returns a pipe's geometry, or else the straight line between its assets. */
  public Line getGeometry(Pipe pipe) {
    Line line = pipe.geometry();
    if (line != null) {
      return line;
    }
    int from = assets.findHandle(pipe.from());
    int to = assets.findHandle(pipe.to());
    return new Line(getLng(from), getLat(from), getLng(to), getLat(to));
  }

  /** Creates an issue with the asset's id, row location and coordinates. */
  public ImportIssue createIssue(Kind kind, int asset, String message) {
    return kind.createIssue(message)
        .withLocation(assets.getOrigin(asset))
        .withId(assets.getId(asset))
        .withCoordinates(getLng(asset), getLat(asset));
  }

  @Override
  public void close() {
    assets.close();
    pipes.close();
    history.close();
  }
}

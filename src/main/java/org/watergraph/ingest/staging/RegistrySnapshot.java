package org.watergraph.ingest.staging;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.watergraph.ingest.report.ImportIssueCollector;
import org.watergraph.ingest.report.RowLocation;
import org.watergraph.model.AssetRecord;
import org.watergraph.model.HistoryEntry;
import org.watergraph.model.HydraulicRow;
import org.watergraph.model.Pipe;
import org.watergraph.model.PipeRecord;
import org.watergraph.model.RecordStream;

/**
 * A registry's records as a merge or a refresh read them. What an earlier import generated is
 * recognised by its id and by the spec {@code part_of}, which is all that any release has stored
 * about it.
 */
public final class RegistrySnapshot implements RecordStream.Sink, AutoCloseable {
  static final String PART_OF = "part_of";

  private static final Pattern MULTIPART_SUFFIX = Pattern.compile(":part\\d+$");

  private final StagedNetwork network = new StagedNetwork(new ImportIssueCollector());
  private final Map<String, List<String>> partIdsByOriginalId = new HashMap<>();

  @Override
  public void acceptAsset(AssetRecord asset) {
    network.put(asset, RowLocation.REGISTRY);
  }

  @Override
  public void acceptPipe(PipeRecord record) {
    network.put(record, RowLocation.REGISTRY, true);
    String id = record.pipe().id();
    String originalId = getOriginalId(record);
    Stream.of(originalId, getFeatureId(originalId))
        .distinct()
        .filter(key -> !key.equals(id))
        .forEach(key -> partIdsByOriginalId.computeIfAbsent(key, k -> new ArrayList<>()).add(id));
  }

  @Override
  public void acceptHistory(HistoryEntry entry) {
    network.add(entry);
  }

  @Override
  public void acceptHydraulicRow(HydraulicRow row) {
    network.getHydraulics().addRow(row);
  }

  public StagedNetwork getNetwork() {
    return network;
  }

  boolean hasAsset(String id) {
    return network.getAssets().isPresent(network.getAssets().findHandle(id));
  }

  boolean hasPipe(String id) {
    return network.getPipes().isPresent(network.getPipes().findHandle(id));
  }

  Set<String> getSplitPipeIds() {
    return partIdsByOriginalId.keySet();
  }

  /** Returns the pipe with this id, if there is one, and then the parts that were split from it. */
  List<PipeRecord> findParts(String id) {
    return Stream.concat(Stream.of(id), partIdsByOriginalId.getOrDefault(id, List.of()).stream())
        .filter(this::hasPipe)
        .map(partId -> network.getPipes().get(network.getPipes().findHandle(partId)))
        .toList();
  }

  /** Returns the stubs that a valve layer inserted at the ends of {@code parts}. */
  List<PipeRecord> findStubs(List<PipeRecord> parts) {
    return parts.stream()
        .flatMap(part -> Stream.of(part.pipe().from(), part.pipe().to()))
        .filter(id -> id.startsWith("iso:") && hasPipe(id))
        .distinct()
        .map(id -> network.getPipes().get(network.getPipes().findHandle(id)))
        .filter(stub -> isStub(stub.pipe()) && !parts.contains(stub))
        .filter(stub -> parts.stream().anyMatch(part -> isStubOf(stub.pipe(), part)))
        .toList();
  }

  /** Whether the assets at both ends exist, so that {@code pipe} has a geometry. */
  boolean hasEnds(Pipe pipe) {
    return hasAsset(pipe.from()) && hasAsset(pipe.to());
  }

  static String getOriginalId(PipeRecord record) {
    return record.specs().getOrDefault(PART_OF, record.pipe().id());
  }

  /** The id of a multipart feature, given that of one of its lines. */
  static String getFeatureId(String lineId) {
    return lineId.contains(":part") ? MULTIPART_SUFFIX.matcher(lineId).replaceFirst("") : lineId;
  }

  /** The end of a stub that is not its valve. */
  static String getStubNode(Pipe stub) {
    return stub.from().equals(stub.id()) ? stub.to() : stub.from();
  }

  /** The link in a stub's id, {@code iso:LINK:NODE}. */
  static String getStubLink(Pipe stub) {
    return stub.id()
        .substring("iso:".length(), stub.id().length() - getStubNode(stub).length() - 1);
  }

  private static boolean isStub(Pipe pipe) {
    return (pipe.from().equals(pipe.id()) || pipe.to().equals(pipe.id()))
        && pipe.id().substring("iso:".length()).endsWith(":" + getStubNode(pipe));
  }

  private static boolean isStubOf(Pipe stub, PipeRecord part) {
    return getOriginalId(part).contains(getStubLink(stub));
  }

  @Override
  public void close() {
    network.close();
  }
}

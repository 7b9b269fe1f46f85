package org.watergraph.service;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.watergraph.common.ServiceUnavailableException;
import org.watergraph.geo.Line;
import org.watergraph.graph.GraphStore;
import org.watergraph.model.AssetRecord;
import org.watergraph.model.HistoryEntry;
import org.watergraph.model.Pipe;
import org.watergraph.model.PipeRecord;
import org.watergraph.registry.Registry;
import org.watergraph.registry.jdbc.InvalidValue;
import org.watergraph.registry.load.RegistryContents;
import org.watergraph.sync.ReplicationService;
import org.watergraph.trace.Element;
import org.watergraph.trace.ElementId;

/** Reads records from the registry, and fails fast while it is known to be unavailable. */
@Service
public final class RecordService {
  /** {@code problems} describes the record's invalid values. */
  public record AssetDetails(
      AssetRecord record, List<HistoryEntry> history, List<String> problems) {}

  /** {@code geometry} is null for a dangling pipe that has none of its own. */
  public record PipeDetails(PipeRecord record, @Nullable Line geometry, List<String> problems) {}

  public record RegistryStatus(boolean available, boolean demo, boolean importable) {
    private static final RegistryStatus UNAVAILABLE = new RegistryStatus(false, false, false);
  }

  private final Registry registry;
  private final ReplicationService replication;
  private final GraphStore store;

  /** Once true, records are served even while the cluster is unavailable. */
  private volatile boolean seeded;

  RecordService(Registry registry, ReplicationService replication, GraphStore store) {
    this.store = store;
    this.registry = registry;
    this.replication = replication;
    // The cluster may become unavailable before the first request for a record.
    replication.addListener(position -> seeded = true);
  }

  public AssetDetails getAsset(String id) {
    List<String> problems = new ArrayList<>();
    Consumer<InvalidValue> onInvalidValue = value -> problems.add(value.problem());
    AssetRecord record = requireRegistry().findAssets(List.of(id), onInvalidValue).get(id);
    if (record == null) {
      throw ElementId.ofAsset(id).createNotFoundError("id");
    }
    return new AssetDetails(record, registry.findHistory(id, onInvalidValue), problems);
  }

  public PipeDetails getPipe(String id) {
    List<String> problems = new ArrayList<>();
    PipeRecord record =
        requireRegistry().findPipes(List.of(id), value -> problems.add(value.problem())).get(id);
    if (record == null) {
      throw ElementId.ofPipe(id).createNotFoundError("id");
    }
    Pipe pipe = record.pipe();
    Map<String, AssetRecord> ends = registry.findAssets(List.of(pipe.from(), pipe.to()));
    return new PipeDetails(record, findGeometry(pipe, ends), problems);
  }

  /** Returns the names by id, for those of {@code ids} that have one. */
  public Map<String, String> findNames(Element.Kind kind, List<String> ids) {
    checkAvailable();
    return kind == Element.Kind.ASSET ? registry.findAssetNames(ids) : registry.findPipeNames(ids);
  }

  /** Returns the records by id, for those of {@code ids} that exist. */
  public Map<String, AssetRecord> findAssets(List<String> ids) {
    return requireRegistry().findAssets(ids);
  }

  public RegistryStatus getRegistryStatus() {
    try {
      return replication.isRegistryAvailable()
          ? new RegistryStatus(
              true, registry.readContents() == RegistryContents.DEMO, registry.isOwned())
          : RegistryStatus.UNAVAILABLE;
    } catch (ServiceUnavailableException e) {
      return RegistryStatus.UNAVAILABLE;
    }
  }

  /** Throws {@link ServiceUnavailableException} unless records can be read. */
  public void checkAvailable() {
    if (!replication.isRegistryAvailable()) {
      throw new ServiceUnavailableException(
          replication
              .getPermanentFailure()
              .orElse("The registry is unavailable, so records cannot be read just now"));
    }
    seeded = seeded || store.isReady();
    if (!seeded) {
      throw new ServiceUnavailableException("The graph is still being seeded from the registry");
    }
  }

  Registry requireRegistry() {
    checkAvailable();
    return registry;
  }

  /** Returns the explicit geometry, or else a straight line if both ends exist. */
  static @Nullable Line findGeometry(Pipe pipe, Map<String, AssetRecord> assetsById) {
    AssetRecord from = assetsById.get(pipe.from());
    AssetRecord to = assetsById.get(pipe.to());
    if (pipe.geometry() != null || from == null || to == null) {
      return pipe.geometry();
    }
    return new Line(from.asset().lng(), from.asset().lat(), to.asset().lng(), to.asset().lat());
  }
}

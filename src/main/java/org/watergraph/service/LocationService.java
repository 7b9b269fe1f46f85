package org.watergraph.service;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.watergraph.common.ServiceUnavailableException;
import org.watergraph.graph.GraphStore;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.PipeCursor;
import org.watergraph.graph.TraversalMode;
import org.watergraph.model.AssetAttribute;
import org.watergraph.model.AssetRecord;
import org.watergraph.model.MissingValues;
import org.watergraph.trace.Element;
import org.watergraph.trace.ElementId;

/** Describes assets and pipes for a crew that must find them. */
@Service
public final class LocationService {
  /**
   * Where an element is, and its size.
   *
   * @param diameterMm of the pipe, or of the widest pipe at the asset
   * @param lng null for a pipe, which has no single position
   */
  public record ElementLocation(
      String id,
      String kind,
      @Nullable String name,
      @Nullable String address,
      @Nullable Double diameterMm,
      @Nullable Double lng,
      @Nullable Double lat) {}

  private final GraphStore store;
  private final RecordService recordService;

  LocationService(GraphStore store, RecordService recordService) {
    this.store = store;
    this.recordService = recordService;
  }

  /** Omits unknown ids, since an import may have removed a valve that an incident still lists. */
  public List<ElementLocation> findLocations(List<String> assetIds, List<String> pipeIds) {
    Map<String, AssetRecord> records = findRecords(assetIds);
    List<ElementId> ids = ElementId.fromIds(assetIds, pipeIds).stream().distinct().toList();
    return store.executeQuery(
        view ->
            ElementId.findElements(view, ids).stream()
                .map(element -> describeElement(view, element, records))
                .toList());
  }

  /** A plan must stay usable, without names and addresses, while the registry is unavailable. */
  private Map<String, AssetRecord> findRecords(List<String> assetIds) {
    try {
      return recordService.requireRegistry().findAssets(assetIds);
    } catch (ServiceUnavailableException e) {
      return Map.of();
    }
  }

  private static ElementLocation describeElement(
      GraphView view, Element element, Map<String, AssetRecord> records) {
    String id = element.getId(view);
    String kind = element.kind().getExternalName();
    int handle = element.handle();
    if (element.kind() == Element.Kind.PIPE) {
      Double diameterMm = MissingValues.toNull(view.getDiameterMm(handle));
      return new ElementLocation(id, kind, null, null, diameterMm, null, null);
    }
    AssetRecord record = records.get(id);
    return new ElementLocation(
        id,
        kind,
        record == null ? null : record.name(),
        record == null ? null : (String) record.getValue(AssetAttribute.ADDRESS),
        findMaxDiameterMm(view, handle),
        view.getLng(handle),
        view.getLat(handle));
  }

  private static @Nullable Double findMaxDiameterMm(GraphView view, int asset) {
    PipeCursor cursor = view.createCursor(TraversalMode.UNDIRECTED_WITH_CLOSED);
    cursor.setAsset(asset);
    double maxDiameterMm = 0;
    while (cursor.moveNext()) {
      double diameterMm = view.getDiameterMm(cursor.getPipe());
      // A missing diameter is NaN, which Math.max would propagate.
      if (diameterMm > maxDiameterMm) {
        maxDiameterMm = diameterMm;
      }
    }
    return maxDiameterMm > 0 ? maxDiameterMm : null;
  }
}

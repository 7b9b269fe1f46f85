package org.watergraph.web.records;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.geo.BoundingBox;
import org.watergraph.graph.GraphStore;
import org.watergraph.graph.GraphSummary;
import org.watergraph.graph.GraphView;
import org.watergraph.model.UnknownValue;
import org.watergraph.model.UnknownValues;
import org.watergraph.replication.GraphProjection;
import org.watergraph.service.FieldStateGraphStore;
import org.watergraph.service.FieldStateService;
import org.watergraph.service.RecordService;
import org.watergraph.sync.ProjectionJsonCodec;
import org.watergraph.sync.ReplicationService;

@RestController
@Tag(name = "The server")
class StatusController {
  private static final int MAX_LISTED_VALUES = 100;

  private final GraphStore store;
  private final FieldStateService fieldStates;
  private final boolean temporary;
  private final RecordService recordService;
  private final ReplicationService replication;

  record Status(
      long assets,
      long pipes,
      String store,
      int precision,
      @Nullable List<Double> extent,
      String direction,
      boolean schematic,
      long version,
      Instant seededAt,
      long syncLagMs,
      @Nullable String syncError,
      long unknownValueCount,
      List<UnknownValue> unknownValues,
      RecordService.RegistryStatus registry,
      OperationsStatus operations) {}

  /**
   * {@code error} says why field state may be stale; a {@code temporary} database ends with the
   * server.
   */
  record OperationsStatus(
      boolean configured, boolean temporary, long version, @Nullable String error) {}

  StatusController(
      FieldStateGraphStore store,
      RecordService recordService,
      ReplicationService replication,
      FieldStateService fieldStates,
      @Value("${watergraph.operations.temporary:false}") boolean temporary) {
    // verify compares the contents with the registry, so they must not have field state applied.
    this.store = store.getRegistryStore();
    this.fieldStates = fieldStates;
    this.temporary = temporary;
    this.recordService = recordService;
    this.replication = replication;
  }

  @GetMapping("/api/status")
  @Operation(summary = "A summary of the graph, and its replication lag")
  Status getStatus() {
    GraphSummary graph = store.executeQuery(GraphView::getSummary);
    BoundingBox box = graph.extent();
    UnknownValues unknownValues = replication.getUnknownValues();
    return new Status(
        graph.assets(),
        graph.pipes(),
        store.getName(),
        graph.precision(),
        box.isEmpty() ? null : List.of(box.west(), box.south(), box.east(), box.north()),
        graph.provenance().direction().getExternalName(),
        graph.provenance().schematic(),
        graph.version(),
        graph.seededAt(),
        replication.getLag().toMillis(),
        replication.getPermanentFailure().orElse(null),
        unknownValues.streamValues().count(),
        unknownValues.streamValues().limit(MAX_LISTED_VALUES).toList(),
        recordService.getRegistryStatus(),
        new OperationsStatus(
            fieldStates.isConfigured(),
            temporary,
            fieldStates.getVersion(),
            fieldStates.getFailure()));
  }

  @GetMapping("/api/contents/{part}")
  @Operation(summary = "The graph's label, assets or pipes, as verify --url reads them")
  void writeContents(@PathVariable String part, HttpServletResponse response) throws IOException {
    GraphProjection graph = store.getSnapshot().toProjection();
    response.setContentType(MediaType.APPLICATION_JSON_VALUE);
    OutputStream out = response.getOutputStream();
    switch (part) {
      case "label" ->
          ProjectionJsonCodec.writeArray(
              out,
              List.of(new ProjectionJsonCodec.Header(graph.position(), graph.provenance()))
                  ::forEach);
      case "assets" -> ProjectionJsonCodec.writeArray(out, graph::forEachAsset);
      case "pipes" -> ProjectionJsonCodec.writeArray(out, graph::forEachPipe);
      default -> throw InvalidRequestException.forBadInput("part must be label, assets or pipes");
    }
  }
}

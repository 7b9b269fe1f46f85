package org.watergraph.web.response;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Map;
import org.watergraph.model.UnknownValue;
import org.watergraph.service.SearchService.SearchResult;
import org.watergraph.simulation.PressureChart;
import org.watergraph.simulation.PressureReport;
import org.watergraph.simulation.SimulationException;
import org.watergraph.simulation.network.DataGap;

/**
 * The JSON that the mappers stream, as records for the OpenAPI document. They are never
 * instantiated; {@code OpenApiSchemaTest} checks real responses against them.
 */
public final class ResponseSchemas {
  private ResponseSchemas() {}

  record CommonFields(long version, String syncError, Map<String, Layer> drawing) {}

  record Layer(
      int count,
      List<Double> extent,
      boolean clipped,
      List<LayerAsset> assets,
      List<LayerPipe> pipes,
      List<LayerCell> cells) {}

  record LayerAsset(@JsonUnwrapped LocatedAsset asset, int wave) {}

  record LayerPipe(String id, List<List<Double>> line, boolean twoWay, int wave) {}

  record LayerCell(List<Double> bounds, int count, int wave) {}

  record LocatedAsset(String id, String type, double lng, double lat, double health) {}

  record ElementRef(String id, @Schema(allowableValues = {"asset", "pipe"}) String kind) {}

  record Members(List<String> assets, List<String> pipes) {}

  record Totals(int customers, long properties, double demandLps, List<String> critical) {}

  record Customer(
      String id,
      String reason,
      boolean critical,
      String name,
      String address,
      String account,
      String phone,
      int properties,
      String type,
      double lng,
      double lat,
      Map<String, String> specs) {}

  /** With {@code rows=customers}, these and {@code count} replace a query's own fields. */
  record CustomerFields(long properties, List<Customer> customers) {}

  record TraceFields(String start, int count, String direction, List<Integer> waves) {}

  record ImpactValue(String headline, double value, String unit, int unpriced) {}

  public record ImpactResponse(
      @JsonUnwrapped TraceFields trace,
      List<String> downstream,
      ImpactValue impact,
      @JsonUnwrapped CustomerFields customerFields,
      Totals summary,
      @JsonUnwrapped CommonFields common) {}

  public record UpstreamResponse(
      @JsonUnwrapped TraceFields trace,
      List<String> upstream,
      List<String> sources,
      @JsonUnwrapped CommonFields common) {}

  record PrefilterCells(int precision, long cellCount, List<String> cells, int candidates) {}

  record ReplacementValue(double value, String unit, int unpriced) {}

  public record RegionResponse(
      int count,
      List<LocatedAsset> assets,
      ReplacementValue replacement,
      Totals summary,
      PrefilterCells prefilter,
      @JsonUnwrapped CustomerFields customerRows,
      @JsonUnwrapped CommonFields common) {}

  record LossFields(
      Map<String, Integer> counts,
      Map<String, Totals> summary,
      List<String> dry,
      List<String> onStorage,
      List<UnknownValue> unknownValues,
      Pressure pressure,
      int count,
      @JsonUnwrapped CustomerFields customerFields) {}

  record LowRow(@JsonUnwrapped PressureReport.LowCustomer customer, boolean out) {}

  record Pressure(
      @Schema(allowableValues = {"hydraulic", "volume", "none"}) String method,
      SimulationException.Description error,
      double startH,
      double durationH,
      double minPressureM,
      List<DataGap> missing,
      List<DataGap> estimated,
      Totals summary,
      Totals connected,
      int lowCount,
      List<LowRow> low,
      List<PressureReport.TankOutcome> tanks,
      double unservedM3,
      double baselineUnservedM3,
      PressureChart chart,
      PressureFrames map) {}

  record PressureFrames(List<Long> timesH, int count, List<FramePoint> points) {}

  record FramePoint(String id, double lng, double lat, int count, List<PressureSample> pressureM) {}

  @Schema(
      types = {"number", "null"},
      description = "Null while the asset is cut off.")
  record PressureSample() {}

  public record SimulationResponse(
      Pressure pressure,
      List<Long> timesH,
      Map<String, List<PressureSample>> pressureM,
      Map<String, List<Double>> flowLps,
      int count,
      @JsonUnwrapped CustomerFields customerFields,
      @JsonUnwrapped CommonFields common) {}

  record RepairStep(@JsonUnwrapped ElementRef element, int customers, int offStorage) {}

  public record OutageResponse(
      Members failed,
      List<RepairStep> restoreOrder,
      @JsonUnwrapped LossFields loss,
      @JsonUnwrapped CommonFields common) {}

  record BackFeedStep(
      @JsonUnwrapped ElementRef element, int restored, int customers, List<String> alsoClose) {}

  public record IsolationResponse(
      List<String> close,
      List<String> boundary,
      List<String> sourcesInside,
      List<ElementRef> keepClosed,
      List<ElementRef> open,
      List<ElementRef> unsafeToOpen,
      List<BackFeedStep> restore,
      Members segment,
      List<String> alreadyDry,
      List<String> alreadyOnStorage,
      @JsonUnwrapped LossFields loss,
      @JsonUnwrapped CommonFields common) {}

  record LineGeometry(String type, List<List<Double>> coordinates) {}

  record ShortestPath(double lengthM, @JsonUnwrapped Members members, LineGeometry geometry) {}

  public record PathResponse(
      int count, List<ShortestPath> paths, @JsonUnwrapped CommonFields common) {}

  @Schema(
      types = {"number", "null"},
      description = "Null where there is no path.")
  record Distance() {}

  public record DistanceResponse(
      List<String> ids, List<List<Distance>> distances, @JsonUnwrapped CommonFields common) {}

  record RankingEntry(
      @JsonUnwrapped LocatedAsset element,
      int lost,
      int customers,
      int dryCustomers,
      int onStorageCustomers) {}

  public record CriticalityResponse(
      int count, List<RankingEntry> ranking, @JsonUnwrapped CommonFields common) {}

  record ComponentEntry(
      int size, int customers, int sources, String example, List<Double> extent) {}

  public record ComponentsResponse(
      int count, int unfed, List<ComponentEntry> components, @JsonUnwrapped CommonFields common) {}

  public record SearchResponse(int count, boolean more, List<SearchResult> results) {}
}

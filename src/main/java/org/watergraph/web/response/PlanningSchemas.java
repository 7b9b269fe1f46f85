package org.watergraph.web.response;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.watergraph.model.UnknownValue;
import org.watergraph.web.response.ResponseSchemas.CommonFields;
import org.watergraph.web.response.ResponseSchemas.CustomerFields;
import org.watergraph.web.response.ResponseSchemas.LocatedAsset;
import org.watergraph.web.response.ResponseSchemas.Members;
import org.watergraph.web.response.ResponseSchemas.Totals;

/** The planning responses, as {@link ResponseSchemas} describes the others. */
public final class PlanningSchemas {
  private PlanningSchemas() {}

  record PlanningNotice(String code, String message) {}

  record SegmentEntry(
      String pipe,
      int customers,
      long properties,
      int onStorage,
      int closeCount,
      int critical,
      double lengthM,
      double breaksPerYear,
      double risk,
      double lng,
      double lat) {}

  record SegmentRank(int rank, int customers, double risk) {}

  record RankedPipe(String id, List<List<Double>> line, @JsonUnwrapped SegmentRank rank) {}

  record RankedCell(List<Double> bounds, int count, String pipe, @JsonUnwrapped SegmentRank rank) {}

  record RankedLayer(
      int count,
      List<Double> extent,
      boolean clipped,
      List<LocatedAsset> assets,
      List<RankedPipe> pipes,
      List<RankedCell> cells) {}

  public record SegmentsResponse(
      int count,
      boolean hasRisk,
      List<PlanningNotice> notices,
      List<SegmentEntry> ranking,
      Map<String, RankedLayer> drawing,
      long version,
      String syncError) {}

  record ValveEntry(
      @JsonUnwrapped LocatedAsset valve, int addedCustomers, String pipe, LocalDate lastOperated) {}

  public record ValvesResponse(
      int count,
      List<PlanningNotice> notices,
      List<ValveEntry> ranking,
      @JsonUnwrapped CommonFields common) {}

  record SiteEntry(String asset, String pipe, double meanCustomers, double lng, double lat) {}

  public record ValveSitesResponse(
      int count,
      double meanCustomers,
      List<PlanningNotice> notices,
      List<SiteEntry> sites,
      @JsonUnwrapped CommonFields common) {}

  record PolygonGeometry(String type, List<List<List<Double>>> coordinates) {}

  public record ReachResponse(
      Map<String, Integer> counts,
      Map<String, Totals> summary,
      String direction,
      List<String> close,
      List<String> sourcesInside,
      Members segment,
      List<String> possible,
      List<String> normal,
      PolygonGeometry polygon,
      int count,
      @JsonUnwrapped CustomerFields customerRows,
      List<UnknownValue> unknownValues,
      @JsonUnwrapped CommonFields common) {}
}

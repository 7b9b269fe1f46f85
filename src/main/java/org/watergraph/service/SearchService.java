package org.watergraph.service;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.watergraph.common.Deadline;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.geo.BoundingBox;
import org.watergraph.geo.Coordinate;
import org.watergraph.geo.CoordinateParser;
import org.watergraph.geo.Line;
import org.watergraph.graph.GraphStore;
import org.watergraph.model.AssetRecord;
import org.watergraph.model.Contact;
import org.watergraph.model.MissingValues;
import org.watergraph.model.PipeRecord;
import org.watergraph.model.SpecReader;
import org.watergraph.model.TextNormalizer;
import org.watergraph.registry.Registry;
import org.watergraph.registry.search.NameSearch;

/** Searches the registry's assets and pipes, and recognizes pasted coordinates. */
@Service
public final class SearchService {
  /** Records are read in pages, so that memory does not grow with the result. */
  private static final int PAGE_SIZE = 2_000;

  /** How far outside the network a pasted location may plausibly lie. */
  private static final double EXTENT_MARGIN_DEGREES = 0.5;

  /**
   * One match. A pipe has no {@code type}, and is located at its midpoint.
   *
   * @param kind {@code asset}, {@code pipe}, or {@code location} for pasted coordinates
   * @param gisId the name and value of the spec that matched, if it is a GIS id
   */
  public record SearchResult(
      String kind,
      String id,
      @Nullable String name,
      @Nullable String type,
      @Nullable Double lng,
      @Nullable Double lat,
      @Nullable String address,
      @Nullable String account,
      @Nullable String gisId) {}

  /** If {@code more} is true, counting stopped early and {@code count} is a lower bound. */
  public record MatchCount(int count, boolean more) {}

  private final RecordService recordService;
  private final GraphStore store;

  SearchService(RecordService recordService, GraphStore store) {
    this.recordService = recordService;
    this.store = store;
  }

  /** Passes up to {@code limit} matches to {@code consumer}, best first. */
  public MatchCount searchRecords(String text, int limit, Consumer<SearchResult> consumer) {
    if (text.isBlank()) {
      throw InvalidRequestException.forBadInput("q: must not be blank");
    }
    Registry registry = recordService.requireRegistry();
    NameSearch.Matches matches = registry.getNameSearch().findMatches(text, limit);
    List<NameSearch.Hit> hits = matches.best();
    int count = matches.count();
    Coordinate location = parseLocation(text);
    if (location != null) {
      count++;
      if (limit > 0) {
        consumer.accept(createLocationResult(location));
        hits = hits.subList(0, Math.min(hits.size(), limit - 1));
      }
    }
    for (int from = 0; from < hits.size(); from += PAGE_SIZE) {
      Deadline.checkCurrent();
      List<NameSearch.Hit> page =
          List.copyOf(hits.subList(from, Math.min(hits.size(), from + PAGE_SIZE)));
      List<SearchResult> results = readResults(registry, page, text);
      results.forEach(consumer);
      // A row may have been deleted since it was matched.
      count -= page.size() - results.size();
    }
    return new MatchCount(count, matches.more());
  }

  /** Of two readings, prefers the one that lies in the network. */
  private @Nullable Coordinate parseLocation(String text) {
    List<Coordinate> readings = CoordinateParser.parseReadings(text);
    if (readings.size() < 2) {
      return readings.isEmpty() ? null : readings.getFirst();
    }
    BoundingBox extent =
        store.executeQuery(view -> view.getSummary().extent()).expandBy(EXTENT_MARGIN_DEGREES);
    return readings.stream()
        .filter(reading -> extent.containsPoint(reading.lng(), reading.lat()))
        .findFirst()
        .orElse(readings.getFirst());
  }

  private static SearchResult createLocationResult(Coordinate location) {
    String label = formatDegrees(location.lat()) + ", " + formatDegrees(location.lng());
    return new SearchResult(
        "location", label, null, null, location.lng(), location.lat(), null, null, null);
  }

  private static String formatDegrees(double degrees) {
    return BigDecimal.valueOf(degrees)
        .setScale(6, RoundingMode.HALF_EVEN)
        .stripTrailingZeros()
        .toPlainString();
  }

  private static List<SearchResult> readResults(
      Registry registry, List<NameSearch.Hit> hits, String query) {
    Map<String, PipeRecord> pipes =
        registry.findPipes(
            hits.stream().filter(NameSearch.Hit::pipe).map(NameSearch.Hit::id).toList());
    List<String> assetIds = new ArrayList<>();
    hits.stream().filter(hit -> !hit.pipe()).forEach(hit -> assetIds.add(hit.id()));
    pipes.values().forEach(pipe -> assetIds.addAll(List.of(pipe.pipe().from(), pipe.pipe().to())));
    Map<String, AssetRecord> assets = registry.findAssets(assetIds);
    SpecReader specReader = new SpecReader();
    List<SearchResult> results = new ArrayList<>();
    for (NameSearch.Hit hit : hits) {
      PipeRecord pipe = hit.pipe() ? pipes.get(hit.id()) : null;
      AssetRecord asset = hit.pipe() ? null : assets.get(hit.id());
      if (pipe != null) {
        Line geometry = RecordService.findGeometry(pipe.pipe(), assets);
        Coordinate location =
            geometry == null ? new Coordinate(Double.NaN, Double.NaN) : geometry.getMidpoint();
        results.add(
            new SearchResult(
                "pipe",
                hit.id(),
                pipe.name(),
                null,
                MissingValues.toNull(location.lng()),
                MissingValues.toNull(location.lat()),
                specReader.completeContact(Contact.NONE, pipe.specs()).address(),
                null,
                describeMatchingId(specReader.findGisIds(pipe.specs(), true), query)));
      } else if (asset != null) {
        Contact contact = specReader.readContact(asset);
        results.add(
            new SearchResult(
                "asset",
                hit.id(),
                asset.name(),
                asset.asset().type(),
                MissingValues.toNull(asset.asset().lng()),
                MissingValues.toNull(asset.asset().lat()),
                contact.address(),
                contact.account(),
                describeMatchingId(specReader.findGisIds(asset.specs(), false), query)));
      }
    }
    return results;
  }

  private static @Nullable String describeMatchingId(
      List<Map.Entry<String, String>> gisIds, String query) {
    return gisIds.stream()
        .filter(id -> TextNormalizer.toKey(id.getValue()).contains(TextNormalizer.toKey(query)))
        .min(Comparator.comparingInt(id -> id.getValue().length()))
        .map(id -> id.getKey() + " " + id.getValue())
        .orElse(null);
  }
}

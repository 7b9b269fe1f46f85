package org.watergraph.web.response;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.function.IntFunction;
import org.watergraph.analysis.SegmentRanking;
import org.watergraph.geo.BoundingBox;
import org.watergraph.graph.GraphView;
import org.watergraph.service.PlanningService.SegmentsResult;
import org.watergraph.web.request.ResponseOptions;

/** Maps the ranked segments. The limit does not apply to the drawing, which has every segment. */
public record SegmentsMapper(SegmentsResult result, ResponseOptions options)
    implements ResultMapper {
  @Override
  public GraphView getView() {
    return result.view();
  }

  @Override
  public void writeFields(GraphJsonWriter writer) {
    JsonWriter json = writer.getJson().writeName("count").writeValue(result.order().size());
    json.writeName("has_risk").writeValue(!result.breaksPerYear().isEmpty());
    RankingTable.writeNotices(result.notices(), json);
    RankingTable table = createTable("length_m");
    IntList pipes = listTopPipes();
    json.writeName("ranking").startArray();
    for (int row = 0; row < pipes.size(); row++) {
      json.startObject().writeName("pipe").writeValue(getView().getPipeId(pipes.getInt(row)));
      table.writeColumns(row, json);
      RankingTable.writeLocation(getView().getGeometry(pipes.getInt(row)).getMidpoint(), json);
      json.endObject();
    }
    json.endArray();
    BoundingBox viewport = options.getViewport();
    if (viewport != null) {
      json.writeName("drawing").startObject();
      new SegmentLayer(result, viewport).writeLayer(writer);
      json.endObject();
    }
  }

  @Override
  public List<ResultGroup> createGroups() {
    return List.of();
  }

  /** A download's {@code length_m} is that of the row's own pipe. */
  @Override
  public List<ResultGroup> createDownloadGroups() {
    return List.of(
        createTable("segment_length_m").toGroup("ranking", IntList.of(), listTopPipes()));
  }

  private IntList listTopPipes() {
    return IntArrayList.toList(
        result.order().intStream().limit(options.getMaxCount()).map(result.ranking()::getPipe));
  }

  private RankingTable createTable(String lengthColumn) {
    SegmentRanking ranking = result.ranking();
    RankingTable table = new RankingTable();
    addColumn(table, "customers", ranking::getCustomerCount);
    addColumn(table, "properties", ranking::getPropertyCount);
    addColumn(table, "on_storage", ranking::getOnStorageCount);
    addColumn(table, "close_count", ranking::getCloseCount);
    addColumn(table, "critical", ranking::getCriticalCount);
    addColumn(table, lengthColumn, segment -> Math.rint(ranking.getLengthM(segment) * 1e3) / 1e3);
    if (!result.breaksPerYear().isEmpty()) {
      addColumn(table, "breaks_per_year", result.breaksPerYear()::get);
      addColumn(table, "risk", result::getRisk);
    }
    return table;
  }

  private void addColumn(RankingTable table, String name, IntFunction<Object> segmentValues) {
    table.addColumn(name, row -> segmentValues.apply(result.order().getInt(row)));
  }
}

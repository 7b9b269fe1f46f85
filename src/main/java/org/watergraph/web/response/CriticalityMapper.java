package org.watergraph.web.response;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import org.watergraph.analysis.CriticalityRanking;
import org.watergraph.geo.Coordinate;
import org.watergraph.graph.GraphView;
import org.watergraph.service.AnalysisService.CriticalityResult;
import org.watergraph.trace.Element;

/** Maps the first {@code limit} entries of a ranking; the limit applies to the drawing too. */
public record CriticalityMapper(CriticalityResult result, int limit) implements ResultMapper {
  @Override
  public GraphView getView() {
    return result.view();
  }

  @Override
  public void writeFields(GraphJsonWriter writer) {
    CriticalityRanking ranking = result.ranking();
    IntList handles = getTopHandles();
    JsonWriter json = writer.getJson().writeName("count").writeValue(ranking.getHandles().size());
    json.writeName("ranking").startArray();
    for (int rank = 0; rank < handles.size(); rank++) {
      int handle = handles.getInt(rank);
      json.startObject();
      if (result.kind() == Element.Kind.PIPE) {
        Coordinate midpoint = getView().getGeometry(handle).getMidpoint();
        json.writeName("id").writeValue(getView().getPipeId(handle));
        json.writeName("lng").writeValue(midpoint.lng());
        json.writeName("lat").writeValue(midpoint.lat());
      } else {
        writer.writeAsset(handle);
      }
      json.writeName("lost").writeValue(ranking.getLostCount(rank));
      json.writeName("customers").writeValue(ranking.getCustomerCount(rank));
      json.writeName("dry_customers").writeValue(ranking.getDryCustomerCount(rank));
      json.writeName("on_storage_customers").writeValue(ranking.getOnStorageCustomerCount(rank));
      json.endObject();
    }
    json.endArray();
  }

  @Override
  public List<ResultGroup> createGroups() {
    ResultGroup group =
        result.kind() == Element.Kind.PIPE
            ? new ResultGroup("ranking", IntList.of(), getTopHandles())
            : new ResultGroup("ranking", getTopHandles());
    return List.of(
        group
            .addColumn("lost", result.ranking()::getLostCount)
            .addColumn("customers", result.ranking()::getCustomerCount)
            .addColumn("dry_customers", result.ranking()::getDryCustomerCount)
            .addColumn("on_storage_customers", result.ranking()::getOnStorageCustomerCount));
  }

  private IntList getTopHandles() {
    IntList handles = result.ranking().getHandles();
    return handles.subList(0, Math.min(limit, handles.size()));
  }
}

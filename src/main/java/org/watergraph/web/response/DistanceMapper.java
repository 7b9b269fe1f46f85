package org.watergraph.web.response;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.List;
import org.watergraph.graph.GraphView;
import org.watergraph.service.RouteService.DistanceResult;

/** Maps a distance matrix. */
public record DistanceMapper(DistanceResult result) implements ResultMapper {
  @Override
  public GraphView getView() {
    return result.view();
  }

  @Override
  public void writeFields(GraphJsonWriter writer) {
    writer.writeAllIds("ids", result.assets());
    JsonWriter json = writer.getJson().writeName("distances").startArray();
    for (double[] row : result.rows()) {
      json.startArray();
      Arrays.stream(row).forEach(json::writeValue);
      json.endArray();
    }
    json.endArray();
  }

  @Override
  public List<ResultGroup> createGroups() {
    IntList assets = result.assets();
    ResultGroup group = new ResultGroup("distances", assets);
    for (int i = 0; i < assets.size(); i++) {
      int column = i;
      group.addColumn(
          "to " + getView().getAssetId(assets.getInt(i)), row -> result.rows().get(row)[column]);
    }
    return List.of(group);
  }
}

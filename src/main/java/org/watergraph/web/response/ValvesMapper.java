package org.watergraph.web.response;

import it.unimi.dsi.fastutil.ints.IntList;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.Topology;
import org.watergraph.service.PlanningService.ValvesResult;

/** Maps the first {@code limit} ranked valves; the limit applies to the drawing too. */
public record ValvesMapper(ValvesResult result, int limit) implements ResultMapper {
  @Override
  public GraphView getView() {
    return result.view();
  }

  @Override
  public void writeFields(GraphJsonWriter writer) {
    JsonWriter json = writer.getJson();
    json.writeName("count").writeValue(result.ranking().valves().size());
    RankingTable.writeNotices(result.notices(), json);
    RankingTable table = createTable();
    IntList valves = getTopValves();
    json.writeName("ranking").startArray();
    for (int row = 0; row < valves.size(); row++) {
      json.startObject();
      table.writeColumns(row, writer.writeAsset(valves.getInt(row)));
      json.endObject();
    }
    json.endArray();
  }

  @Override
  public List<ResultGroup> createGroups() {
    return List.of(createTable().toGroup("ranking", getTopValves(), IntList.of()));
  }

  private IntList getTopValves() {
    IntList valves = result.ranking().valves();
    return valves.subList(0, Math.min(limit, valves.size()));
  }

  private RankingTable createTable() {
    return new RankingTable()
        .addColumn("added_customers", result.ranking().addedCustomers()::getInt)
        .addColumn("pipe", this::findPipeId)
        .addColumn("last_operated", this::findLastOperation);
  }

  private @Nullable String findPipeId(int row) {
    int pipe = result.ranking().pipes().getInt(row);
    return pipe == Topology.NONE ? null : getView().getPipeId(pipe);
  }

  private @Nullable String findLastOperation(int row) {
    LocalDate date =
        result.lastOperations().get(getView().getAssetId(result.ranking().valves().getInt(row)));
    return date == null ? null : date.toString();
  }
}

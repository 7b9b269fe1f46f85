package org.watergraph.web.response;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import org.watergraph.graph.GraphView;
import org.watergraph.service.PlanningService.SitesResult;
import org.watergraph.trace.ValveSite;

/** Maps the proposed valve sites. A site is located at its asset. */
public record ValveSitesMapper(SitesResult result) implements ResultMapper {
  @Override
  public GraphView getView() {
    return result.view();
  }

  @Override
  public void writeFields(GraphJsonWriter writer) {
    JsonWriter json = writer.getJson().writeName("count").writeValue(result.sites().size());
    json.writeName("mean_customers").writeValue(result.meanCustomers());
    RankingTable.writeNotices(result.notices(), json);
    RankingTable table = createTable();
    json.writeName("sites").startArray();
    for (int row = 0; row < writer.applyLimit(result.sites().size()); row++) {
      int asset = getSite(row).asset();
      json.startObject().writeName("asset").writeValue(getView().getAssetId(asset));
      table.writeColumns(row, json);
      json.writeName("lng").writeValue(getView().getLng(asset));
      json.writeName("lat").writeValue(getView().getLat(asset)).endObject();
    }
    json.endArray();
  }

  @Override
  public List<ResultGroup> createGroups() {
    IntList pipes = IntArrayList.toList(result.sites().stream().mapToInt(s -> s.site().pipe()));
    return List.of(createSitesGroup(), new ResultGroup("site_pipes", IntList.of(), pipes));
  }

  @Override
  public List<ResultGroup> createDownloadGroups() {
    return List.of(createSitesGroup());
  }

  private ResultGroup createSitesGroup() {
    IntList assets = IntArrayList.toList(result.sites().stream().mapToInt(s -> s.site().asset()));
    return createTable().toGroup("sites", assets, IntList.of());
  }

  private RankingTable createTable() {
    return new RankingTable()
        .addColumn("pipe", row -> getView().getPipeId(getSite(row).pipe()))
        .addColumn("mean_customers", row -> result.sites().get(row).meanCustomers());
  }

  private ValveSite getSite(int row) {
    return result.sites().get(row).site();
  }
}

package org.watergraph.web.response;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import org.watergraph.graph.GraphView;
import org.watergraph.region.Prefilter;
import org.watergraph.service.RegionService.RegionResult;
import org.watergraph.trace.AssetTotals;
import org.watergraph.trace.HandleLists;
import org.watergraph.trace.HandleSet;

/** Maps the assets inside a shape. */
public record RegionMapper(RegionResult result) implements ResultMapper {
  @Override
  public GraphView getView() {
    return result.view();
  }

  @Override
  public void writeFields(GraphJsonWriter writer) {
    IntList assets = result.assets();
    JsonWriter json = writer.getJson().writeName("count").writeValue(assets.size());
    json.writeName("assets").startArray();
    for (int i = 0; i < writer.applyLimit(assets.size()); i++) {
      json.startObject();
      writer.writeAsset(assets.getInt(i)).endObject();
    }
    json.endArray();
    AssetTotals totals = new AssetTotals(getView(), assets);
    json.writeName("replacement").startObject();
    json.writeName("value").writeValue(Math.rint(totals.getCost() * 1e4) / 1e4);
    json.writeName("unit").writeValue("usd");
    json.writeName("unpriced").writeValue(totals.getUnpricedCount()).endObject();
    writer.writeTotals("summary", totals);
    Prefilter prefilter = result.prefilter();
    if (prefilter != null) {
      json.writeName("prefilter").startObject();
      json.writeName("precision").writeValue(prefilter.precision());
      json.writeName("cell_count").writeValue(prefilter.cellCount());
      json.writeName("cells").startArray();
      prefilter.cells().forEach(cell -> json.writeValue(cell.toGeohash()));
      json.endArray().writeName("candidates").writeValue(prefilter.candidates().size()).endObject();
    }
  }

  @Override
  public List<ResultGroup> createGroups() {
    ResultGroup inside = new ResultGroup("inside", result.assets()).affectCustomers();
    Prefilter prefilter = result.prefilter();
    if (prefilter == null) {
      return List.of(inside);
    }
    IntList dropped =
        HandleLists.filterHandles(prefilter.candidates(), HandleSet.fromList(result.assets())::add);
    return List.of(inside, new ResultGroup("dropped", dropped));
  }
}

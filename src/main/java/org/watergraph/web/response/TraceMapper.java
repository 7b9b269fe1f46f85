package org.watergraph.web.response;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.TraversalMode;
import org.watergraph.service.TraceService.ImpactResult;
import org.watergraph.service.TraceService.TraceResult;
import org.watergraph.trace.BreadthFirstTraversal;
import org.watergraph.trace.Element;

/** Maps a downstream or upstream trace. */
public record TraceMapper(TraceResult result) implements ResultMapper {
  /** Writes the fields that an impact adds to its downstream trace. */
  public static void writeImpact(ImpactResult<?> impact, GraphJsonWriter writer) {
    JsonWriter json = writer.getJson().writeName("impact").startObject();
    json.writeName("headline").writeValue("Downstream replacement value at risk");
    json.writeName("value").writeValue(Math.rint(impact.costUsd() * 1e4) / 1e4);
    json.writeName("unit").writeValue("usd");
    json.writeName("unpriced").writeValue(impact.unpricedCount()).endObject();
    writer.writeTotals("summary", impact.totals());
  }

  @Override
  public GraphView getView() {
    return result.view();
  }

  @Override
  public void writeFields(GraphJsonWriter writer) {
    BreadthFirstTraversal traversal = result.traversal();
    JsonWriter json = writer.getJson();
    json.writeName("start").writeValue(getView().getAssetId(traversal.assets().getInt(0)));
    json.writeName("count").writeValue(traversal.getAssetsAfterStarts().size());
    json.writeName("direction")
        .writeValue(getView().getSummary().provenance().direction().getExternalName());
    writer.writeIds(getGroupName(), traversal.getAssetsAfterStarts());
    json.writeName("waves").startArray();
    for (int wave = 1; wave < traversal.waveSizes().size(); wave++) {
      json.writeValue(traversal.waveSizes().getInt(wave));
    }
    json.endArray();
    if (isUpstream()) {
      writer.writeAllIds("sources", result.findSources());
    }
  }

  @Override
  public List<ResultGroup> createGroups() {
    TraversalMode reverseMode = isUpstream() ? TraversalMode.DOWNSTREAM : TraversalMode.UPSTREAM;
    ResultGroup reached =
        ResultGroup.fromTraversal(getGroupName(), result.traversal(), reverseMode);
    return List.of(
        new ResultGroup("start", IntList.of(result.traversal().assets().getInt(0))),
        isUpstream() ? reached : reached.affectCustomers());
  }

  @Override
  public List<Element> listSubjects() {
    return List.of(Element.ofAsset(result.traversal().assets().getInt(0)));
  }

  private boolean isUpstream() {
    return result.mode() == TraversalMode.UPSTREAM;
  }

  private String getGroupName() {
    return isUpstream() ? "upstream" : "downstream";
  }
}

package org.watergraph.web.response;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import org.watergraph.geo.Line;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.TraversalMode;
import org.watergraph.service.ReachService.ReachResult;
import org.watergraph.trace.AssetTotals;
import org.watergraph.trace.Element;
import org.watergraph.trace.HandleLists;
import org.watergraph.trace.HandleSet;
import org.watergraph.trace.Isolation;
import org.watergraph.trace.Reach;

/** Maps a contamination trace. The limit never applies to the valves that contain it. */
public record ReachMapper(ReachResult result) implements ResultMapper {
  @Override
  public GraphView getView() {
    return result.view();
  }

  @Override
  public void writeFields(GraphJsonWriter writer) {
    Reach reach = result.reach();
    Isolation containment = reach.containment();
    JsonWriter json = writer.getJson().writeName("counts").startObject();
    json.writeName("possible").writeValue(reach.possible().size());
    json.writeName("normal").writeValue(reach.normal().size());
    json.writeName("notice").writeValue(reach.notice().size());
    json.writeName("segment").writeValue(containment.segment().size());
    json.writeName("close").writeValue(containment.boundary().size()).endObject();
    json.writeName("summary").startObject();
    writer.writeTotals("possible", new AssetTotals(getView(), reach.possible()));
    writer.writeTotals("normal", new AssetTotals(getView(), reach.normal()));
    writer.writeTotals("notice", new AssetTotals(getView(), reach.notice()));
    json.endObject().writeName("direction");
    json.writeValue(getView().getSummary().provenance().direction().getExternalName());
    writer.writeAllIds("close", containment.boundary());
    writer.writeAllIds("sources_inside", containment.findSuppliesInside(getView()));
    writer.writeMembers("segment", containment.segment(), containment.pipes());
    writer.writeIds("possible", reach.possible()).writeIds("normal", reach.normal());
    Line ring = result.noticeRing();
    if (ring != null) {
      writePolygon(ring, json);
    }
    SupplyLossMapper.writeUnknownValues(result.unknownValues(), json);
  }

  /** The groups {@code normal} and {@code possible} are disjoint, so no asset is drawn twice. */
  @Override
  public List<ResultGroup> createGroups() {
    Reach reach = result.reach();
    IntList onlyPossible =
        HandleLists.filterHandles(reach.possible(), HandleSet.fromList(reach.normal())::add);
    return List.of(
        new ResultGroup("start", result.starts().getAssets(), result.starts().getPipes())
            .affectCustomers(),
        new ResultGroup("close", reach.containment().boundary()).ignoreLimit(),
        new ResultGroup("normal", reach.normal())
            .drawPipes(TraversalMode.UNDIRECTED)
            .affectCustomers(),
        new ResultGroup("possible", onlyPossible)
            .drawPipes(TraversalMode.UNDIRECTED)
            .affectCustomers(),
        new ResultGroup("segment", reach.containment().segment(), reach.containment().pipes())
            .affectCustomers());
  }

  @Override
  public List<ResultGroup> createDownloadGroups() {
    return SupplyLossMapper.appendUnknownValues(createGroups(), result.unknownValues());
  }

  @Override
  public List<Element> listSubjects() {
    return SupplyLossMapper.listElements(result.starts());
  }

  private static void writePolygon(Line ring, JsonWriter json) {
    json.writeName("polygon").startObject().writeName("type").writeValue("Polygon");
    json.writeName("coordinates").startArray().startArray();
    for (int i = 0; i < ring.getPointCount(); i++) {
      json.startArray().writeValue(ring.getLng(i)).writeValue(ring.getLat(i)).endArray();
    }
    json.endArray().endArray().endObject();
  }
}

package org.watergraph.web.response;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import org.watergraph.analysis.ConnectedComponents.Component;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.TraversalMode;
import org.watergraph.service.AnalysisService.ComponentsResult;

/** Maps the connected components. */
public record ComponentsMapper(ComponentsResult result) implements ResultMapper {
  @Override
  public GraphView getView() {
    return result.view();
  }

  @Override
  public void writeFields(GraphJsonWriter writer) {
    List<Component> components = result.components().components();
    JsonWriter json = writer.getJson().writeName("count").writeValue(components.size());
    json.writeName("unfed").writeValue(result.components().unfed().size());
    json.writeName("components").startArray();
    for (Component component : components.subList(0, writer.applyLimit(components.size()))) {
      json.startObject().writeName("size").writeValue(component.size());
      json.writeName("customers").writeValue(component.customers());
      json.writeName("sources").writeValue(component.sources());
      json.writeName("example").writeValue(getView().getAssetId(component.representative()));
      writer.writeBox("extent", component.extent()).endObject();
    }
    json.endArray();
  }

  @Override
  public List<ResultGroup> createGroups() {
    List<Component> components = result.components().components();
    IntList representatives =
        IntArrayList.toList(components.stream().mapToInt(Component::representative));
    return List.of(
        new ResultGroup("components", representatives)
            .addColumn("size", member -> components.get(member).size())
            .addColumn("customers", member -> components.get(member).customers())
            .addColumn("sources", member -> components.get(member).sources()),
        new ResultGroup("detached", result.components().detached())
            .drawPipes(TraversalMode.UNDIRECTED_WITH_CLOSED),
        new ResultGroup("unfed", result.components().unfed()).drawPipes(TraversalMode.UNDIRECTED));
  }
}

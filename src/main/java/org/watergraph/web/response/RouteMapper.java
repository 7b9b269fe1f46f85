package org.watergraph.web.response;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.function.Function;
import org.watergraph.graph.GraphView;
import org.watergraph.service.RouteService.RouteResult;
import org.watergraph.trace.Route;

/** Maps shortest paths. The limit applies to the list of paths, never within one. */
public record RouteMapper(RouteResult result) implements ResultMapper {
  @Override
  public GraphView getView() {
    return result.view();
  }

  @Override
  public void writeFields(GraphJsonWriter writer) {
    List<Route> routes = result.routes();
    JsonWriter json = writer.getJson().writeName("count").writeValue(routes.size());
    json.writeName("paths").startArray();
    for (Route route : routes.subList(0, writer.applyLimit(routes.size()))) {
      json.startObject().writeName("length_m").writeValue(route.getLengthM(getView()));
      writer.writeAllIds("assets", route.assets()).writePipeIds("pipes", route.pipes());
      writer.writeGeometry(route.getGeometry(getView())).endObject();
    }
    json.endArray();
  }

  @Override
  public List<ResultGroup> createGroups() {
    return List.of(
        new ResultGroup("path", collectDistinct(Route::assets), collectDistinct(Route::pipes)));
  }

  private IntList collectDistinct(Function<Route, IntList> handles) {
    return IntArrayList.toList(
        result.routes().stream().map(handles).flatMapToInt(IntList::intStream).distinct());
  }
}

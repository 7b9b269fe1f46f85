package org.watergraph.web.response;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.watergraph.geo.BoundingBox;
import org.watergraph.web.request.ResponseOptions;

/**
 * A result that is ready to be written. Create it in a service's mapper function: its map layers
 * read parts of the view that the query did not, and the store may have to retry for them.
 */
public final class QueryResponse {
  final ResultMapper mapper;
  final ResponseOptions options;
  private final List<MapLayer> layers = new ArrayList<>();
  private Consumer<GraphJsonWriter> fields;

  public QueryResponse(ResultMapper mapper, ResponseOptions options) {
    this.mapper = mapper;
    this.options = options;
    fields = mapper::writeFields;
    BoundingBox viewport = options.getViewport();
    if (viewport != null) {
      mapper
          .createGroups()
          .forEach(group -> layers.add(new MapLayer(mapper.getView(), group, viewport)));
    }
  }

  /** Adds JSON fields that are computed after the store's query. */
  public QueryResponse appendFields(Consumer<GraphJsonWriter> moreFields) {
    fields = fields.andThen(moreFields);
    return this;
  }

  void writeFields(JsonWriter json) {
    GraphJsonWriter writer = new GraphJsonWriter(json, mapper.getView(), options.getMaxCount());
    fields.accept(writer);
    json.writeName("version").writeValue(mapper.getView().getSummary().version());
    if (!layers.isEmpty()) {
      json.writeName("drawing").startObject();
      layers.forEach(layer -> layer.writeLayer(writer));
      json.endObject();
    }
  }
}

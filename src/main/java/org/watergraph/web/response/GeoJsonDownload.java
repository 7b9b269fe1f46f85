package org.watergraph.web.response;

import java.util.List;
import org.watergraph.graph.GraphView;
import org.watergraph.trace.Element;

/** Writes a result as a GeoJSON feature collection: a point per asset and a line per pipe. */
final class GeoJsonDownload {
  private GeoJsonDownload() {}

  static void writeGeoJson(DownloadRows rows, JsonWriter json) {
    GraphView view = rows.getView();
    GraphJsonWriter writer = new GraphJsonWriter(json, view, Integer.MAX_VALUE);
    List<String> columns = rows.getColumns();
    json.writeName("type").writeValue("FeatureCollection").writeName("features").startArray();
    rows.forEachRow(
        row -> {
          json.startObject().writeName("type").writeValue("Feature");
          int handle = row.element().handle();
          if (row.element().kind() == Element.Kind.PIPE) {
            writer.writeGeometry(view.getGeometry(handle));
          } else {
            json.writeName("geometry")
                .startObject()
                .writeName("type")
                .writeValue("Point")
                .writeName("coordinates");
            json.startArray()
                .writeValue(view.getLng(handle))
                .writeValue(view.getLat(handle))
                .endArray()
                .endObject();
          }
          json.writeName("properties").startObject();
          for (int i = 0; i < columns.size(); i++) {
            switch (row.values().get(i)) {
              case null -> {}
              case Number number -> json.writeName(columns.get(i)).writeValue(number.doubleValue());
              case Boolean flag -> json.writeName(columns.get(i)).writeValue(flag);
              case Object text -> json.writeName(columns.get(i)).writeValue(text.toString());
            }
          }
          json.endObject().endObject();
        });
    json.endArray();
  }
}

package org.watergraph.gremlin;

import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerGraph;
import org.watergraph.geo.GeohashCell;
import org.watergraph.geo.Wkt;
import org.watergraph.replication.GraphProjection;

/** Copies a network's records into TinkerGraph. */
public final class TinkerGraphs {
  private TinkerGraphs() {}

  public static TinkerGraph copyNetwork(GraphProjection network) {
    TinkerGraph graph = TinkerGraph.open();
    graph.createIndex("id", Vertex.class);
    network.forEachAsset(
        asset -> {
          Vertex vertex = graph.addVertex(T.id, asset.id(), T.label, "asset");
          setProperty(vertex, "id", asset.id());
          setProperty(vertex, "type", asset.type());
          setProperty(vertex, "lng", asset.lng());
          setProperty(vertex, "lat", asset.lat());
          setProperty(vertex, "criticality", asset.criticality());
          setProperty(vertex, "cost", asset.cost());
          setProperty(vertex, "health", asset.health());
          setProperty(vertex, "demand_lps", asset.demandLps());
          setProperty(vertex, "properties", asset.properties());
          setProperty(vertex, "status", asset.closed() ? "closed" : "open");
          setProperty(
              vertex, "geohash", GeohashCell.fromPoint(asset.lng(), asset.lat(), 5).toGeohash());
        });
    network.forEachPipe(
        pipe -> {
          Vertex from = graph.vertex(pipe.from());
          Vertex to = graph.vertex(pipe.to());
          if (from != null && to != null) {
            Edge edge = from.addEdge("feeds", to, T.id, pipe.id());
            setProperty(edge, "pipe_id", pipe.id());
            setProperty(edge, "two_way", pipe.twoWay());
            setProperty(edge, "status", pipe.closed() ? "closed" : "open");
            setProperty(edge, "length_m", pipe.lengthM());
            setProperty(edge, "diameter_mm", pipe.diameterMm());
            setProperty(
                edge, "geometry", pipe.geometry() == null ? null : Wkt.formatLine(pipe.geometry()));
          }
        });
    return graph;
  }

  private static void setProperty(Element element, String key, Object value) {
    if (value != null) {
      element.property(key, value);
    }
  }
}

package org.watergraph.trace;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import org.watergraph.geo.Earth;
import org.watergraph.geo.Line;
import org.watergraph.graph.GraphView;

/**
 * A path through the network: {@code pipes[i]} joins {@code assets[i]} to {@code assets[i + 1]}.
 */
public record Route(IntList assets, IntList pipes) {

  public double getLengthM(GraphView view) {
    return pipes.intStream().mapToDouble(view::getLengthM).sum();
  }

  /** Returns the concatenated geometries of its pipes, from the first asset to the last. */
  public Line getGeometry(GraphView view) {
    DoubleArrayList points =
        DoubleArrayList.of(view.getLng(assets.getInt(0)), view.getLat(assets.getInt(0)));
    for (int i = 0; i < pipes.size(); i++) {
      int pipe = pipes.getInt(i);
      Line line =
          view.getFromAsset(pipe) == assets.getInt(i)
              ? view.getGeometry(pipe)
              : view.getGeometry(pipe).toReversed();
      for (int point = 0; point < line.getPointCount(); point++) {
        double lastLng = points.getDouble(points.size() - 2);
        double lng = Earth.unwrapLng(line.getLng(point), lastLng);
        if (lng != lastLng || line.getLat(point) != points.topDouble()) {
          points.add(lng);
          points.add(line.getLat(point));
        }
      }
    }
    if (points.size() == 2) {
      points.addElements(2, points.toDoubleArray());
    }
    return new Line(points.toDoubleArray());
  }
}

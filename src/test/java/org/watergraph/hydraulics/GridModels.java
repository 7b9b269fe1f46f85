package org.watergraph.hydraulics;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.watergraph.hydraulics.model.Demand;
import org.watergraph.hydraulics.model.HydraulicModel;
import org.watergraph.hydraulics.model.HydraulicOptions;
import org.watergraph.hydraulics.model.Link;
import org.watergraph.hydraulics.model.Node;
import org.watergraph.hydraulics.model.TimeOptions;
import org.watergraph.hydraulics.model.TimePattern;

/** Square street grids with a main on every 20th street and a reservoir at one corner. */
public final class GridModels {
  public static final String FIRST_MAIN_ID = "N0-N1";

  /** The same at every size, so that the pressures are comparable. */
  private static final double TOTAL_DEMAND_LPS = 300;

  private GridModels() {}

  /**
   * Creates a grid whose junctions follow two daily patterns, three hours apart.
   *
   * @param density the share of cross streets that exist
   */
  public static HydraulicModel createGrid(int side, double density) {
    var random = new Random(1);
    List<Node> nodes = new ArrayList<>(List.of(new Node.Reservoir("R", 60, null)));
    List<Link> links = new ArrayList<>(List.of(new Link.Pipe("P", "R", "N0", 10, 1500, 130)));
    for (int node = 0; node < side * side; node++) {
      int row = node / side;
      int column = node % side;
      var demand =
          new Demand(
              random.nextDouble(2 * TOTAL_DEMAND_LPS / side / side),
              random.nextInt(4) == 0 ? "3" : "0",
              null);
      nodes.add(new Node.Junction("N" + node, random.nextDouble(10), List.of(demand), 0));
      if (column + 1 < side) {
        links.add(createPipe(node, node + 1, row));
      }
      if (row + 1 < side && (column % 20 == 0 || random.nextDouble() < density)) {
        links.add(createPipe(node, node + side, column));
      }
    }
    return new HydraulicModel(
        nodes,
        links,
        List.of(createPattern(0), createPattern(3)),
        List.of(),
        List.of(),
        List.of(),
        HydraulicOptions.DEFAULT,
        TimeOptions.DEFAULT);
  }

  private static Link createPipe(int from, int to, int streetIndex) {
    return new Link.Pipe(
        "N" + from + "-N" + to, "N" + from, "N" + to, 100, streetIndex % 20 == 0 ? 800 : 150, 120);
  }

  private static TimePattern createPattern(int delayH) {
    return new TimePattern(
        String.valueOf(delayH),
        IntStream.range(0, 24)
            .mapToObj(hour -> 1 - 0.6 * Math.cos((hour - delayH) * Math.PI / 12))
            .toList());
  }
}

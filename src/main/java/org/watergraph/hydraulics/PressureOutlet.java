package org.watergraph.hydraulics;

import java.util.stream.IntStream;
import org.watergraph.hydraulics.headloss.EpanetConstants;
import org.watergraph.hydraulics.model.HydraulicOptions;
import org.watergraph.hydraulics.model.Link;
import org.watergraph.hydraulics.model.Node;

/**
 * An emitter or a leak at a junction, whose flow in L/s is coefficient * pressure ^ exponent.
 *
 * @param allowsBackflow whether negative pressure draws water in
 */
record PressureOutlet(int node, double coefficient, double exponent, boolean allowsBackflow) {
  private static final double DISCHARGE_COEFFICIENT = 0.6;

  /** The flow in L/s through 1 mm2 at a pressure of 1 m. */
  private static final double ORIFICE_FLOW_LPS =
      DISCHARGE_COEFFICIENT * Math.sqrt(2 * EpanetConstants.GRAVITY_M_PER_S2) * 1e-3;

  /** The emitters and leaks of a component. A pipe's leakage is shared by its junction ends. */
  static PressureOutlet[] createOutlets(
      Node[] nodes, Link[] links, int[] from, int[] to, HydraulicOptions options) {
    double[] areasMm2 = new double[nodes.length];
    double[] expansionsMm2PerM = new double[nodes.length];
    for (int link = 0; link < links.length; link++) {
      if (links[link] instanceof Link.Pipe pipe
          && pipe.leakAreaMm2() + pipe.leakExpansionMm2PerM() > 0) {
        boolean shared =
            nodes[from[link]] instanceof Node.Junction && nodes[to[link]] instanceof Node.Junction;
        double share = pipe.lengthM() / 100 / (shared ? 2 : 1);
        for (int node : new int[] {from[link], to[link]}) {
          areasMm2[node] += share * pipe.leakAreaMm2();
          expansionsMm2PerM[node] += share * pipe.leakExpansionMm2PerM();
        }
      }
    }
    return IntStream.range(0, nodes.length)
        .boxed()
        .<PressureOutlet>mapMulti(
            (node, outlets) -> {
              if (nodes[node] instanceof Node.Junction junction) {
                outlets.accept(
                    new PressureOutlet(
                        node,
                        junction.emitterCoefficient(),
                        options.emitterExponent(),
                        options.emitterBackflow()));
                outlets.accept(
                    new PressureOutlet(node, ORIFICE_FLOW_LPS * areasMm2[node], 0.5, false));
                outlets.accept(
                    new PressureOutlet(
                        node, ORIFICE_FLOW_LPS * expansionsMm2PerM[node], 1.5, false));
              }
            })
        .filter(outlet -> outlet.coefficient > 0)
        .toArray(PressureOutlet[]::new);
  }

  double getFlowLps(double pressureM) {
    return pressureM <= 0 && !allowsBackflow
        ? 0
        : Math.copySign(coefficient * Math.pow(Math.abs(pressureM), exponent), pressureM);
  }

  double getPressureM(double flowLps) {
    return Math.copySign(Math.pow(Math.abs(flowLps) / coefficient, 1 / exponent), flowLps);
  }
}

package org.watergraph.hydraulics;

import java.util.List;
import org.watergraph.hydraulics.headloss.EpanetConstants;
import org.watergraph.hydraulics.headloss.PiecewiseLinear;
import org.watergraph.hydraulics.model.Curve;
import org.watergraph.hydraulics.model.Node;

/** A tank's geometry. Volumes are in litres, from an arbitrary datum. Immutable. */
final class TankStorage {

  final int node;
  final double minHeadM;
  final double maxHeadM;
  private final Node.Tank tank;
  private final PiecewiseLinear volumeByLevel;
  private final PiecewiseLinear levelByVolume;

  TankStorage(int node, Node.Tank tank, List<Curve.Point> volumeCurve) {
    this.node = node;
    this.tank = tank;
    minHeadM = tank.elevationM() + tank.minLevelM();
    maxHeadM = tank.elevationM() + tank.maxLevelM();
    double areaM2 = Math.PI / 4 * tank.diameterM() * tank.diameterM();
    volumeByLevel =
        new PiecewiseLinear(
            volumeCurve.isEmpty()
                ? List.of(new Curve.Point(0, 0), new Curve.Point(1, areaM2))
                : volumeCurve);
    levelByVolume = volumeByLevel.createInverse();
  }

  /** Whether a node's level varies. As in EPANET, a tank with no cross-section has a fixed head. */
  static boolean hasStorage(Node node) {
    return node instanceof Node.Tank tank && (tank.diameterM() > 0 || tank.volumeCurveId() != null);
  }

  double getVolumeL(double headM) {
    return volumeByLevel.getValue(headM - tank.elevationM()) * EpanetConstants.CUBIC_METRE_L;
  }

  boolean isEmpty(HydraulicState state) {
    return state.headM[node] <= minHeadM;
  }

  boolean isInflowRefused(HydraulicState state) {
    return !tank.canOverflow() && state.headM[node] >= maxHeadM;
  }

  /** The seconds until the tank reaches a head at its current inflow; negative if it recedes. */
  double getTimeToHeadS(HydraulicState state, double headM) {
    double inflow = state.netInflowLps[node];
    return Math.abs(inflow) < HydraulicState.ZERO_FLOW_LPS
        ? -1
        : (getVolumeL(headM) - getVolumeL(state.headM[node])) / inflow;
  }

  /**
   * Integrates the inflow. Steps are whole seconds, and the remainder is treated as in EPANET 2.3:
   * a tank within a second of full is full, but one within a second of empty supplies one more
   * step.
   */
  void advanceLevel(HydraulicState state, long stepS) {
    double inflow = state.netInflowLps[node];
    if (Math.abs(inflow) < HydraulicState.ZERO_FLOW_LPS) {
      return;
    }
    double limitM = inflow > 0 ? maxHeadM : minHeadM;
    double volumeL = getVolumeL(state.headM[node]) + inflow * (double) stepS;
    state.headM[node] =
        getTimeToHeadS(state, limitM) <= (double) stepS + Math.signum(inflow)
            ? limitM
            : tank.elevationM() + levelByVolume.getValue(volumeL / EpanetConstants.CUBIC_METRE_L);
  }
}

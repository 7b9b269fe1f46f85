package org.watergraph.hydraulics.headloss;

import java.util.ArrayList;
import java.util.List;
import org.watergraph.hydraulics.model.Curve;
import org.watergraph.hydraulics.model.Link;

/** The head loss of a valve that is not holding a pressure or a flow. */
public final class ValveLosses {
  /** The loss coefficient of a PCV at 0% open. */
  private static final double MAX_LOSS_COEFFICIENT = 1e12;

  private ValveLosses() {}

  /**
   * Creates a valve's function.
   *
   * @param points the valve's curve, or none
   * @param active whether {@code setting} applies; otherwise the valve is fully open
   */
  public static HeadLossFunction createFunction(
      Link.Valve valve, List<Curve.Point> points, boolean active, double setting) {
    QuadraticLoss open = QuadraticLoss.createForValve(valve.minorLoss(), valve.diameterMm());
    return switch (valve.type()) {
      case PRV, PSV, FCV -> open;
      case GPV -> new GeneralPurpose(new PiecewiseLinear(points));
      case PBV -> active && setting > 0 ? new PressureBreaker(setting, open) : open;
      case TCV -> active ? QuadraticLoss.createForValve(setting, valve.diameterMm()) : open;
      case PCV ->
          active
              ? QuadraticLoss.createForValve(
                  getPositionalCoefficient(valve, points, setting), valve.diameterMm())
              : open;
    };
  }

  private static double getPositionalCoefficient(
      Link.Valve valve, List<Curve.Point> points, double percentOpen) {
    if (percentOpen <= 0 || percentOpen >= 100) {
      return percentOpen <= 0 ? MAX_LOSS_COEFFICIENT : valve.minorLoss();
    }
    List<Curve.Point> extended = new ArrayList<>(points);
    extended.addFirst(new Curve.Point(0, 0));
    extended.addLast(new Curve.Point(100, 100));
    double capacity =
        Math.clamp(new PiecewiseLinear(extended).getValue(percentOpen) / 100, 1e-6, 1);
    return Math.min(valve.minorLoss() / (capacity * capacity), MAX_LOSS_COEFFICIENT);
  }

  /** A fixed loss whatever the direction of flow, unless the minor loss is greater. */
  private record PressureBreaker(double lossM, QuadraticLoss open) implements HeadLossFunction {
    @Override
    public void evaluateAt(double flowLps, HeadLoss result) {
      open.evaluateAt(flowLps, result);
      if (Math.abs(result.getLossM()) <= lossM) {
        result.setValues(lossM, 0);
      }
    }
  }

  /** A loss from a curve, which is ramped to zero at zero flow to keep it continuous. */
  private record GeneralPurpose(PiecewiseLinear loss) implements HeadLossFunction {
    private static final double RAMP_FLOW_LPS = 1e-3;

    @Override
    public void evaluateAt(double flowLps, HeadLoss result) {
      double magnitude = Math.max(Math.abs(flowLps), RAMP_FLOW_LPS);
      double secant = Math.max(loss.getValue(magnitude), 0) / magnitude;
      // The tangent of a concave curve overshoots zero flow, and the secant does not.
      result.setValues(secant * flowLps, Math.max(loss.getSlope(magnitude), secant));
    }
  }
}

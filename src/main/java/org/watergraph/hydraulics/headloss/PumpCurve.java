package org.watergraph.hydraulics.headloss;

import java.util.List;
import org.watergraph.hydraulics.model.Curve;

/** A pump at one speed, scaled by the affinity laws. Its head loss is the negative of its gain. */
public sealed interface PumpCurve extends HeadLossFunction {
  /** The greatest head that the pump can deliver. */
  double getShutoffHeadM();

  /** A flow from which Newton's method starts. */
  double getDesignFlowLps();

  /**
   * Fits a power function to one design point, or to three points that start at zero flow. Any
   * other curve is interpolated.
   */
  static PumpCurve createFromPoints(List<Curve.Point> points, double speed) {
    List<Curve.Point> scaled =
        points.stream()
            .map(point -> new Curve.Point(point.x() * speed, point.y() * speed * speed))
            .toList();
    Curve.Point first = scaled.getFirst();
    if (scaled.size() == 1) {
      return fitPowerFunction(first.y() * 1.33334, first, new Curve.Point(2 * first.x(), 0));
    } else if (scaled.size() == 3 && first.x() == 0) {
      return fitPowerFunction(first.y(), scaled.get(1), scaled.get(2));
    }
    return new Interpolated(
        new PiecewiseLinear(scaled), first.y(), (first.x() + scaled.getLast().x()) / 2);
  }

  static PumpCurve createFromPower(double powerKw, double speed) {
    return new ConstantPower(
        8.814
            * powerKw
            / EpanetConstants.HORSEPOWER_KW
            * EpanetConstants.FOOT_M
            * EpanetConstants.CUBIC_FOOT_L
            * speed
            * speed
            * speed);
  }

  private static PumpCurve fitPowerFunction(
      double shutoffHeadM, Curve.Point design, Curve.Point last) {
    double exponent =
        Math.log((shutoffHeadM - last.y()) / (shutoffHeadM - design.y()))
            / Math.log(last.x() / design.x());
    return new PowerFunction(
        shutoffHeadM,
        (shutoffHeadM - design.y()) / Math.pow(design.x(), exponent),
        exponent,
        design.x());
  }

  /** Gain = shutoff head - resistance * flow ^ exponent. */
  record PowerFunction(
      double shutoffHeadM, double resistance, double exponent, double designFlowLps)
      implements PumpCurve {
    @Override
    public void evaluateAt(double flowLps, HeadLoss result) {
      double slope = resistance * Math.pow(Math.max(Math.abs(flowLps), 1e-6), exponent - 1);
      // With an exponent under 1 the tangent overshoots zero flow, and the secant does not.
      result.setValues(slope * flowLps - shutoffHeadM, Math.max(exponent, 1) * slope);
    }

    @Override
    public double getShutoffHeadM() {
      return shutoffHeadM;
    }

    @Override
    public double getDesignFlowLps() {
      return designFlowLps;
    }
  }

  /** Gain interpolated between points. */
  record Interpolated(PiecewiseLinear gain, double shutoffHeadM, double designFlowLps)
      implements PumpCurve {
    @Override
    public void evaluateAt(double flowLps, HeadLoss result) {
      result.setValues(-gain.getValue(flowLps), -gain.getSlope(flowLps));
    }

    @Override
    public double getShutoffHeadM() {
      return shutoffHeadM;
    }

    @Override
    public double getDesignFlowLps() {
      return designFlowLps;
    }
  }

  /** Gain = headFlowProduct / flow, continued along its tangent below {@link #MIN_FLOW_LPS}. */
  record ConstantPower(double headFlowProduct) implements PumpCurve {
    private static final double MIN_FLOW_LPS = 1e-3;

    /** In m per L/s. EPANET treats a pump on a steeper part of its curve as closed. */
    private static final double MAX_GRADIENT =
        1e8 * EpanetConstants.FOOT_M / EpanetConstants.CUBIC_FOOT_L;

    /** Whether the curve is too steep at this flow, or at the 1 cfs from which a pump starts. */
    public boolean isStalledAt(double flowLps) {
      return Math.min(flowLps, EpanetConstants.CUBIC_FOOT_L)
          < Math.sqrt(headFlowProduct / MAX_GRADIENT);
    }

    @Override
    public void evaluateAt(double flowLps, HeadLoss result) {
      double flow = Math.max(flowLps, MIN_FLOW_LPS);
      double gradient = headFlowProduct / (flow * flow);
      result.setValues(gradient * (flowLps - 2 * flow), gradient);
    }

    @Override
    public double getShutoffHeadM() {
      return Double.MAX_VALUE;
    }

    @Override
    public double getDesignFlowLps() {
      return headFlowProduct / 100;
    }
  }
}

package org.watergraph.hydraulics.headloss;

import org.watergraph.hydraulics.model.Link;

/**
 * Darcy-Weisbach friction plus a minor loss. The friction factor is Hagen-Poiseuille's up to a
 * Reynolds number of 2,000, Swamee and Jain's from 4,000, and between them the cubic that joins
 * both with a continuous slope (Dunlop, 1991).
 */
public final class DarcyWeisbach implements HeadLossFunction {
  private static final double LAMINAR_LIMIT = 2000;
  private static final double TURBULENT_LIMIT = 4000;
  private static final double LAMINAR_FACTOR = 64 / LAMINAR_LIMIT;
  private static final double SWAMEE_JAIN_NUMERATOR = Math.log(10) * Math.log(10) / 4;

  /** The friction loss at 1 L/s with a friction factor of 1. */
  private final double resistance;

  private final double laminarResistance;
  private final double minorResistance;
  private final double reynoldsPerLps;
  private final double roughnessTerm;
  private final double quadraticCoefficient;
  private final double cubicCoefficient;

  public DarcyWeisbach(Link.Pipe pipe, double relativeViscosity) {
    double diameterM = pipe.diameterMm() / 1000;
    double unitVelocityFlow = EpanetConstants.getUnitVelocityFlow(pipe.diameterMm());
    resistance =
        pipe.lengthM()
            / diameterM
            / (2 * EpanetConstants.GRAVITY_M_PER_S2 * unitVelocityFlow * unitVelocityFlow);
    minorResistance = EpanetConstants.getMinorResistance(pipe.minorLoss(), pipe.diameterMm());
    reynoldsPerLps =
        diameterM / unitVelocityFlow / (EpanetConstants.VISCOSITY_M2_PER_S * relativeViscosity);
    laminarResistance = 64 * resistance / reynoldsPerLps;
    roughnessTerm = pipe.roughness() / pipe.diameterMm() / 3.7;
    // Hermite interpolation in t = Re / 2000 - 1, whose slope at t = 0 is -LAMINAR_FACTOR.
    double viscousTerm = 5.74 * FastMath.computeSwameeJainPower(TURBULENT_LIMIT);
    double logarithm = FastMath.computeLog(roughnessTerm + viscousTerm);
    double endFactor = SWAMEE_JAIN_NUMERATOR / (logarithm * logarithm);
    double endSlope = 0.9 * endFactor * viscousTerm / ((roughnessTerm + viscousTerm) * logarithm);
    quadraticCoefficient = 3 * endFactor - LAMINAR_FACTOR - endSlope;
    cubicCoefficient = LAMINAR_FACTOR + endSlope - 2 * endFactor;
  }

  @Override
  public void evaluateAt(double flowLps, HeadLoss result) {
    double magnitude = Math.abs(flowLps);
    double reynolds = magnitude * reynoldsPerLps;
    double minor = minorResistance * magnitude;
    if (reynolds <= LAMINAR_LIMIT) {
      result.setValues((laminarResistance + minor) * flowLps, laminarResistance + 2 * minor);
      return;
    }
    double factor;
    double logSlope; // The derivative of the factor by ln(Re).
    if (reynolds >= TURBULENT_LIMIT) {
      double viscousTerm = 5.74 * FastMath.computeSwameeJainPower(reynolds);
      double sum = roughnessTerm + viscousTerm;
      double reciprocal = 1 / (sum * FastMath.computeLog(sum));
      factor = SWAMEE_JAIN_NUMERATOR * (reciprocal * sum) * (reciprocal * sum);
      logSlope = 1.8 * factor * viscousTerm * reciprocal;
    } else {
      double t = reynolds * (1 / LAMINAR_LIMIT) - 1;
      factor = LAMINAR_FACTOR * (1 - t) + t * t * (quadraticCoefficient + t * cubicCoefficient);
      logSlope =
          (t + 1) * (t * (2 * quadraticCoefficient + 3 * t * cubicCoefficient) - LAMINAR_FACTOR);
    }
    double scale = resistance * magnitude;
    result.setValues(
        (factor * scale + minor) * flowLps, (2 * factor + logSlope) * scale + 2 * minor);
  }
}

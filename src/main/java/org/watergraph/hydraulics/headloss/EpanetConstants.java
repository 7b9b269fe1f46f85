package org.watergraph.hydraulics.headloss;

/** EPANET's constants, which it defines in feet. */
public final class EpanetConstants {
  public static final double FOOT_M = 0.3048;
  public static final double CUBIC_FOOT_L = 28.317;
  public static final double GRAVITY_M_PER_S2 = 32.2 * FOOT_M;
  public static final double VISCOSITY_M2_PER_S = 1.1e-5 * FOOT_M * FOOT_M;
  public static final double HORSEPOWER_KW = 0.7457;

  /** Not exactly 1000, as {@link #CUBIC_FOOT_L} is rounded. */
  public static final double CUBIC_METRE_L = CUBIC_FOOT_L / (FOOT_M * FOOT_M * FOOT_M);

  private EpanetConstants() {}

  /** The flow in L/s at a velocity of 1 m/s. */
  public static double getUnitVelocityFlow(double diameterMm) {
    return Math.PI / 4 * diameterMm * diameterMm * 1e-6 * CUBIC_METRE_L;
  }

  /** The head loss at 1 L/s of {@code lossCoefficient} velocity heads; 0.02517 is 8 / (g pi^2). */
  static double getMinorResistance(double lossCoefficient, double diameterMm) {
    double diameterFt = diameterMm / 1000 / FOOT_M;
    return 0.02517 * lossCoefficient * FOOT_M / Math.pow(CUBIC_FOOT_L * diameterFt * diameterFt, 2);
  }
}

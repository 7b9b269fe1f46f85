package org.watergraph.hydraulics.headloss;

/** The reusable output of a {@link HeadLossFunction}. */
public final class HeadLoss {
  /** In m per L/s. Newton's method divides by the gradient, which is zero at zero flow. */
  static final double MIN_GRADIENT = 1e-9;

  private double lossM;
  private double gradient;

  public double getLossM() {
    return lossM;
  }

  /** The derivative of the loss by flow; always positive. */
  public double getGradient() {
    return gradient;
  }

  void setValues(double lossM, double gradient) {
    this.lossM = lossM;
    this.gradient = gradient < MIN_GRADIENT ? MIN_GRADIENT : gradient;
  }
}

package org.watergraph.hydraulics.headloss;

import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/**
 * The powers and logarithm of the friction formulas, for positive finite arguments. Each splits its
 * argument into exponent and mantissa and interpolates in a table, to a relative error under 3e-7.
 */
final class FastMath {
  private static final int MANTISSA_BITS = 52;
  private static final int INDEX_BITS = 10;
  private static final int FRACTION_BITS = MANTISSA_BITS - INDEX_BITS;
  private static final int EXPONENT_MASK = 0x7ff;
  private static final double LOG_2 = Math.log(2);
  private static final double[] LOG_MANTISSAS = tabulateMantissas(Math::log);
  private static final double[] POWER_0852_MANTISSAS = tabulateMantissas(x -> Math.pow(x, 0.852));
  private static final double[] POWER_0852_EXPONENTS = tabulateExponents(0.852);
  private static final double[] POWER_MINUS_09_MANTISSAS =
      tabulateMantissas(x -> Math.pow(x, -0.9));
  private static final double[] POWER_MINUS_09_EXPONENTS = tabulateExponents(-0.9);

  private FastMath() {}

  /** x to the power 0.852. */
  static double computeHazenWilliamsPower(double x) {
    long bits = Double.doubleToRawLongBits(x);
    return POWER_0852_EXPONENTS[getBiasedExponent(bits)]
        * interpolateMantissa(POWER_0852_MANTISSAS, bits);
  }

  /** x to the power -0.9. */
  static double computeSwameeJainPower(double x) {
    long bits = Double.doubleToRawLongBits(x);
    return POWER_MINUS_09_EXPONENTS[getBiasedExponent(bits)]
        * interpolateMantissa(POWER_MINUS_09_MANTISSAS, bits);
  }

  static double computeLog(double x) {
    long bits = Double.doubleToRawLongBits(x);
    return (getBiasedExponent(bits) - Double.MAX_EXPONENT) * LOG_2
        + interpolateMantissa(LOG_MANTISSAS, bits);
  }

  private static int getBiasedExponent(long bits) {
    return (int) (bits >>> MANTISSA_BITS) & EXPONENT_MASK;
  }

  private static double interpolateMantissa(double[] table, long bits) {
    int index = (int) (bits >>> FRACTION_BITS) & ((1 << INDEX_BITS) - 1);
    double fraction = (double) (bits & ((1L << FRACTION_BITS) - 1)) * (1.0 / (1L << FRACTION_BITS));
    return table[index] + fraction * (table[index + 1] - table[index]);
  }

  private static double[] tabulateMantissas(DoubleUnaryOperator function) {
    return IntStream.rangeClosed(0, 1 << INDEX_BITS)
        .mapToDouble(index -> function.applyAsDouble(1 + (double) index / (1 << INDEX_BITS)))
        .toArray();
  }

  private static double[] tabulateExponents(double power) {
    return IntStream.rangeClosed(0, EXPONENT_MASK)
        .mapToDouble(biased -> Math.pow(2, power * (biased - Double.MAX_EXPONENT)))
        .toArray();
  }
}

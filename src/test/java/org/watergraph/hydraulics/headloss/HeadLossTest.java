package org.watergraph.hydraulics.headloss;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.watergraph.hydraulics.model.Curve;
import org.watergraph.hydraulics.model.Link;
import org.watergraph.hydraulics.model.LinkStatus;

class HeadLossTest {
  private static final Link.Pipe ROUGH_PIPE =
      new Link.Pipe("P", "A", "B", LinkStatus.OPEN, 500, 100, 0.1, 3, false, 0, 0);

  static Stream<HeadLossFunction> createFunctions() {
    return Stream.of(
        HazenWilliams.createForPipe(
            new Link.Pipe("P", "A", "B", LinkStatus.OPEN, 500, 100, 120, 3, false, 0, 0)),
        new DarcyWeisbach(ROUGH_PIPE, 1),
        QuadraticLoss.createChezyManning(ROUGH_PIPE),
        QuadraticLoss.createForValve(5, 100),
        PumpCurve.createFromPoints(createPoints(30, 40), 0.9),
        PumpCurve.createFromPoints(createPoints(0, 60, 30, 50, 60, 25), 1),
        PumpCurve.createFromPoints(createPoints(0, 60, 10, 55, 30, 40, 60, 5), 1.1),
        PumpCurve.createFromPower(10, 1));
  }

  /** The flows are laminar, transitional and turbulent in the Darcy-Weisbach pipe. */
  @ParameterizedTest
  @MethodSource("createFunctions")
  void gradientMatchesFiniteDifference(HeadLossFunction function) {
    for (double flow : new double[] {-20, -0.25, 0.05, 0.2, 0.3, 1, 20, 50}) {
      double step = Math.abs(flow) * 0.005;
      double expected =
          (evaluateAt(function, flow + step).getLossM()
                  - evaluateAt(function, flow - step).getLossM())
              / (2 * step);
      assertThat(evaluateAt(function, flow).getGradient())
          .as("flow %s", flow)
          .isCloseTo(expected, within(expected * 1e-3));
    }
  }

  @ParameterizedTest
  @MethodSource("createFunctions")
  void gradientIsPositiveAtZeroFlow(HeadLossFunction function) {
    assertThat(evaluateAt(function, 0).getGradient()).isPositive().isFinite();
  }

  @ParameterizedTest
  @ValueSource(doubles = {2000, 4000})
  void darcyWeisbachIsContinuousBetweenRegimes(double reynolds) {
    var function = new DarcyWeisbach(ROUGH_PIPE, 1);
    double flow =
        reynolds
            * EpanetConstants.VISCOSITY_M2_PER_S
            / 0.1
            * EpanetConstants.getUnitVelocityFlow(100);
    HeadLoss below = evaluateAt(function, flow * (1 - 1e-9));
    HeadLoss above = evaluateAt(function, flow * (1 + 1e-9));

    assertThat(above.getLossM() / below.getLossM()).isCloseTo(1, within(1e-6));
    assertThat(above.getGradient() / below.getGradient()).isCloseTo(1, within(1e-5));
  }

  @Test
  void tablesMatchExactFunctions() {
    new Random(1)
        .doubles(10_000, -30, 30)
        .map(Math::exp)
        .forEach(
            x -> {
              assertThat(FastMath.computeHazenWilliamsPower(x) / Math.pow(x, 0.852))
                  .isCloseTo(1, within(3e-7));
              assertThat(FastMath.computeSwameeJainPower(x) / Math.pow(x, -0.9))
                  .isCloseTo(1, within(3e-7));
              assertThat(FastMath.computeLog(x)).isCloseTo(Math.log(x), within(3e-7));
            });
  }

  private static HeadLoss evaluateAt(HeadLossFunction function, double flowLps) {
    var result = new HeadLoss();
    function.evaluateAt(flowLps, result);
    return result;
  }

  private static List<Curve.Point> createPoints(double... coordinates) {
    return IntStream.range(0, coordinates.length / 2)
        .mapToObj(i -> new Curve.Point(coordinates[2 * i], coordinates[2 * i + 1]))
        .toList();
  }
}

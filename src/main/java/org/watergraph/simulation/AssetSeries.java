package org.watergraph.simulation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.watergraph.hydraulics.SimulationResult;
import org.watergraph.simulation.network.ModelMapping;
import org.watergraph.simulation.network.NetworkIndex;

/** A result's hourly values, by the asset and pipe indexes of a {@link NetworkIndex}. */
public final class AssetSeries {
  private final ModelMapping mapping;
  private final SimulationResult result;
  private final long[] timesH;

  AssetSeries(ModelMapping mapping, SimulationResult result) {
    this.mapping = mapping;
    this.result = result;
    timesH = result.getSeriesTimesH();
  }

  public NetworkIndex getNetwork() {
    return mapping.getNetwork();
  }

  public List<Long> listTimesH() {
    return Arrays.stream(timesH).boxed().toList();
  }

  public int getSampleCount() {
    return timesH.length;
  }

  /** Returns NaN while the asset is cut off. A tank's pressure is its level. */
  public double getPressureM(int asset, int sample) {
    return result.getPressureM(mapping.getNode(asset), sample);
  }

  /** Returns the flow, positive from the pipe's {@code from} asset. */
  public double getFlowLps(int pipe, int sample) {
    return mapping.getFlowSign(pipe) * result.getFlowLps(mapping.getLink(pipe), sample);
  }

  /** Returns the pressures rounded to a centimetre, with null while the asset is cut off. */
  public List<@Nullable Double> listPressuresM(int asset) {
    List<@Nullable Double> pressuresM = new ArrayList<>(timesH.length);
    for (int sample = 0; sample < timesH.length; sample++) {
      pressuresM.add(
          PressureReport.roundOptional(Math.rint(getPressureM(asset, sample) * 100) / 100));
    }
    return pressuresM;
  }

  /** Returns the pressure, counting a negative one and being cut off as 0. */
  double getServicePressureM(int asset, int sample) {
    double pressureM = getPressureM(asset, sample);
    return pressureM > 0 ? pressureM : 0;
  }

  /** Returns the greatest amount by which an hourly pressure is under that of {@code baseline}. */
  double getMaxDropM(int asset, AssetSeries baseline) {
    double maxDropM = 0;
    for (int sample = 0; sample < timesH.length; sample++) {
      maxDropM =
          Math.max(
              maxDropM,
              baseline.getServicePressureM(asset, sample) - getServicePressureM(asset, sample));
    }
    return maxDropM;
  }
}

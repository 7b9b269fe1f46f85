package org.watergraph.hydraulics;

import org.watergraph.hydraulics.model.HydraulicModel;

/** A whole model's pressures and flows at each whole hour of a scenario that records series. */
final class HourlySeries {
  static final long HOUR_S = 3600;

  final long firstHour;
  final float[][] pressureM;
  final float[][] flowLps;

  HourlySeries(HydraulicModel model, Scenario scenario) {
    firstHour = Math.ceilDiv(scenario.startS(), HOUR_S);
    int sampleCount =
        scenario.recordSeries()
            ? Math.toIntExact(Math.ceilDiv(scenario.getEndS(), HOUR_S) - firstHour)
            : 0;
    pressureM = new float[sampleCount][model.nodes().size()];
    flowLps = new float[sampleCount][model.links().size()];
  }

  /** Records a solved state if it is at a whole hour. */
  void recordState(CompiledComponent component, HydraulicState state) {
    if (pressureM.length == 0 || state.timeS % HOUR_S != 0) {
      return;
    }
    int sample = (int) (state.timeS / HOUR_S - firstHour);
    for (int node = 0; node < component.nodeCount; node++) {
      pressureM[sample][component.modelNodeIndexes[node]] =
          state.supplied[node]
              ? (float) (state.headM[node] - component.elevationM[node])
              : Float.NaN;
    }
    for (int link = 0; link < component.linkCount; link++) {
      flowLps[sample][component.modelLinkIndexes[link]] = (float) state.flowLps[link];
    }
  }
}

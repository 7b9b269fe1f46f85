package org.watergraph.simulation.network;

import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import org.watergraph.common.Deadline;
import org.watergraph.simulation.network.RecordCollector.AssetValues;

/** Gives an asset with no elevation that of the nearest asset along the pipes that has one. */
final class ElevationEstimator {
  /** The greatest distance for an asset whose elevation affects the flows. */
  private static final double MAX_DISTANCE_M = 100;

  /** An asset this close to a known elevation is at the same point. */
  private static final double SAME_POINT_M = 0.01;

  /** Makes a valve beside a pump or PRV prefer the node on its own side. */
  private static final double CONNECTOR_LENGTH_M = 0.001;

  private final NetworkData data;
  private final double[] elevationsM;
  private final double[] distancesM;

  private record Candidate(int asset, double distanceM) {}

  ElevationEstimator(NetworkData data) {
    this.data = data;
    NetworkIndex network = data.network;
    elevationsM = new double[network.getAssetCount()];
    distancesM = new double[elevationsM.length];
    Arrays.fill(distancesM, Double.POSITIVE_INFINITY);
    for (int asset = 0; asset < elevationsM.length; asset++) {
      AssetValues values = data.assetValues.get(asset);
      Double elevationM =
          values.elevationM() == null && data.isFixedHead(asset)
              ? values.headM()
              : values.elevationM();
      if (elevationM != null) {
        elevationsM[asset] = elevationM;
        distancesM[asset] = 0;
      }
    }
    Queue<Candidate> queue = new PriorityQueue<>(Comparator.comparingDouble(Candidate::distanceM));
    network
        .selectAssets(asset -> distancesM[asset] == 0)
        .forEach(asset -> relaxPipes(asset, queue));
    for (int iteration = 0; !queue.isEmpty(); iteration++) {
      Deadline.checkPeriodically(iteration);
      Candidate candidate = queue.remove();
      if (candidate.distanceM == distancesM[candidate.asset]) {
        relaxPipes(candidate.asset, queue);
      }
    }
  }

  /**
   * Returns a junction's elevation, and reports it if it is estimated or missing.
   *
   * @param affectsFlow whether a demand, emitter or valve setting depends on the elevation
   */
  double resolveElevationM(int asset, boolean affectsFlow) {
    double distanceM = distancesM[asset];
    if (distanceM > (affectsFlow ? MAX_DISTANCE_M : Double.MAX_VALUE)) {
      data.reportAsset(data.missing, "elevation_m", asset);
    } else if (distanceM > SAME_POINT_M) {
      data.reportAsset(data.estimated, "elevation_m", asset);
    }
    return elevationsM[asset];
  }

  /** A tank's floor or a source's head is not ground level, so it applies only at its own point. */
  private void relaxPipes(int asset, Queue<Candidate> queue) {
    for (int pipe : data.network.getIncidentPipes(asset)) {
      int neighbour = data.network.getNeighbour(asset, pipe);
      if (distancesM[neighbour] == 0 || data.isFixedHead(neighbour)) {
        continue;
      }
      double distanceM =
          distancesM[asset]
              + (data.isDeviceConnector(pipe) ? CONNECTOR_LENGTH_M : data.getLengthM(pipe));
      if (distanceM < distancesM[neighbour] && (distanceM == 0 || !data.isFixedHead(asset))) {
        distancesM[neighbour] = distanceM;
        elevationsM[neighbour] = elevationsM[asset];
        if (!data.isFixedHead(asset)) {
          queue.add(new Candidate(neighbour, distanceM));
        }
      }
    }
  }
}

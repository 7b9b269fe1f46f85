package org.watergraph.region;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.Deadline;
import org.watergraph.geo.Circle;
import org.watergraph.geo.Coordinate;
import org.watergraph.geo.Earth;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.PipeCursor;
import org.watergraph.graph.Topology;
import org.watergraph.graph.TraversalMode;
import org.watergraph.model.AssetRole;

/** Finds the main nearest to a point, by searching circles of growing radius. */
public final class NearestMainSearch {
  private static final double INITIAL_RADIUS_M = 50;
  private static final double MAX_RADIUS_M = Math.PI * Earth.RADIUS_M;
  private static final double MIN_MAIN_DIAMETER_MM = 100;
  private static final double MAX_NARROW_DIAMETER_MM = 50;

  /** A narrow service line may pass through a few fittings, such as a stop valve and a meter. */
  private static final int MAX_SERVICE_PIPE_COUNT = 4;

  /** {@code point} is on {@code pipe}. {@code serviceLine} is true if there is no main at all. */
  public record NearestPipe(int pipe, Coordinate point, double distanceM, boolean serviceLine) {}

  private final GraphView view;
  private final Coordinate origin;
  private final PipeCursor cursor;
  private @Nullable NearestPipe nearest;

  private NearestMainSearch(GraphView view, Coordinate origin) {
    this.view = view;
    this.origin = origin;
    cursor = view.createCursor(TraversalMode.UNDIRECTED_WITH_CLOSED);
  }

  /** Returns null if the network has no pipe. Of equally near pipes, the lowest id is chosen. */
  public static @Nullable NearestPipe findNearest(GraphView view, Coordinate origin) {
    NearestMainSearch search = new NearestMainSearch(view, origin);
    double radiusM = INITIAL_RADIUS_M;
    while (true) {
      search.searchCircle(radiusM);
      NearestPipe found = search.nearest;
      double mainDistanceM =
          found == null || found.serviceLine ? Double.POSITIVE_INFINITY : found.distanceM;
      if (mainDistanceM <= radiusM || radiusM >= MAX_RADIUS_M) {
        return found;
      }
      radiusM = Math.min(4 * radiusM, mainDistanceM);
    }
  }

  private void searchCircle(double radiusM) {
    IntList pipes = new IntArrayList();
    view.forEachPipeIn(new Circle(origin.lng(), origin.lat(), radiusM).getBounds(), 0, pipes::add);
    for (int i = 0; i < pipes.size(); i++) {
      Deadline.checkPeriodically(i);
      considerPipe(pipes.getInt(i));
    }
  }

  private void considerPipe(int pipe) {
    Coordinate point = view.getGeometry(pipe).findNearestPoint(origin);
    double distanceM = Earth.getDistanceM(origin.lng(), origin.lat(), point.lng(), point.lat());
    NearestPipe best = nearest;
    boolean isNearer =
        best == null
            || distanceM < best.distanceM
            || (distanceM == best.distanceM
                && view.getPipeId(pipe).compareTo(view.getPipeId(best.pipe)) < 0);
    boolean hasMain = best != null && !best.serviceLine;
    if (isNearer || !hasMain) {
      boolean isService = isServiceLine(pipe);
      if (!isService || (isNearer && !hasMain)) {
        nearest = new NearestPipe(pipe, point, distanceM, isService);
      }
    }
  }

  /** A service line ends at one customer, and is not known to be as wide as a main. */
  private boolean isServiceLine(int pipe) {
    return !(view.getDiameterMm(pipe) >= MIN_MAIN_DIAMETER_MM)
        && (endsAtCustomer(pipe, view.getToAsset(pipe))
            || endsAtCustomer(pipe, view.getFromAsset(pipe)));
  }

  private boolean endsAtCustomer(int firstPipe, int firstAsset) {
    int pipe = firstPipe;
    int asset = firstAsset;
    for (int pipeCount = 0; pipeCount < MAX_SERVICE_PIPE_COUNT; pipeCount++) {
      int nextPipe = Topology.NONE;
      int nextAsset = Topology.NONE;
      cursor.setAsset(asset);
      while (cursor.moveNext()) {
        if (cursor.getPipe() != pipe) {
          if (nextPipe != Topology.NONE) {
            return false;
          }
          nextPipe = cursor.getPipe();
          nextAsset = cursor.getNeighbour();
        }
      }
      if (nextPipe == Topology.NONE) {
        return view.getRole(asset) == AssetRole.CUSTOMER;
      } else if (!(view.getDiameterMm(pipe) <= MAX_NARROW_DIAMETER_MM)) {
        return false;
      }
      pipe = nextPipe;
      asset = nextAsset;
    }
    return false;
  }
}

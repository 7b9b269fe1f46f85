package org.watergraph.graph;

import it.unimi.dsi.fastutil.ints.IntList;
import java.nio.charset.StandardCharsets;
import java.util.function.IntConsumer;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;
import org.watergraph.geo.BoundingBox;
import org.watergraph.geo.GeohashCell;
import org.watergraph.geo.Line;
import org.watergraph.geo.Shape;
import org.watergraph.model.Asset;
import org.watergraph.model.AssetAttribute;
import org.watergraph.model.AssetRole;
import org.watergraph.model.MissingValues;
import org.watergraph.model.Pipe;
import org.watergraph.model.PipeAttribute;

/**
 * Read access to a store for one query on one thread. The attributes of a returned handle are in
 * memory; lookups and traversals may read the cluster. A missing number is NaN.
 */
public interface GraphView extends Topology {
  GraphSummary getSummary();

  /** Returns a view of the same version with {@code overrides} applied. Handles may differ. */
  GraphView withStatuses(StatusOverrides overrides);

  /** Returns the handle of the asset with {@code id}, or {@link #NONE}. */
  int findAsset(String id);

  /**
   * Returns the handle of the pipe with {@code id}, or {@link #NONE} if it is unknown or dangling.
   */
  int findPipe(String id);

  /**
   * Tier 1 of a region search: passes each asset in the cells that cover {@code shape} once. There
   * may be false positives, but no false negatives.
   */
  void forEachCandidate(Shape shape, CandidateConsumer consumer);

  /** Counts the assets in each non-empty cell of depth {@code bits} that intersects {@code box}. */
  void countAssetsByCell(BoundingBox box, int bits, ObjLongConsumer<GeohashCell> consumer);

  /** Returns every source and tank. */
  IntList getSupplies();

  /** Returns whether there is any source or tank. */
  default boolean hasSupply() {
    return !getSupplies().isEmpty();
  }

  /**
   * Passes each pipe whose bounding box intersects {@code box} once, even if its assets are
   * outside.
   *
   * @param minDiameterMm 0 for all pipes, otherwise only those with at least this known diameter
   */
  void forEachPipeIn(BoundingBox box, double minDiameterMm, IntConsumer consumer);

  String getAssetId(int asset);

  /** Passes the id as UTF-8, so that a store that holds bytes allocates no strings. */
  default void writeAssetId(int asset, Utf8Consumer consumer) {
    byte[] utf8 = getAssetId(asset).getBytes(StandardCharsets.UTF_8);
    consumer.acceptUtf8(utf8, 0, utf8.length);
  }

  String getType(int asset);

  double getLng(int asset);

  double getLat(int asset);

  /** Returns 1 to 5, or 0 if unknown. */
  int getCriticality(int asset);

  double getCost(int asset);

  double getHealth(int asset);

  double getDemandLps(int asset);

  /** Returns the number of properties specified by the data, or -1. */
  int getExplicitProperties(int asset);

  /** Returns the number of homes or premises that the asset serves, which is 1 if unspecified. */
  default int getProperties(int asset) {
    // An unspecified number is -1.
    return Math.abs(getExplicitProperties(asset));
  }

  String getPipeId(int pipe);

  /** Returns the length specified by the data, or NaN. */
  double getExplicitLengthM(int pipe);

  double getDiameterMm(int pipe);

  /** Returns the geometry specified by the data, or null. */
  @Nullable Line getExplicitGeometry(int pipe);

  /** Returns a value as {@link Asset} holds it, or null if it is missing or not in the graph. */
  default @Nullable Object getValue(int asset, AssetAttribute attribute) {
    return switch (attribute) {
      case ID -> getAssetId(asset);
      case TYPE -> getType(asset);
      case LNG -> getLng(asset);
      case LAT -> getLat(asset);
      case CRITICALITY -> getCriticality(asset) == 0 ? null : getCriticality(asset);
      case COST -> MissingValues.toNull(getCost(asset));
      case HEALTH -> MissingValues.toNull(getHealth(asset));
      case DEMAND_LPS -> MissingValues.toNull(getDemandLps(asset));
      case STATUS -> isClosed(asset);
      case PROPERTIES -> getExplicitProperties(asset) < 0 ? null : getExplicitProperties(asset);
      default -> null;
    };
  }

  /** Returns a value as {@link Pipe} holds it, or null if it is missing or not in the graph. */
  default @Nullable Object getValue(int pipe, PipeAttribute attribute) {
    return switch (attribute) {
      case ID -> getPipeId(pipe);
      case FROM -> getAssetId(getFromAsset(pipe));
      case TO -> getAssetId(getToAsset(pipe));
      case TWO_WAY -> isTwoWay(pipe);
      case STATUS -> isPipeClosed(pipe);
      case LENGTH_M -> MissingValues.toNull(getExplicitLengthM(pipe));
      case DIAMETER_MM -> MissingValues.toNull(getDiameterMm(pipe));
      case GEOMETRY -> getExplicitGeometry(pipe);
      default -> null;
    };
  }

  default Asset getAsset(int asset) {
    return Asset.builder()
        .setAll(AssetAttribute.GRAPH, attribute -> getValue(asset, attribute))
        .build();
  }

  default Pipe getPipe(int pipe) {
    return Pipe.builder()
        .setAll(PipeAttribute.GRAPH, attribute -> getValue(pipe, attribute))
        .build();
  }

  @Override
  @SuppressWarnings("ShortCircuitBoolean") // a mispredicted branch costs more than the second read
  default boolean isCustomer(int asset) {
    return getRole(asset) == AssetRole.CUSTOMER | getDemandLps(asset) > 0;
  }

  default boolean isCritical(int asset) {
    return getCriticality(asset) >= 4;
  }

  /** Returns the explicit geometry, or else the straight line between the pipe's assets. */
  default Line getGeometry(int pipe) {
    Line explicit = getExplicitGeometry(pipe);
    int from = getFromAsset(pipe);
    int to = getToAsset(pipe);
    return explicit != null
        ? explicit
        : new Line(getLng(from), getLat(from), getLng(to), getLat(to));
  }

  /** Returns the explicit length, or else the length of the geometry. */
  default double getLengthM(int pipe) {
    double explicit = getExplicitLengthM(pipe);
    return Double.isNaN(explicit) ? getGeometry(pipe).getLengthM() : explicit;
  }

  /** Receives the candidates of tier 1. */
  interface CandidateConsumer {
    /** {@code cellContained} is true if the asset's cell lies entirely inside the shape. */
    void accept(int asset, boolean cellContained);
  }

  /** Receives UTF-8 bytes, which it must not retain. */
  interface Utf8Consumer {
    void acceptUtf8(byte[] bytes, int from, int to);
  }
}

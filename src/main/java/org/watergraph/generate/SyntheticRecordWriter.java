package org.watergraph.generate;

import java.time.LocalDate;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.watergraph.model.Asset;
import org.watergraph.model.AssetAttribute;
import org.watergraph.model.AssetRecord;
import org.watergraph.model.MissingValues;
import org.watergraph.model.Pipe;
import org.watergraph.model.PipeAttribute;
import org.watergraph.model.PipeRecord;

/**
 * Emits assets and pipes up to a maximum asset count, and ignores the rest. A truncated network is
 * still connected, provided that each asset connects to an earlier one.
 */
final class SyntheticRecordWriter {
  private static final String[] STREETS = {
    "Mill Lane",
    "High Street",
    "Calle Mayor",
    "Orchard Road",
    "Avenida del Río",
    "Station Road",
    "Camino Peñón",
    "Prairie Drive"
  };
  private static final int ASSETS_PER_STREET = 64;
  private static final long ACCOUNT_MODULUS = 1_000_000_000;
  private static final LocalDate MIN_INSTALL_DATE = LocalDate.of(1955, 1, 1);

  /** A type of asset, with its id prefix, usual criticality and usual cost. */
  enum Kind {
    PLANT("TreatmentPlant", "TP-", 5, 14_000_000),
    TANK("Tank", "TK-", 4, 900_000),
    PUMP("Pump", "P-", 4, 400_000),
    VALVE("Valve", "V-", 2, 6_000),
    JUNCTION("Junction", "J-", 1, 3_000),
    HYDRANT("Hydrant", "H-", 2, 5_000),
    HOME("ServiceConnection", "SC-", 1, 1_500),
    CLINIC("ServiceConnection", "SC-", 5, 40_000);

    private final String type;
    private final String prefix;
    private final int criticality;
    private final int cost;

    Kind(String type, String prefix, int criticality, int cost) {
      this.type = type;
      this.prefix = prefix;
      this.criticality = criticality;
      this.cost = cost;
    }
  }

  /** An asset, which was emitted unless its number exceeds the maximum. */
  record Node(Kind kind, long number, LocalPosition position) {
    String getId() {
      return kind.prefix + number;
    }
  }

  private final long maxAssetCount;
  private final SplittableRandom random;
  private final @Nullable Consumer<AssetRecord> assetConsumer;
  private final @Nullable Consumer<PipeRecord> pipeConsumer;
  private final SyntheticHydraulics hydraulics = new SyntheticHydraulics();
  private double townDemandLps;
  private long assetCount;
  private long pipeCount;

  /** A null consumer skips the creation of those records. */
  SyntheticRecordWriter(
      long maxAssetCount,
      long seed,
      @Nullable Consumer<AssetRecord> assetConsumer,
      @Nullable Consumer<PipeRecord> pipeConsumer) {
    this.maxAssetCount = maxAssetCount;
    this.random = new SplittableRandom(~seed);
    this.assetConsumer = assetConsumer;
    this.pipeConsumer = pipeConsumer;
  }

  long getAssetCount() {
    return assetCount;
  }

  /** Complete only after a run with an asset consumer. */
  SyntheticHydraulics getHydraulics() {
    return hydraulics;
  }

  /**
   * Adds a town's pump and optional tank, sized for {@code townAssetCount}, and returns the last.
   */
  Node addTownSupply(Node trunkNode, boolean hasTank, long townAssetCount) {
    townDemandLps = SyntheticHydraulics.MEAN_DEMAND_PER_ASSET_LPS * (double) townAssetCount;
    Node pump =
        addConnectedAsset(
            trunkNode, Kind.PUMP, trunkNode.position().translateBy(40, 0), 500, false);
    if (hasTank) {
      Node tank =
          addConnectedAsset(pump, Kind.TANK, trunkNode.position().translateBy(120, 40), 500, false);
      if (tank.number <= maxAssetCount) {
        hydraulics.addTankPump(pump.getId(), tank.getId(), townDemandLps);
      }
      return tank;
    }
    if (pump.number < maxAssetCount) {
      hydraulics.addBoosterPump(pump.getId(), townDemandLps);
    }
    return pump;
  }

  Node addAsset(Kind kind, LocalPosition position, boolean closed) {
    Node node = new Node(kind, ++assetCount, position);
    if (assetConsumer != null && node.number <= maxAssetCount) {
      assetConsumer.accept(createRecord(node, closed));
    }
    return node;
  }

  /** Adds an open asset, and a pipe to it. */
  Node addConnectedAsset(
      Node from, Kind kind, LocalPosition position, int diameterMm, boolean twoWay) {
    Node node = addAsset(kind, position, false);
    addPipe(from, node, diameterMm, twoWay);
    return node;
  }

  void addPipe(Node from, Node to, int diameterMm, boolean twoWay) {
    if (pipeConsumer != null && from.number <= maxAssetCount && to.number <= maxAssetCount) {
      double length = Math.rint(10 * from.position.getDistanceM(to.position)) / 10;
      Pipe pipe =
          Pipe.builder("L-" + ++pipeCount, from.getId(), to.getId())
              .twoWay(twoWay)
              .lengthM(length)
              .diameterMm((double) diameterMm)
              .build();
      pipeConsumer.accept(
          PipeRecord.builder(pipe)
              .set(PipeAttribute.ROUGHNESS, SyntheticHydraulics.ROUGHNESS)
              .build());
    }
  }

  private AssetRecord createRecord(Node node, boolean closed) {
    Kind kind = node.kind;
    double demand =
        switch (kind) {
          case HOME -> random.nextInt(5, 40) / 1000.0;
          case CLINIC -> random.nextInt(10, 90) / 10.0;
          default -> Double.NaN;
        };
    double health = Math.rint(100 * Math.sqrt(random.nextDouble(0.02, 1))) / 100;
    double cost = kind.cost / 100.0 * random.nextInt(70, 131);
    Asset asset =
        Asset.builder(node.getId(), kind.type, node.position.getLng(), node.position.getLat())
            .criticality(kind.criticality)
            .cost(cost)
            .health(health)
            .demandLps(MissingValues.toNull(demand))
            .closed(closed)
            .build();
    AssetRecord.Builder record =
        AssetRecord.builder(asset)
            .set(AssetAttribute.ELEVATION_M, SyntheticHydraulics.computeElevationM(node.position));
    switch (kind) {
      case PLANT -> SyntheticHydraulics.setPlantAttributes(record);
      case TANK -> SyntheticHydraulics.setTankAttributes(record, townDemandLps);
      case CLINIC -> hydraulics.addClinic(node.getId(), demand);
      default -> {}
    }
    if (kind == Kind.HOME || kind == Kind.CLINIC) {
      setContactAttributes(record, node);
    }
    return record
        .name(createName(node))
        .set(AssetAttribute.INSTALL_DATE, MIN_INSTALL_DATE.plusDays(random.nextInt(25_000)))
        .build();
  }

  /** The phone numbers 555-0100 to 555-0199 are reserved for fiction. */
  private void setContactAttributes(AssetRecord.Builder record, Node node) {
    int houseNumber = node.kind == Kind.HOME ? random.nextInt(1, 400) : 400;
    long zone = node.number / ASSETS_PER_STREET / STREETS.length + 1;
    // The multiplier is coprime to the modulus, so accounts are unique and unlike the ids.
    long account = node.number * 48_271 % ACCOUNT_MODULUS;
    record
        .set(AssetAttribute.ADDRESS, houseNumber + " " + getStreet(node) + ", Zone " + zone)
        .set(AssetAttribute.ACCOUNT, Long.toString(10 * ACCOUNT_MODULUS + account).substring(1))
        .set(AssetAttribute.PHONE, "787-555-0" + (100 + node.number % 100));
  }

  private static String getStreet(Node node) {
    return STREETS[(int) (node.number / ASSETS_PER_STREET % STREETS.length)];
  }

  private static @Nullable String createName(Node node) {
    String street = getStreet(node);
    return switch (node.kind) {
      case CLINIC -> street + " Clinic";
      case PLANT -> street + " Water Works";
      case TANK -> street + " Tank";
      case PUMP -> street + " Pump Station";
      default -> null;
    };
  }
}

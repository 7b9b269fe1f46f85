package org.watergraph.generate;

import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.watergraph.generate.SyntheticRecordWriter.Kind;
import org.watergraph.generate.SyntheticRecordWriter.Node;

/**
 * Lays out a town: a looped grid of mains, and in each of its squares a district of streets with
 * one inlet. Neighbouring districts are tied by a valve that is usually closed.
 */
record TownGenerator(SyntheticRecordWriter writer, SplittableRandom random) {
  private static final double DISTRICT_M = 1400;
  private static final double BLOCK_M = 70;
  private static final long MEAN_DISTRICT_ASSETS = 1500;
  private static final int MAIN_MM = 400;
  private static final int STREET_MM = 150;
  private static final int SERVICE_MM = 25;

  /**
   * Extends the trunk main from {@code trunkNode} until the network has {@code assetLimit} assets.
   */
  void generateTown(Node trunkNode, long assetLimit) {
    boolean hasTank = random.nextInt(3) > 0;
    Node[] hubs = new Node[random.nextInt(2, 7)];
    int rows = Math.max(1, hubs.length - random.nextInt(3));
    long expectedAssetCount =
        Math.clamp(
            assetLimit - writer.getAssetCount(),
            MEAN_DISTRICT_ASSETS,
            MEAN_DISTRICT_ASSETS * rows * hubs.length);
    Node feed = writer.addTownSupply(trunkNode, hasTank, expectedAssetCount);
    for (int row = 0; row < rows; row++) {
      Node tie = null;
      for (int column = 0; column < hubs.length && writer.getAssetCount() < assetLimit; column++) {
        LocalPosition position =
            trunkNode.position().translateBy(200 + column * DISTRICT_M, row * DISTRICT_M);
        Node hub = addMain(column > 0 ? hubs[column - 1] : row > 0 ? hubs[0] : feed, position);
        if (row > 0 && column > 0) {
          writer.addPipe(addValveToward(hubs[column], position), hub, MAIN_MM, true);
        }
        hubs[column] = hub;
        tie = addDistrict(hub, tie);
      }
    }
  }

  private Node addMain(Node from, LocalPosition position) {
    return writer.addConnectedAsset(
        addValveToward(from, position), Kind.JUNCTION, position, MAIN_MM, true);
  }

  private Node addValveToward(Node from, LocalPosition position) {
    return writer.addConnectedAsset(
        from, Kind.VALVE, from.position().interpolateTo(position, 0.1), MAIN_MM, true);
  }

  /** Returns a corner on its far side, for the next district to tie to. */
  private Node addDistrict(Node hub, @Nullable Node tie) {
    Node inlet =
        writer.addConnectedAsset(hub, Kind.VALVE, hub.position().translateBy(30, 30), 250, false);
    Node[] corners = new Node[random.nextInt(9, 19)];
    int rows = random.nextInt(9, 19);
    for (int row = 0; row < rows; row++) {
      for (int column = 0; column < corners.length; column++) {
        LocalPosition position =
            hub.position()
                .translateBy(
                    BLOCK_M * (column + 1) + nextJitter(), BLOCK_M * (row + 1) + nextJitter());
        Node from = column > 0 ? corners[column - 1] : row > 0 ? corners[0] : inlet;
        Node corner =
            writer.addConnectedAsset(
                addStreet(from, position), Kind.JUNCTION, position, STREET_MM, true);
        if (row > 0 && column > 0 && random.nextInt(5) > 0) {
          writer.addPipe(addStreet(corners[column], position), corner, STREET_MM, true);
        }
        corners[column] = corner;
      }
    }
    if (tie != null) {
      Node valve =
          writer.addAsset(
              Kind.VALVE,
              tie.position().interpolateTo(corners[0].position(), 0.5),
              random.nextInt(5) > 0);
      writer.addPipe(tie, valve, STREET_MM, true);
      writer.addPipe(valve, corners[0], STREET_MM, true);
    }
    return corners[corners.length - 1];
  }

  /**
   * Adds a street up to its tapping point, with its service connections, and returns that point.
   */
  private Node addStreet(Node corner, LocalPosition end) {
    Node from = corner;
    if (random.nextInt(20) < 11) {
      from =
          writer.addConnectedAsset(
              from, Kind.VALVE, corner.position().interpolateTo(end, 0.12), STREET_MM, true);
    }
    Node tap =
        writer.addConnectedAsset(
            from, Kind.JUNCTION, corner.position().interpolateTo(end, 0.55), STREET_MM, true);
    for (int home = random.nextInt(1, 5); home > 0; home--) {
      LocalPosition position =
          tap.position()
              .translateBy(
                  (home % 2 == 0 ? 13 : -13) + nextJitter(), (home > 2 ? 13 : -13) + nextJitter());
      writer.addConnectedAsset(
          tap, random.nextInt(800) == 0 ? Kind.CLINIC : Kind.HOME, position, SERVICE_MM, false);
    }
    if (random.nextInt(7) == 0) {
      writer.addConnectedAsset(tap, Kind.HYDRANT, tap.position().translateBy(4, 4), 100, false);
    }
    return tap;
  }

  private double nextJitter() {
    return random.nextDouble(-5, 5);
  }
}

package org.watergraph.generate;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.watergraph.generate.SyntheticRecordWriter.Kind;
import org.watergraph.generate.SyntheticRecordWriter.Node;
import org.watergraph.model.AssetRecord;
import org.watergraph.model.PipeRecord;
import org.watergraph.model.Provenance;
import org.watergraph.model.RecordStream;

/**
 * Generates a network of exactly {@code assetCount} assets: towns along trunk mains, in a few
 * systems that each have a plant and are tied by closed valves. The same seed gives the same
 * network. No asset or pipe is held in memory: generation runs once for the assets and again for
 * the pipes.
 */
public record NetworkGenerator(long assetCount, long seed) implements RecordStream {
  private static final double TOWN_SPACING_M = 8500;
  private static final double TRUNK_PIPE_LENGTH_M = 800;
  private static final int TRUNK_DIAMETER_MM = 900;

  /**
   * Each system gets this fraction of the remaining assets, so system sizes decay geometrically.
   */
  private static final double SYSTEM_FRACTION = 0.62;

  private static final int MIN_SYSTEM_ASSETS = 20_000;

  @Override
  public Provenance provenance() {
    return Provenance.SURVEYED;
  }

  @Override
  public void writeTo(Sink sink) {
    var assetWriter = new SyntheticRecordWriter(assetCount, seed, sink::acceptAsset, null);
    generateNetwork(assetWriter);
    forEachPipe(sink::acceptPipe);
    assetWriter.getHydraulics().encodeRows().forEach(sink::acceptHydraulicRow);
  }

  public void forEachAsset(Consumer<AssetRecord> sink) {
    generateNetwork(new SyntheticRecordWriter(assetCount, seed, sink, null));
  }

  public void forEachPipe(Consumer<PipeRecord> sink) {
    generateNetwork(new SyntheticRecordWriter(assetCount, seed, null, sink));
  }

  private void generateNetwork(SyntheticRecordWriter writer) {
    SplittableRandom random = new SplittableRandom(seed);
    List<Node> townInlets = new ArrayList<>();
    while (writer.getAssetCount() < assetCount) {
      long assetLimit =
          Math.min(
              assetCount,
              writer.getAssetCount()
                  + Math.max(
                      MIN_SYSTEM_ASSETS,
                      (long) (SYSTEM_FRACTION * (assetCount - writer.getAssetCount()))));
      int firstInletIndex = townInlets.size();
      while (writer.getAssetCount() < assetLimit) {
        LocalPosition position = getTownPosition(townInlets.size(), random);
        List<Node> system = townInlets.subList(firstInletIndex, townInlets.size());
        Node inlet =
            system.isEmpty()
                ? addPlant(writer, position, townInlets)
                : addTrunkMain(writer, findNearestInlet(system, position), position);
        townInlets.add(inlet);
        new TownGenerator(writer, random).generateTown(inlet, assetLimit);
      }
    }
  }

  /** Starts a system: its plant, and a closed tie from the nearest town of an earlier system. */
  private static Node addPlant(
      SyntheticRecordWriter writer, LocalPosition position, List<Node> existingInlets) {
    if (existingInlets.isEmpty()) {
      Node plant = writer.addAsset(Kind.PLANT, position.translateBy(-400, 0), false);
      return writer.addConnectedAsset(plant, Kind.JUNCTION, position, 1200, false);
    }
    Node inlet =
        addClosedTie(
            writer,
            addTrunkMain(
                writer, findNearestInlet(existingInlets, position), position.translateBy(0, -300)),
            position);
    writer.addPipe(
        writer.addAsset(Kind.PLANT, position.translateBy(-400, 0), false), inlet, 1200, false);
    return inlet;
  }

  private static Node addClosedTie(
      SyntheticRecordWriter writer, Node from, LocalPosition position) {
    Node valve = writer.addAsset(Kind.VALVE, from.position().interpolateTo(position, 0.5), true);
    writer.addPipe(from, valve, TRUNK_DIAMETER_MM, true);
    return writer.addConnectedAsset(valve, Kind.JUNCTION, position, TRUNK_DIAMETER_MM, true);
  }

  private static Node addTrunkMain(SyntheticRecordWriter writer, Node from, LocalPosition end) {
    int pipeCount = (int) Math.ceil(from.position().getDistanceM(end) / TRUNK_PIPE_LENGTH_M);
    Node current = from;
    for (int i = 1; i < pipeCount; i++) {
      current =
          writer.addConnectedAsset(
              current,
              i % 4 == 1 ? Kind.VALVE : Kind.JUNCTION,
              from.position().interpolateTo(end, (double) i / pipeCount),
              TRUNK_DIAMETER_MM,
              true);
    }
    return writer.addConnectedAsset(current, Kind.JUNCTION, end, TRUNK_DIAMETER_MM, true);
  }

  /** Towns lie on a Fermat spiral, which spaces any number of them evenly. */
  private static LocalPosition getTownPosition(int townIndex, SplittableRandom random) {
    LocalPosition radial = new LocalPosition(0, 0, townIndex * Math.PI * (3 - Math.sqrt(5)));
    LocalPosition centre = radial.translateBy(TOWN_SPACING_M * Math.sqrt(townIndex), 0);
    return new LocalPosition(centre.x(), centre.y(), random.nextDouble(-0.4, 0.4));
  }

  private static Node findNearestInlet(List<Node> townInlets, LocalPosition position) {
    return Collections.min(
        townInlets, Comparator.comparingDouble(inlet -> inlet.position().getDistanceM(position)));
  }
}

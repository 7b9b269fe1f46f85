package org.watergraph.ingest.staging;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;
import org.watergraph.ingest.report.ImportIssue.Kind;
import org.watergraph.ingest.report.InvalidRowException;
import org.watergraph.ingest.report.RowLocation;
import org.watergraph.model.AssetRole;
import org.watergraph.trace.DominatorTree;

/**
 * Checks pipes that were read as one-way only because their file has no {@code two_way}. The file
 * is ambiguous if reading them as two-way changes any asset's supply: whether it has one, or which
 * assets and pipes it depends on. That is a comparison of the two dominator trees.
 */
public final class OneWayValidator {
  private static final int NO_SUPPLY = -1;
  private static final int NO_DOMINATOR = -2;

  /** A tank is a supply too, but an outage distinguishes it from a source. */
  private static final List<Set<AssetRole>> SUPPLY_ROLES =
      List.of(Set.of(AssetRole.SOURCE), Set.of(AssetRole.SOURCE, AssetRole.TANK));

  private final StagedNetwork network;
  private final StagedTraversal adjacency;

  private OneWayValidator(StagedNetwork network) {
    this.network = network;
    adjacency = new StagedTraversal(network);
  }

  /**
   * Adds an error if the files are ambiguous, and otherwise a warning that says how they were read.
   *
   * @param assumedLines for each file, the lines whose pipes were assumed to be one-way
   */
  public static void checkAssumedPipes(StagedNetwork network, Map<String, BitSet> assumedLines) {
    BitSet assumedPipes = new BitSet();
    network
        .getPipes()
        .streamHandles()
        .forEach(
            pipe -> {
              RowLocation origin = network.getPipes().getOrigin(pipe);
              BitSet lines = assumedLines.get(origin.file());
              assumedPipes.set(pipe, lines != null && lines.get(origin.line()));
            });
    BitSet affectedAssets = new OneWayValidator(network).findAffectedAssets(assumedPipes);
    String files = String.join(", ", assumedLines.keySet());
    if (affectedAssets.isEmpty()) {
      String message =
          "there is no two_way column, so each pipe is read as one-way, from its first asset to its second; as two-way pipes they would give no asset another supply";
      network
          .getIssues()
          .addIssue(Kind.READING.createIssue(message).withLocation(RowLocation.forFile(files)));
      return;
    }
    String exampleId =
        affectedAssets.stream()
            .mapToObj(network.getAssets()::getId)
            .min(String::compareTo)
            .orElseThrow();
    String message =
        ("there is no two_way column, and for %,d of %,d assets, such as %s, a supply or a second"
                + " supply depends on it. If from and to are only the way the pipes were drawn, add"
                + " --pipes two-way; if water runs only that way, --pipes one-way")
            .formatted(
                affectedAssets.cardinality(),
                network.getAssets().streamHandles().count(),
                InvalidRowException.quoteValue(exampleId));
    network
        .getIssues()
        .addIssue(Kind.ARROWS.createIssue(message).withLocation(RowLocation.forFile(files)));
  }

  /**
   * Also compares with all pipes open, because a closed tie is a second supply that a crew can
   * open.
   */
  private BitSet findAffectedAssets(BitSet assumedPipes) {
    BitSet affectedAssets = new BitSet();
    boolean anyClosed = !network.getPipes().streamHandles().allMatch(network::canCarryWater);
    for (boolean allOpen : anyClosed ? List.of(false, true) : List.of(false)) {
      for (Set<AssetRole> roles : SUPPLY_ROLES) {
        int[] oneWay = computeDominators(new SupplyGraph(roles, allOpen, new BitSet()));
        int[] twoWay = computeDominators(new SupplyGraph(roles, allOpen, assumedPipes));
        network
            .getAssets()
            .streamHandles()
            .filter(asset -> oneWay[asset] != twoWay[asset])
            .forEach(affectedAssets::set);
      }
    }
    return affectedAssets;
  }

  /** Returns each asset's immediate dominator, as a vertex of {@code graph}. */
  private int[] computeDominators(SupplyGraph graph) {
    DominatorTree tree = new DominatorTree(graph);
    int[] dominators = new int[network.getAssets().getHandleLimit()];
    Arrays.setAll(
        dominators,
        asset -> {
          if (tree.getNode(asset) == 0) {
            return NO_SUPPLY;
          }
          int dominator = tree.getDominator(tree.getNode(asset));
          return dominator == DominatorTree.ROOT ? NO_DOMINATOR : tree.getAsset(dominator);
        });
    return dominators;
  }

  /** Pipes are vertices too, numbered after the assets, so that a pipe can be a dominator. */
  private final class SupplyGraph implements DominatorTree.Digraph {
    private final int firstPipe = network.getAssets().getHandleLimit();
    private final Set<AssetRole> roles;
    private final boolean allOpen;
    private final BitSet extraTwoWayPipes;

    SupplyGraph(Set<AssetRole> roles, boolean allOpen, BitSet extraTwoWayPipes) {
      this.roles = roles;
      this.allOpen = allOpen;
      this.extraTwoWayPipes = extraTwoWayPipes;
    }

    @Override
    public int getVertexLimit() {
      return firstPipe + network.getPipes().getHandleLimit();
    }

    @Override
    public int[] listRoots() {
      return network
          .getAssets()
          .streamHandles()
          .filter(asset -> roles.contains(network.getRole(asset)))
          .toArray();
    }

    @Override
    public void visitNeighbours(int vertex, boolean successors, IntConsumer visitor) {
      if (vertex < firstPipe) {
        adjacency.visitPipes(
            vertex,
            pipe -> {
              int entry = successors ? network.getFromAsset(pipe) : network.getToAsset(pipe);
              if (isOpen(pipe) && (entry == vertex || isTwoWay(pipe))) {
                visitor.accept(firstPipe + pipe);
              }
            });
        return;
      }
      int pipe = vertex - firstPipe;
      visitor.accept(successors ? network.getToAsset(pipe) : network.getFromAsset(pipe));
      if (isTwoWay(pipe)) {
        visitor.accept(successors ? network.getFromAsset(pipe) : network.getToAsset(pipe));
      }
    }

    private boolean isOpen(int pipe) {
      return allOpen || network.canCarryWater(pipe);
    }

    private boolean isTwoWay(int pipe) {
      return network.isTwoWay(pipe) || extraTwoWayPipes.get(pipe);
    }
  }
}

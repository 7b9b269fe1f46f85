package org.watergraph.ingest.staging;

import static org.watergraph.ingest.report.InvalidRowException.quoteValue;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.watergraph.geo.BoundingBox;
import org.watergraph.graph.TraversalMode;
import org.watergraph.ingest.report.ImportIssue.Kind;
import org.watergraph.ingest.report.ImportReport;
import org.watergraph.model.AssetRecord;
import org.watergraph.model.AssetRole;
import org.watergraph.model.Provenance;

/** Warns of disconnected components and unsupplied assets in a completed network. */
public final class ConnectivityValidator {
  private final StagedNetwork network;
  private final StagedTraversal traversal;

  /** A connected component, identified by its asset with the lowest id. */
  private record Component(int size, int exampleAsset) {}

  private ConnectivityValidator(StagedNetwork network) {
    this.network = network;
    this.traversal = new StagedTraversal(network);
  }

  public static ImportReport.Network validateNetwork(
      StagedNetwork network, Provenance provenance, int historyCount) {
    ConnectivityValidator validator = new ConnectivityValidator(network);
    int componentCount = validator.checkComponents(provenance.schematic());
    int unsuppliedCount = validator.checkSupply();
    validator.checkCustomers();
    Map<String, Integer> countsByType = new TreeMap<>();
    BoundingBox bounds = BoundingBox.EMPTY;
    for (int asset :
        network.getAssets().streamHandles().filter(network.getAssets()::isNew).toArray()) {
      countsByType.merge(network.getType(asset), 1, Integer::sum);
      bounds = bounds.expandToInclude(network.getLng(asset), network.getLat(asset));
    }
    if (!provenance.schematic()) {
      CoordinateValidator.checkOutliers(network);
    }
    return new ImportReport.Network(
        countsByType.values().stream().mapToInt(Integer::intValue).sum(),
        (int) network.getPipes().streamHandles().filter(network.getPipes()::isNew).count(),
        historyCount,
        countsByType,
        provenance.direction().getExternalName(),
        provenance.schematic(),
        bounds.isEmpty()
            ? null
            : List.of(bounds.west(), bounds.south(), bounds.east(), bounds.north()),
        componentCount,
        unsuppliedCount,
        CoordinateValidator.recommendPrecision(network));
  }

  private int checkComponents(boolean schematic) {
    int[] componentByAsset = new int[network.getAssets().getHandleLimit()];
    IntList sizes = new IntArrayList();
    IntList starts = new IntArrayList();
    for (int asset : network.getAssets().streamHandles().toArray()) {
      if (!traversal.hasReached(asset)) {
        starts.add(traversal.getReachedAssets().size());
        sizes.add(traversal.traverseFrom(asset, TraversalMode.UNDIRECTED_WITH_CLOSED));
        for (int i = starts.getInt(starts.size() - 1);
            i < traversal.getReachedAssets().size();
            i++) {
          componentByAsset[traversal.getReachedAssets().getInt(i)] = sizes.size() - 1;
        }
      }
    }
    if (sizes.size() > 1) {
      List<Component> components = new ArrayList<>();
      for (int i = 0; i < sizes.size(); i++) {
        IntList assets =
            traversal
                .getReachedAssets()
                .subList(starts.getInt(i), starts.getInt(i) + sizes.getInt(i));
        components.add(new Component(assets.size(), findMinIdAsset(assets.intStream())));
      }
      components.sort(Comparator.comparingInt(Component::size).reversed());
      for (Component component : components.subList(1, components.size())) {
        addWarning(Kind.PIECE, component, "not joined to the main network");
      }
      for (Component component : components) {
        if (component.size == 1 && network.isFacility(component.exampleAsset)) {
          addWarning(
              Kind.NOT_CONNECTED, component, "connected to no pipe, so its outage affects nothing");
        }
      }
      if (!schematic) {
        CoordinateValidator.checkNearMisses(
            network, componentByAsset, componentByAsset[components.getFirst().exampleAsset]);
      }
    }
    return sizes.size();
  }

  private void checkCustomers() {
    StagedRecords<AssetRecord> assets = network.getAssets();
    if (assets.streamHandles().findAny().isPresent()
        && assets.streamHandles().noneMatch(asset -> network.getRole(asset) == AssetRole.CUSTOMER)
        && assets
            .streamHandles()
            .mapToObj(asset -> assets.get(asset).asset().demandLps())
            .noneMatch(demandLps -> demandLps != null && demandLps > 0)) {
      network
          .getIssues()
          .addIssue(
              Kind.NO_CUSTOMERS.createIssue(
                  "no asset is a ServiceConnection or has a demand, so every outage counts 0 customers; add a customer layer, or --column demand=NAME"));
    }
  }

  /** Warns once per group of unsupplied assets, and returns the number of those assets. */
  private int checkSupply() {
    traversal.resetTraversal();
    boolean hasSource =
        traversal.traverseFromAll(
                asset -> network.getRole(asset) == AssetRole.SOURCE, TraversalMode.FORWARD_SUPPLY)
            > 0;
    BitSet unsupplied = new BitSet();
    network
        .getAssets()
        .streamHandles()
        .filter(asset -> !traversal.hasReached(asset) && !network.isClosed(asset))
        .forEach(unsupplied::set);
    if (!hasSource && network.getAssets().streamHandles().findAny().isPresent()) {
      network
          .getIssues()
          .addIssue(
              Kind.NO_SOURCE.createIssue(
                  "no asset is a TreatmentPlant, Reservoir or Well; name the sources with --source"));
      return unsupplied.cardinality();
    }
    for (int asset : unsupplied.stream().toArray()) {
      int start = traversal.getReachedAssets().size();
      int size = traversal.traverseFrom(asset, TraversalMode.UNDIRECTED);
      if (size > 0) {
        int exampleAsset =
            findMinIdAsset(traversal.getReachedAssets().subList(start, start + size).intStream());
        addWarning(
            Kind.UNFED, new Component(size, exampleAsset), "not reached by water from any source");
      }
    }
    return unsupplied.cardinality();
  }

  private int findMinIdAsset(IntStream assets) {
    StagedRecords<?> ids = network.getAssets();
    return assets.reduce((a, b) -> ids.getId(a).compareTo(ids.getId(b)) < 0 ? a : b).orElseThrow();
  }

  private void addWarning(Kind kind, Component component, String description) {
    network
        .getIssues()
        .addIssue(
            kind,
            () -> {
              String subjectSuffix =
                  component.size == 1 ? " is " : " and " + (component.size - 1) + " more are ";
              return network.createIssue(
                  kind,
                  component.exampleAsset,
                  quoteValue(network.getAssets().getId(component.exampleAsset))
                      + subjectSuffix
                      + description);
            });
  }
}

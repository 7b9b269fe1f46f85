package org.watergraph.trace;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import org.watergraph.graph.GraphView;
import org.watergraph.model.MissingValues;

/** The customer and property counts, demand, cost and critical assets of a set of assets. */
public final class AssetTotals {
  private final GraphView view;
  private final IntList criticalAssets = new IntArrayList();
  private int customerCount;
  private long propertyCount;
  private double demandLps;
  private double cost;
  private int unpricedCount;

  public AssetTotals(GraphView view, IntList assets) {
    this.view = view;
    // Reading a large result in handle order is several times faster than in wave order.
    HandleSet.fromList(assets).forEach(this::addAsset);
  }

  public int getCustomerCount() {
    return customerCount;
  }

  /** Returns the number of homes or premises of the customers. */
  public long getPropertyCount() {
    return propertyCount;
  }

  /** Returns the sum of the positive demands. */
  public double getDemandLps() {
    return demandLps;
  }

  public IntList getCriticalAssets() {
    return criticalAssets;
  }

  /** Returns the sum of the known costs. */
  public double getCost() {
    return cost;
  }

  /** Returns the number of assets with no known cost. */
  public int getUnpricedCount() {
    return unpricedCount;
  }

  /** Uses conditional moves rather than branches, which would often be mispredicted. */
  private void addAsset(int asset) {
    demandLps += Math.max(0, MissingValues.toZero(view.getDemandLps(asset)));
    int customer = view.isCustomer(asset) ? 1 : 0;
    customerCount += customer;
    propertyCount += (long) customer * view.getProperties(asset);
    double assetCost = view.getCost(asset);
    unpricedCount += Double.isNaN(assetCost) ? 1 : 0;
    cost += MissingValues.toZero(assetCost);
    if (view.isCritical(asset)) {
      criticalAssets.add(asset);
    }
  }
}

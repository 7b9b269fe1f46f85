package org.watergraph.graph;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.function.IntConsumer;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;
import org.watergraph.geo.BoundingBox;
import org.watergraph.geo.GeohashCell;
import org.watergraph.geo.Line;
import org.watergraph.geo.Shape;
import org.watergraph.model.AssetRole;

/**
 * A view that reads connectivity from one delegate and everything else from another. A subclass
 * overrides what it changes.
 */
public abstract class ForwardingView implements GraphView {
  private final GraphView view;
  private final Topology topology;

  protected ForwardingView(GraphView view, Topology topology) {
    this.view = view;
    this.topology = topology;
  }

  @Override
  public PipeCursor createCursor(TraversalMode mode) {
    return topology.createCursor(mode);
  }

  @Override
  public void prefetchPipes(IntList assets, TraversalMode mode) {
    topology.prefetchPipes(assets, mode);
  }

  @Override
  public AssetRole getRole(int asset) {
    return topology.getRole(asset);
  }

  @Override
  public boolean isClosed(int asset) {
    return topology.isClosed(asset);
  }

  @Override
  public int getFromAsset(int pipe) {
    return topology.getFromAsset(pipe);
  }

  @Override
  public int getToAsset(int pipe) {
    return topology.getToAsset(pipe);
  }

  @Override
  public boolean isTwoWay(int pipe) {
    return topology.isTwoWay(pipe);
  }

  @Override
  public boolean isPipeClosed(int pipe) {
    return topology.isPipeClosed(pipe);
  }

  @Override
  public GraphSummary getSummary() {
    return view.getSummary();
  }

  @Override
  public int findAsset(String id) {
    return view.findAsset(id);
  }

  @Override
  public int findPipe(String id) {
    return view.findPipe(id);
  }

  @Override
  public void forEachCandidate(Shape shape, CandidateConsumer consumer) {
    view.forEachCandidate(shape, consumer);
  }

  @Override
  public void countAssetsByCell(BoundingBox box, int bits, ObjLongConsumer<GeohashCell> consumer) {
    view.countAssetsByCell(box, bits, consumer);
  }

  @Override
  public IntList getSupplies() {
    return view.getSupplies();
  }

  @Override
  public boolean hasSupply() {
    return view.hasSupply();
  }

  @Override
  public void forEachPipeIn(BoundingBox box, double minDiameterMm, IntConsumer consumer) {
    view.forEachPipeIn(box, minDiameterMm, consumer);
  }

  @Override
  public String getAssetId(int asset) {
    return view.getAssetId(asset);
  }

  @Override
  public String getType(int asset) {
    return view.getType(asset);
  }

  @Override
  public double getLng(int asset) {
    return view.getLng(asset);
  }

  @Override
  public double getLat(int asset) {
    return view.getLat(asset);
  }

  @Override
  public int getCriticality(int asset) {
    return view.getCriticality(asset);
  }

  @Override
  public double getCost(int asset) {
    return view.getCost(asset);
  }

  @Override
  public double getHealth(int asset) {
    return view.getHealth(asset);
  }

  @Override
  public double getDemandLps(int asset) {
    return view.getDemandLps(asset);
  }

  @Override
  public int getExplicitProperties(int asset) {
    return view.getExplicitProperties(asset);
  }

  @Override
  public String getPipeId(int pipe) {
    return view.getPipeId(pipe);
  }

  @Override
  public double getExplicitLengthM(int pipe) {
    return view.getExplicitLengthM(pipe);
  }

  @Override
  public double getDiameterMm(int pipe) {
    return view.getDiameterMm(pipe);
  }

  @Override
  public @Nullable Line getExplicitGeometry(int pipe) {
    return view.getExplicitGeometry(pipe);
  }
}

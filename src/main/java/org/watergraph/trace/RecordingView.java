package org.watergraph.trace;

import org.watergraph.graph.ForwardingView;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.PipeCursor;
import org.watergraph.graph.StatusOverrides;
import org.watergraph.graph.TraversalMode;
import org.watergraph.model.AssetRole;

/** A view that records each asset whose role, status or pipes a trace reads. */
public final class RecordingView extends ForwardingView {
  private final GraphView delegate;
  private final HandleSet visitedAssets = new HandleSet();

  public RecordingView(GraphView delegate) {
    super(delegate, delegate);
    this.delegate = delegate;
  }

  GraphView getDelegate() {
    return delegate;
  }

  HandleSet getVisitedAssets() {
    return visitedAssets;
  }

  private int recordVisit(int asset) {
    visitedAssets.add(asset);
    return asset;
  }

  @Override
  public PipeCursor createCursor(TraversalMode mode) {
    return new RecordingCursor(delegate.createCursor(mode));
  }

  @Override
  public AssetRole getRole(int asset) {
    return delegate.getRole(recordVisit(asset));
  }

  @Override
  public boolean isClosed(int asset) {
    return delegate.isClosed(recordVisit(asset));
  }

  @Override
  public int getFromAsset(int pipe) {
    return recordVisit(delegate.getFromAsset(pipe));
  }

  @Override
  public int getToAsset(int pipe) {
    return recordVisit(delegate.getToAsset(pipe));
  }

  @Override
  public void writeAssetId(int asset, Utf8Consumer sink) {
    delegate.writeAssetId(asset, sink);
  }

  private final class RecordingCursor implements PipeCursor {
    private final PipeCursor cursor;

    RecordingCursor(PipeCursor cursor) {
      this.cursor = cursor;
    }

    @Override
    public void setAsset(int asset) {
      cursor.setAsset(recordVisit(asset));
    }

    @Override
    public boolean moveNext() {
      return cursor.moveNext();
    }

    @Override
    public int getPipe() {
      return cursor.getPipe();
    }

    @Override
    public int getNeighbour() {
      return cursor.getNeighbour();
    }

    @Override
    public boolean isOutgoing() {
      return cursor.isOutgoing();
    }
  }

  @Override
  public GraphView withStatuses(StatusOverrides overrides) {
    throw new UnsupportedOperationException(
        "Apply overrides before recording, since handles may change");
  }
}

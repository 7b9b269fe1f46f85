package org.watergraph.trace;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import org.watergraph.graph.PipeCursor;
import org.watergraph.graph.Topology;
import org.watergraph.graph.TraversalMode;
import org.watergraph.model.AssetRole;

/** A network as it would be if some assets and pipes were opened, and others closed. */
public final class StatusOverlay implements Topology {
  private final Topology base;
  private final Failure opened;
  private final Failure closed;

  private StatusOverlay(Topology base, Failure opened, Failure closed) {
    this.base = base;
    this.opened = opened;
    this.closed = closed;
  }

  public static Topology withOpenElements(Topology base, IntList assets, IntList pipes) {
    return assets.isEmpty() && pipes.isEmpty()
        ? base
        : new StatusOverlay(base, new Failure(assets, pipes), Failure.NONE);
  }

  public static Topology withStatuses(Topology base, List<Element> opened, List<Element> closed) {
    return opened.isEmpty() && closed.isEmpty()
        ? base
        : new StatusOverlay(base, Failure.fromElements(opened), Failure.fromElements(closed));
  }

  @Override
  public PipeCursor createCursor(TraversalMode mode) {
    return new Cursor(mode);
  }

  @Override
  public void prefetchPipes(IntList next, TraversalMode mode) {
    base.prefetchPipes(next, TraversalMode.UNDIRECTED_WITH_CLOSED);
  }

  @Override
  public AssetRole getRole(int asset) {
    return base.getRole(asset);
  }

  @Override
  public boolean isClosed(int asset) {
    return base.isClosed(asset) ? !opened.hasAsset(asset) : closed.hasAsset(asset);
  }

  @Override
  public boolean isCustomer(int asset) {
    return base.isCustomer(asset);
  }

  @Override
  public int getFromAsset(int pipe) {
    return base.getFromAsset(pipe);
  }

  @Override
  public int getToAsset(int pipe) {
    return base.getToAsset(pipe);
  }

  @Override
  public boolean isTwoWay(int pipe) {
    return base.isTwoWay(pipe);
  }

  @Override
  public boolean isPipeClosed(int pipe) {
    return base.isPipeClosed(pipe) ? !opened.hasPipe(pipe) : closed.hasPipe(pipe);
  }

  private final class Cursor implements PipeCursor {
    private final PipeCursor delegate = base.createCursor(TraversalMode.UNDIRECTED_WITH_CLOSED);
    private final TraversalMode mode;

    Cursor(TraversalMode mode) {
      this.mode = mode;
    }

    @Override
    public void setAsset(int asset) {
      delegate.setAsset(asset);
    }

    @Override
    public boolean moveNext() {
      while (delegate.moveNext()) {
        if (mode.acceptsPipe(
            delegate.isOutgoing(),
            isTwoWay(delegate.getPipe()),
            canCarryWater(delegate.getPipe()))) {
          return true;
        }
      }
      return false;
    }

    @Override
    public int getPipe() {
      return delegate.getPipe();
    }

    @Override
    public int getNeighbour() {
      return delegate.getNeighbour();
    }

    @Override
    public boolean isOutgoing() {
      return delegate.isOutgoing();
    }
  }
}

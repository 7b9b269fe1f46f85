package org.watergraph.trace;

import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import org.watergraph.graph.GraphSnapshot;
import org.watergraph.graph.PipeCursor;
import org.watergraph.graph.Topology;
import org.watergraph.graph.TraversalMode;
import org.watergraph.model.AssetRole;

/**
 * A network as it would be with open valves added at distinct sites. Each pipe keeps its handle and
 * ends at its new valve. A <em>stub</em>, a new pipe of length 0 with the same direction and
 * status, joins the valve to the site's asset.
 */
public class ValveOverlay implements Topology {
  /** Exceeds every handle of a view that does not state its limits. */
  private static final int DEFAULT_HANDLE_LIMIT = 1 << 26;

  private final Topology base;
  private final List<ValveSite> sites;
  private final int firstHandle;

  // By pipe, the new valve at each of its ends.
  private final Int2IntMap fromValves = new Int2IntOpenHashMap();
  private final Int2IntMap toValves = new Int2IntOpenHashMap();

  public ValveOverlay(Topology base, List<ValveSite> sites) {
    this.base = base;
    this.sites = List.copyOf(sites);
    firstHandle =
        base instanceof GraphSnapshot snapshot
            ? Math.max(snapshot.getAssetHandleLimit(), snapshot.getPipeHandleLimit())
            : DEFAULT_HANDLE_LIMIT;
    for (int i = 0; i < sites.size(); i++) {
      ValveSite site = sites.get(i);
      (isAtFromEnd(site) ? fromValves : toValves).put(site.pipe(), firstHandle + i);
    }
  }

  /** Returns both the asset handle of a site's valve and the pipe handle of its stub. */
  public final int getAddedHandle(int siteIndex) {
    return firstHandle + siteIndex;
  }

  /** Returns whether an asset or pipe {@code handle} is a new valve or a stub. */
  public final boolean isAdded(int handle) {
    return handle >= firstHandle;
  }

  /** Returns {@code asset}, or for a new valve the asset that it is beside. */
  public final int getBaseAsset(int asset) {
    return isAdded(asset) ? sites.get(asset - firstHandle).asset() : asset;
  }

  /** Returns {@code pipe}, or for a stub the pipe that it was split from. */
  public final int getBasePipe(int pipe) {
    return isAdded(pipe) ? sites.get(pipe - firstHandle).pipe() : pipe;
  }

  @Override
  public PipeCursor createCursor(TraversalMode mode) {
    return new Cursor(mode);
  }

  @Override
  public void prefetchPipes(IntList assets, TraversalMode mode) {
    base.prefetchPipes(
        HandleLists.filterHandles(assets, asset -> !isAdded(asset)),
        TraversalMode.UNDIRECTED_WITH_CLOSED);
  }

  @Override
  public AssetRole getRole(int asset) {
    return isAdded(asset) ? AssetRole.VALVE : base.getRole(asset);
  }

  @Override
  public boolean isClosed(int asset) {
    return !isAdded(asset) && base.isClosed(asset);
  }

  @Override
  public boolean isCustomer(int asset) {
    return !isAdded(asset) && base.isCustomer(asset);
  }

  @Override
  public int getFromAsset(int pipe) {
    if (isAdded(pipe)) {
      return isAtFromEnd(sites.get(pipe - firstHandle)) ? getBaseAsset(pipe) : pipe;
    }
    return fromValves.getOrDefault(pipe, base.getFromAsset(pipe));
  }

  @Override
  public int getToAsset(int pipe) {
    if (isAdded(pipe)) {
      return isAtFromEnd(sites.get(pipe - firstHandle)) ? pipe : getBaseAsset(pipe);
    }
    return toValves.getOrDefault(pipe, base.getToAsset(pipe));
  }

  @Override
  public boolean isTwoWay(int pipe) {
    return base.isTwoWay(getBasePipe(pipe));
  }

  @Override
  public boolean isPipeClosed(int pipe) {
    return base.isPipeClosed(getBasePipe(pipe));
  }

  private boolean isAtFromEnd(ValveSite site) {
    return base.getFromAsset(site.pipe()) == site.asset();
  }

  private final class Cursor implements PipeCursor {
    private final PipeCursor delegate = base.createCursor(TraversalMode.UNDIRECTED_WITH_CLOSED);
    private final TraversalMode mode;
    private int asset;
    private int pipe;
    private boolean outgoing;

    /** How many of a new valve's two pipes have been read. */
    private int readCount;

    Cursor(TraversalMode mode) {
      this.mode = mode;
    }

    @Override
    public void setAsset(int asset) {
      this.asset = asset;
      readCount = 0;
      if (!isAdded(asset)) {
        delegate.setAsset(asset);
      }
    }

    @Override
    public boolean moveNext() {
      while (isAdded(asset) ? moveAtNewValve() : moveAtBaseAsset()) {
        if (mode.acceptsPipe(outgoing, isTwoWay(pipe), canCarryWater(pipe))) {
          return true;
        }
      }
      return false;
    }

    private boolean moveAtNewValve() {
      pipe = readCount == 0 ? asset : getBasePipe(asset);
      outgoing = getFromAsset(pipe) == asset;
      return readCount++ < 2;
    }

    private boolean moveAtBaseAsset() {
      if (!delegate.moveNext()) {
        return false;
      }
      outgoing = delegate.isOutgoing();
      pipe =
          (outgoing ? fromValves : toValves).getOrDefault(delegate.getPipe(), delegate.getPipe());
      return true;
    }

    @Override
    public int getPipe() {
      return pipe;
    }

    @Override
    public int getNeighbour() {
      return outgoing ? getToAsset(pipe) : getFromAsset(pipe);
    }

    @Override
    public boolean isOutgoing() {
      return outgoing;
    }
  }
}

package org.watergraph.gremlin.graph;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.configuration2.BaseConfiguration;
import org.apache.commons.configuration2.Configuration;
import org.apache.tinkerpop.gremlin.process.computer.GraphComputer;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategies;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Transaction;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.geo.BoundingBox;
import org.watergraph.geo.GeohashCell;
import org.watergraph.graph.GraphSnapshot;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.PipeCursor;
import org.watergraph.graph.TraversalMode;

/**
 * One query's graph: vertices {@code asset} and edges {@code feeds}, in the direction of normal
 * flow. It includes closed elements and excludes dangling pipes. Like its view, it is not
 * thread-safe.
 */
public final class NetworkGraph implements Graph {
  private static final int MAX_PREFETCH_ASSETS = 256;

  final GraphView view;
  private final Runnable onRead;
  private final PipeCursor cursor;

  /** Recently reached assets, whose pipes a cluster reads in one batch on first use. */
  private final IntList prefetchQueue = new IntArrayList();

  /** {@code onRead} is called for each element returned, and may throw to cancel the query. */
  public NetworkGraph(GraphView view, Runnable onRead) {
    this.view = view;
    this.onRead = onRead;
    this.cursor = view.createCursor(TraversalMode.UNDIRECTED_WITH_CLOSED);
  }

  /** The keys of the vertex properties, then those of the edge properties. */
  public static List<String> listPropertyKeys() {
    return Stream.concat(AssetVertex.KEYS.stream(), PipeEdge.KEYS.stream()).toList();
  }

  @Override
  public GraphTraversalSource traversal() {
    TraversalStrategies strategies = TraversalStrategies.GlobalCache.getStrategies(Graph.class);
    return new GraphTraversalSource(this, strategies.clone().addStrategies(new IndexStrategy()));
  }

  @Override
  public Iterator<Vertex> vertices(Object... ids) {
    if (ids.length > 0) {
      return IteratorUtils.map(findHandles(ids, view::findAsset), this::createVertex);
    }
    if (view instanceof GraphSnapshot snapshot) {
      return IteratorUtils.map(
          IntStream.range(0, snapshot.getAssetHandleLimit()).filter(snapshot::hasAsset).iterator(),
          this::createVertex);
    }
    IntList assets = new IntArrayList();
    view.forEachCandidate(BoundingBox.WORLD, (asset, certain) -> assets.add(asset));
    return IteratorUtils.map(assets.iterator(), this::createVertex);
  }

  @Override
  public Iterator<Edge> edges(Object... ids) {
    if (ids.length > 0) {
      return IteratorUtils.map(findHandles(ids, view::findPipe), this::createEdge);
    }
    if (view instanceof GraphSnapshot snapshot) {
      return IteratorUtils.map(
          IntStream.range(0, snapshot.getPipeHandleLimit()).filter(snapshot::hasPipe).iterator(),
          this::createEdge);
    }
    IntList pipes = new IntArrayList();
    view.forEachPipeIn(BoundingBox.WORLD, 0, pipes::add);
    return IteratorUtils.map(pipes.iterator(), this::createEdge);
  }

  /** Returns the assets in a cell; none unless {@code geohash} has the stored precision. */
  Iterator<Vertex> findVerticesInCell(String geohash) {
    IntList assets = new IntArrayList();
    if (geohash.matches("[0-9b-hjkmnp-z]{" + view.getSummary().precision() + "}")) {
      // A cell's east and north edges are its neighbours', which need not be read.
      BoundingBox box = GeohashCell.parseGeohash(geohash).getBounds();
      view.forEachCandidate(
          new BoundingBox(
              box.west(), box.south(), Math.nextDown(box.east()), Math.nextDown(box.north())),
          (asset, certain) -> {
            if (getGeohash(asset).equals(geohash)) {
              assets.add(asset);
            }
          });
    }
    return IteratorUtils.map(assets.iterator(), this::createVertex);
  }

  String getGeohash(int asset) {
    return GeohashCell.fromPoint(
            view.getLng(asset), view.getLat(asset), view.getSummary().precision())
        .toGeohash();
  }

  /** Applies {@code mapper} to the cursor at each pipe of {@code asset} in {@code direction}. */
  <E> Iterator<E> mapIncidentPipes(int asset, Direction direction, Function<PipeCursor, E> mapper) {
    if (!prefetchQueue.isEmpty()) {
      view.prefetchPipes(prefetchQueue, TraversalMode.UNDIRECTED_WITH_CLOSED);
      prefetchQueue.clear();
    }
    List<E> found = new ArrayList<>(4);
    cursor.setAsset(asset);
    while (cursor.moveNext()) {
      if (direction == Direction.BOTH || cursor.isOutgoing() == (direction == Direction.OUT)) {
        found.add(mapper.apply(cursor));
      }
    }
    return found.iterator();
  }

  Vertex createVertex(int asset) {
    onRead.run();
    if (!(view instanceof GraphSnapshot) && prefetchQueue.size() < MAX_PREFETCH_ASSETS) {
      prefetchQueue.add(asset);
    }
    return new AssetVertex(this, asset);
  }

  Edge createEdge(int pipe) {
    onRead.run();
    return new PipeEdge(this, pipe);
  }

  private static Iterator<Integer> findHandles(Object[] ids, ToIntFunction<String> index) {
    return Arrays.stream(ids)
        .map(id -> id instanceof Element element ? element.id() : id)
        .filter(String.class::isInstance)
        .mapToInt(id -> index.applyAsInt((String) id))
        .filter(handle -> handle != GraphView.NONE)
        .iterator();
  }

  static InvalidRequestException createReadOnlyException() {
    return InvalidRequestException.forBadInput(
        "The graph is read-only: change the registry, and it follows");
  }

  @Override
  public Vertex addVertex(Object... keyValues) {
    throw createReadOnlyException();
  }

  @Override
  public <C extends GraphComputer> C compute(Class<C> type) {
    throw Graph.Exceptions.graphComputerNotSupported();
  }

  @Override
  public GraphComputer compute() {
    throw Graph.Exceptions.graphComputerNotSupported();
  }

  @Override
  public Transaction tx() {
    throw Graph.Exceptions.transactionsNotSupported();
  }

  @Override
  public Graph.Variables variables() {
    throw Graph.Exceptions.variablesNotSupported();
  }

  @Override
  public Configuration configuration() {
    return new BaseConfiguration();
  }

  @Override
  public void close() {}
}

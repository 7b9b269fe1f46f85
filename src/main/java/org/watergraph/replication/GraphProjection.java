package org.watergraph.replication;

import java.util.function.Consumer;
import org.watergraph.model.Asset;
import org.watergraph.model.Pipe;
import org.watergraph.model.Provenance;

/**
 * The graph attributes of a complete registry, used to seed a graph. Its rows are at least as new
 * as its position; replaying later changes over them is idempotent.
 */
public interface GraphProjection {
  ReplicationPosition position();

  Provenance provenance();

  /** Streams every asset. May run concurrently with {@link #forEachPipe}. */
  void forEachAsset(Consumer<Asset> consumer);

  /** Streams every pipe, including dangling ones. */
  void forEachPipe(Consumer<Pipe> consumer);
}

package org.watergraph.store.memory;

import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.watergraph.model.Asset;
import org.watergraph.model.Pipe;
import org.watergraph.model.Provenance;
import org.watergraph.replication.GraphProjection;
import org.watergraph.replication.ReplicationPosition;

/** Exposes a snapshot as the projection that would seed it. */
record SnapshotProjection(MemorySnapshot graph) implements GraphProjection {
  @Override
  public ReplicationPosition position() {
    return graph.getMetadata().position();
  }

  @Override
  public Provenance provenance() {
    return graph.getMetadata().provenance();
  }

  @Override
  public void forEachAsset(Consumer<Asset> consumer) {
    IntStream.range(0, graph.getAssetHandleLimit())
        .filter(graph::hasAsset)
        .mapToObj(graph::getAsset)
        .forEach(consumer);
  }

  @Override
  public void forEachPipe(Consumer<Pipe> consumer) {
    IntStream.range(0, graph.getPipeHandleLimit())
        .filter(graph::hasStoredPipe)
        .mapToObj(graph::getPipe)
        .forEach(consumer);
  }
}

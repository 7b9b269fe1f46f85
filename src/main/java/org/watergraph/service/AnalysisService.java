package org.watergraph.service;

import org.springframework.stereotype.Service;
import org.watergraph.analysis.AnalysisCache;
import org.watergraph.analysis.ConnectedComponents;
import org.watergraph.analysis.Criticality;
import org.watergraph.analysis.CriticalityRanking;
import org.watergraph.graph.GraphStore;
import org.watergraph.graph.GraphView;
import org.watergraph.sync.ReplicationService;
import org.watergraph.trace.Element;

/** Serves the cached whole-network analyses. Their views are snapshots, so need no mapper. */
@Service
public final class AnalysisService implements AutoCloseable {
  public record CriticalityResult(GraphView view, Element.Kind kind, CriticalityRanking ranking) {}

  public record ComponentsResult(GraphView view, ConnectedComponents components) {}

  private final AnalysisCache<Criticality> criticality;
  private final AnalysisCache<ConnectedComponents> components;

  AnalysisService(GraphStore store, ReplicationService replication) {
    criticality = new AnalysisCache<>(store::getSnapshot, Criticality::rankFailures);
    components = new AnalysisCache<>(store::getSnapshot, ConnectedComponents::findComponents);
    replication.addListener(position -> criticality.onGraphChanged());
    replication.addListener(position -> components.onGraphChanged());
  }

  /** Ranks the single points of failure of one {@code kind}. */
  public CriticalityResult getCriticality(Element.Kind kind) {
    AnalysisCache.Result<Criticality> result = criticality.getCurrentResult();
    return new CriticalityResult(
        result.snapshot(),
        kind,
        kind == Element.Kind.PIPE ? result.value().pipes() : result.value().assets());
  }

  public ComponentsResult getComponents() {
    AnalysisCache.Result<ConnectedComponents> result = components.getResult();
    return new ComponentsResult(result.snapshot(), result.value());
  }

  @Override
  public void close() {
    criticality.close();
    components.close();
  }
}

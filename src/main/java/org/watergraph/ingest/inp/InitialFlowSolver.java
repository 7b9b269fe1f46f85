package org.watergraph.ingest.inp;

import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.watergraph.common.ServiceUnavailableException;
import org.watergraph.hydraulics.HydraulicSolver;
import org.watergraph.hydraulics.HydraulicsException;
import org.watergraph.hydraulics.model.HydraulicModel;
import org.watergraph.hydraulics.model.Link;
import org.watergraph.hydraulics.model.Node;

/** Solves a model at time 0, without the links that lack an end. */
final class InitialFlowSolver {
  static final Duration TIMEOUT = Duration.ofMinutes(2);

  /** Thrown when there are no flows. */
  static final class UnsolvedModelException extends RuntimeException {
    UnsolvedModelException(String cause) {
      super(cause, null, false, false);
    }
  }

  private InitialFlowSolver() {}

  /** Returns each link's flow in L/s, and tells {@code statuses} which links are closed. */
  static Map<Link, Double> computeFlows(
      InpIndex index, LinkStatusResolver statuses, Duration timeout) {
    HydraulicModel source = index.model;
    if (source.nodes().stream().allMatch(Node.Junction.class::isInstance)) {
      throw new UnsolvedModelException("it has no reservoir or tank");
    }
    Map<Link, Link> originalsBySolved = new LinkedHashMap<>();
    index.links.stream()
        .map(InpIndex.Entry::element)
        .filter(index::isConnected)
        .forEach(
            link -> originalsBySolved.put(index.isShadowed(link) ? renameLink(link) : link, link));
    List<Link> originals = List.copyOf(originalsBySolved.values());
    HydraulicModel model =
        new HydraulicModel(
            index.nodes.stream().map(InpIndex.Entry::element).toList(),
            List.copyOf(originalsBySolved.keySet()),
            source.patterns(),
            source.curves(),
            source.controls(),
            source.rules(),
            source.options(),
            source.times());
    Runnable cancellationCheck = createCancellationCheck(timeout);
    try {
      double[] flowsLps =
          new HydraulicSolver(model, Set.of(), cancellationCheck)
              .computeInitialFlows(
                  cancellationCheck, link -> statuses.recordSolvedClosed(originals.get(link)));
      Map<Link, Double> flowsByLink = new HashMap<>();
      for (int link = 0; link < flowsLps.length; link++) {
        flowsByLink.put(originals.get(link), flowsLps[link]);
      }
      return flowsByLink;
    } catch (HydraulicsException e) {
      throw new UnsolvedModelException(String.valueOf(e.getMessage()));
    }
  }

  private static Runnable createCancellationCheck(Duration timeout) {
    long startNanos = System.nanoTime();
    return () -> {
      if (Thread.currentThread().isInterrupted()) {
        throw new ServiceUnavailableException("The import was stopped");
      } else if (System.nanoTime() - startNanos >= timeout.toNanos()) {
        throw new UnsolvedModelException(
            "the solver did not finish in " + timeout.toSeconds() + " s");
      }
    };
  }

  /** The solver requires unique ids. No id in a file has a semicolon, and no valve is shadowed. */
  private static Link renameLink(Link link) {
    return switch (link) {
      case Link.Pipe pipe -> pipe.withIdAndStatus(pipe.id() + ";pipe", pipe.status());
      case Link.Pump pump -> pump.withIdAndStatus(pump.id() + ";pump", pump.status());
      case Link.Valve valve -> valve;
    };
  }
}

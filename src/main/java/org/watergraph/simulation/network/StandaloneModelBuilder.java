package org.watergraph.simulation.network;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.watergraph.hydraulics.model.HydraulicModel;
import org.watergraph.hydraulics.model.Link;
import org.watergraph.hydraulics.model.LinkStatus;

/**
 * Builds the model for another program: the registry's closures are applied, and an imported pump
 * or valve has its file's id again. Nodes and links keep their indexes.
 */
public final class StandaloneModelBuilder {
  private StandaloneModelBuilder() {}

  public static HydraulicModel buildModel(ModelMapping mapping) {
    HydraulicModel model = mapping.getModel();
    Set<String> closedIds = mapping.getClosedLinkIds();
    Map<String, String> fileIds = restoreFileIds(model.links());
    var rewriter = new ControlRewriter(id -> fileIds.getOrDefault(id, id), closedIds);
    return new HydraulicModel(
        model.nodes(),
        model.links().stream()
            .map(
                link ->
                    copyLink(
                        link, rewriter.linkIds().apply(link.id()), closedIds.contains(link.id())))
            .toList(),
        model.patterns(),
        model.curves(),
        model.controls().stream().map(rewriter::rewriteControl).toList(),
        model.rules().stream().map(rewriter::rewriteRule).toList(),
        model.options(),
        model.times());
  }

  private static Map<String, String> restoreFileIds(List<Link> links) {
    Set<String> usedIds = links.stream().map(Link::id).collect(Collectors.toSet());
    Map<String, String> fileIds = new HashMap<>();
    for (Link link : links) {
      String fileId = link.id().replaceFirst("^(pump|valve):(?=.)", "");
      if (!(link instanceof Link.Pipe) && usedIds.add(fileId)) {
        fileIds.put(link.id(), fileId);
      }
    }
    return fileIds;
  }

  private static Link copyLink(Link link, String id, boolean closed) {
    if (closed && link instanceof Link.Pump pump) {
      // A speed pattern would start the pump again.
      return new Link.Pump(
          id,
          pump.fromId(),
          pump.toId(),
          LinkStatus.CLOSED,
          pump.headCurveId(),
          pump.powerKw(),
          pump.speed(),
          null);
    }
    return link.withIdAndStatus(id, closed ? LinkStatus.CLOSED : link.status());
  }
}

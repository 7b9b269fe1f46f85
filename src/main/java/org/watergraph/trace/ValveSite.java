package org.watergraph.trace;

import org.watergraph.common.InvalidRequestException;
import org.watergraph.graph.GraphView;

/** The position of a new valve: on {@code pipe}, beside {@code asset}, which is one of its ends. */
public record ValveSite(int pipe, int asset) {
  /** The parameters {@code add_valve} and {@code add_valve_at}, which are valid in any view. */
  public record SiteId(String pipeId, String assetId) {
    ValveSite requireSite(GraphView view) {
      int pipe = ElementId.ofPipe(pipeId).requireHandle(view, "add_valve");
      int asset = ElementId.ofAsset(assetId).requireHandle(view, "add_valve_at");
      if (asset != view.getFromAsset(pipe) && asset != view.getToAsset(pipe)) {
        throw InvalidRequestException.forBadInput(
            "add_valve_at: '%s' is not an end of pipe '%s', which joins '%s' and '%s'"
                .formatted(
                    assetId,
                    pipeId,
                    view.getAssetId(view.getFromAsset(pipe)),
                    view.getAssetId(view.getToAsset(pipe))));
      }
      return new ValveSite(pipe, asset);
    }
  }
}

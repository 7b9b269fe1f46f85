package org.watergraph.web.query;

import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.stream.IntStream;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.trace.ValveSite.SiteId;

/** Valves to try in an isolation without saving them. The two lists pair up in order. */
record NewValveParameters(
    @Schema(description = "A pipe on which to try a new valve.") List<String> addValve,
    @Schema(description = "The end of that pipe that the valve is beside.")
        List<String> addValveAt) {

  List<SiteId> toSiteIds() {
    if (addValve.size() != addValveAt.size()) {
      throw InvalidRequestException.forBadInput(
          "add_valve, add_valve_at: give one add_valve_at for each add_valve");
    }
    return IntStream.range(0, addValve.size())
        .mapToObj(i -> new SiteId(addValve.get(i), addValveAt.get(i)))
        .toList();
  }
}

package org.watergraph.web.query;

import io.swagger.v3.oas.annotations.media.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.web.request.ParameterValues;

/** The settings of a simulation, as query parameters. */
record SimulationParameters(
    @Schema(description = "The hours to simulate. Adds `pressure` to the response.")
        @Nullable Double durationH,
    @Schema(description = "Hours from the model's time 0; 0 unless given.") @Nullable Double startH,
    @Schema(description = "The pressure at which demand is met in full; 14 unless given.")
        @Nullable Double minPressureM,
    @Schema(description = "ID:LEVEL, a tank's level in metres at start_h.") List<String> tankLevelM,
    @Schema(description = "Adds hourly totals and tank levels.") @Nullable Boolean chart,
    @Schema(description = "all, or west,south,east,north: adds hourly pressures of bounded size.")
        @Nullable String pressureMap)
    implements SimulationFields {

  @Override
  public @Nullable Map<String, @Nullable Double> tankLevelsM() {
    Map<String, @Nullable Double> levelsM = new HashMap<>();
    for (String entry : tankLevelM) {
      int colon = entry.lastIndexOf(':');
      if (colon < 1 || levelsM.containsKey(entry.substring(0, colon))) {
        throw InvalidRequestException.forBadInput(
            "tank_level_m: must be ID:LEVEL, once for each tank, not '" + entry + "'");
      }
      levelsM.put(
          entry.substring(0, colon),
          ParameterValues.parseNumber("tank_level_m", entry.substring(colon + 1), 0, 1e6));
    }
    return levelsM.isEmpty() ? null : levelsM;
  }
}

package org.watergraph.web.query;

import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.geo.BoundingBox;
import org.watergraph.simulation.SimulationSettings;
import org.watergraph.web.request.ParameterValues;

/** The simulation settings that a query string or a body may have. An absent one is null. */
interface SimulationFields {
  @Nullable Double startH();

  @Nullable Double durationH();

  @Nullable Double minPressureM();

  @Nullable Map<String, @Nullable Double> tankLevelsM();

  @Nullable Boolean chart();

  @Nullable String pressureMap();

  /** Returns null if there is no {@code duration_h}, which the other settings require. */
  default @Nullable SimulationSettings toOptionalSettings() {
    if (durationH() != null) {
      return toSettings(false);
    } else if (Stream.of(startH(), minPressureM(), tankLevelsM(), chart(), pressureMap())
        .anyMatch(Objects::nonNull)) {
      throw InvalidRequestException.forBadInput(
          "duration_h: is required with the other settings of a simulation");
    }
    return null;
  }

  default SimulationSettings toSettings(boolean withSeries) {
    Map<String, Double> levelsM = new HashMap<>();
    Map<String, @Nullable Double> requestedLevelsM = tankLevelsM();
    if (requestedLevelsM != null) {
      requestedLevelsM.forEach(
          (id, levelM) -> levelsM.put(id, requireNonNullElse(levelM, Double.NaN)));
    }
    String viewport = pressureMap();
    return new SimulationSettings(
        requireNonNullElse(startH(), 0.0),
        requireNonNullElse(durationH(), SimulationSettings.DEFAULT_DURATION_H),
        requireNonNullElse(minPressureM(), SimulationSettings.DEFAULT_MIN_PRESSURE_M),
        levelsM,
        withSeries,
        requireNonNullElse(chart(), false),
        viewport == null
            ? null
            : viewport.equals("all")
                ? BoundingBox.WORLD
                : ParameterValues.parseBox("pressure_map", viewport));
  }
}

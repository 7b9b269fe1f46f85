package org.watergraph.operations;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.watergraph.incident.Incident;
import org.watergraph.incident.IncidentInterruptions;
import org.watergraph.incident.Interruption;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

/** Converts incidents and their reports to and from their stored JSON. */
final class DocumentCodec {
  private static final JsonMapper JSON =
      JsonMapper.builder()
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .changeDefaultPropertyInclusion(
              all -> all.withValueInclusion(JsonInclude.Include.NON_NULL))
          .build();

  private record Report(long id, String title, boolean planned, List<Group> groups) {}

  /** Customers share their times, so grouping makes a report several times smaller. */
  private record Group(Period period, List<String> ids, List<Integer> properties) {}

  private record Period(Instant off, @Nullable Instant on, Instant end) {}

  private DocumentCodec() {}

  static String writeIncident(Incident incident) {
    return JSON.writeValueAsString(incident);
  }

  static Incident readIncident(String document) {
    return JSON.readValue(document, Incident.class);
  }

  static String writeInterruptions(IncidentInterruptions report) {
    Map<Period, Group> groups = new LinkedHashMap<>();
    for (Interruption interruption : report.interruptions()) {
      Group group =
          groups.computeIfAbsent(
              new Period(interruption.off(), interruption.on(), interruption.end()),
              period -> new Group(period, new ArrayList<>(), new ArrayList<>()));
      group.ids.add(interruption.id());
      group.properties.add(interruption.properties());
    }
    return JSON.writeValueAsString(
        new Report(report.id(), report.title(), report.planned(), List.copyOf(groups.values())));
  }

  static IncidentInterruptions readInterruptions(String document) {
    Report report = JSON.readValue(document, Report.class);
    List<Interruption> interruptions = new ArrayList<>();
    for (Group group : report.groups) {
      Period period = group.period;
      for (int i = 0; i < group.ids.size(); i++) {
        interruptions.add(
            new Interruption(
                group.ids.get(i), group.properties.get(i), period.off, period.on, period.end));
      }
    }
    return new IncidentInterruptions(report.id, report.title, report.planned, interruptions);
  }
}

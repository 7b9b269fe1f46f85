package org.watergraph.web.incidents;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.watergraph.incident.Incident;
import org.watergraph.incident.IncidentPlan;
import org.watergraph.incident.IncidentPlan.Totals;
import org.watergraph.incident.InterferenceDetector;
import org.watergraph.incident.LogEntry;
import org.watergraph.incident.Step;
import org.watergraph.service.IncidentService;
import org.watergraph.trace.Element;
import org.watergraph.trace.ElementId;

/**
 * An incident as the API returns it. A list of incidents omits the components after the summary.
 */
record IncidentResponse(
    long id,
    String title,
    String state,
    Instant createdAt,
    String createdBy,
    @Nullable Instant start,
    @Nullable Instant end,
    @Nullable Instant finishedAt,
    double lng,
    double lat,
    long pendingSteps,
    @Nullable String planError,
    Summary summary,
    @JsonUnwrapped @Nullable Details details) {
  record Summary(
      Totals out,
      Totals onStorage,
      Totals alreadyOut,
      Totals alreadyOnStorage,
      @Nullable Totals outWithoutStuckBackFeeds) {}

  record Details(
      List<String> ids,
      List<String> pipes,
      List<String> skip,
      List<StepRow> steps,
      List<ElementRow> keepClosed,
      List<ElementRow> unsafeToOpen,
      List<String> sourcesInside,
      List<String> flush,
      List<ElementRow> unrestored,
      @Nullable List<String> left,
      @Nullable String finishedBy,
      List<InterferenceDetector.Conflict> conflicts,
      List<LogRow> log,
      long operationsVersion) {}

  record ElementRow(String id, String kind, @Nullable String state) {
    ElementRow(ElementId element, @Nullable String state) {
      this(element.id(), element.kind().getExternalName(), state);
    }
  }

  record StepRow(int number, String id, String kind, String action, String phase, String state) {}

  record LogRow(
      int entry,
      Instant at,
      String user,
      boolean selfDeclared,
      String id,
      String kind,
      String action,
      @Nullable String note,
      @Nullable String key,
      @Nullable Integer voids,
      boolean voided) {}

  static IncidentResponse fromDetails(IncidentService.IncidentDetails details) {
    Incident incident = details.incident();
    IncidentPlan plan = incident.plan();
    Incident.Closure closure = incident.closure();
    Set<Integer> voided =
        details.log().stream().map(LogEntry::voidedNumber).collect(Collectors.toSet());
    return fromIncident(
        incident,
        details.state(),
        new Details(
            selectIds(incident.definition().broken(), Element.Kind.ASSET),
            selectIds(incident.definition().broken(), Element.Kind.PIPE),
            selectIds(incident.definition().skip(), Element.Kind.ASSET),
            incident.steps().stream().map(IncidentResponse::toStepRow).toList(),
            plan.keepClosed().stream().map(element -> new ElementRow(element, null)).toList(),
            plan.unsafeToOpen().stream().map(element -> new ElementRow(element, null)).toList(),
            plan.sourcesInside(),
            plan.flush(),
            details.unrestored().entrySet().stream()
                .map(entry -> new ElementRow(entry.getKey(), entry.getValue() ? "closed" : "open"))
                .toList(),
            closure == null ? null : closure.left(),
            closure == null ? null : closure.author().name(),
            details.conflicts(),
            details.log().stream()
                .map(entry -> toLogRow(entry, voided.contains(entry.number())))
                .toList(),
            details.version()));
  }

  static IncidentResponse fromIncident(
      Incident incident, Incident.State state, @Nullable Details details) {
    Incident.Definition definition = incident.definition();
    IncidentPlan plan = incident.plan();
    return new IncidentResponse(
        incident.id(),
        definition.title(),
        toExternalName(state),
        definition.createdAt(),
        definition.author().name(),
        definition.start(),
        definition.end(),
        incident.closure() == null ? null : incident.closure().at(),
        plan.lng(),
        plan.lat(),
        incident.steps().stream().filter(step -> step.state() == Step.State.PENDING).count(),
        incident.planError(),
        new Summary(
            plan.out(),
            plan.onStorage(),
            plan.alreadyOut(),
            plan.alreadyOnStorage(),
            plan.outWithoutStuckBackFeeds()),
        details);
  }

  private static StepRow toStepRow(Step step) {
    return new StepRow(
        step.number(),
        step.element().id(),
        step.element().kind().getExternalName(),
        step.phase().getAction().getExternalName(),
        toExternalName(step.phase()),
        toExternalName(step.state()));
  }

  private static LogRow toLogRow(LogEntry entry, boolean voided) {
    return new LogRow(
        entry.number(),
        entry.at(),
        entry.author().name(),
        entry.author().selfDeclared(),
        entry.element().id(),
        entry.element().kind().getExternalName(),
        entry.action().getExternalName(),
        entry.note(),
        entry.key(),
        entry.voidedNumber() == 0 ? null : entry.voidedNumber(),
        voided);
  }

  private static List<String> selectIds(List<ElementId> elements, Element.Kind kind) {
    return elements.stream().filter(element -> element.kind() == kind).map(ElementId::id).toList();
  }

  private static String toExternalName(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}

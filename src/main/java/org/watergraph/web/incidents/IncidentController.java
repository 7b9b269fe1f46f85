package org.watergraph.web.incidents;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.watergraph.incident.Incident;
import org.watergraph.service.AuthenticatedUser;
import org.watergraph.service.IncidentService;
import org.watergraph.web.incidents.IncidentRequests.CreateIncidentBody;
import org.watergraph.web.incidents.IncidentRequests.FinishBody;
import org.watergraph.web.incidents.IncidentRequests.OperationBody;
import org.watergraph.web.request.LimitParameter;
import org.watergraph.web.request.ParameterValues;

@RestController
@Tag(name = "Incidents")
class IncidentController {
  record StateParameter(
      @Schema(description = "planned, active, completed or cancelled. By default, all.")
          List<String> state) {
    Set<Incident.State> toStates() {
      List<Incident.State> all = List.of(Incident.State.values());
      return Set.copyOf(
          state.isEmpty()
              ? all
              : state.stream()
                  .map(text -> ParameterValues.parseChoice("state", text, all))
                  .toList());
    }
  }

  record IncidentList(int count, List<IncidentResponse> incidents) {}

  private final IncidentService service;

  IncidentController(IncidentService service) {
    this.service = service;
  }

  @PostMapping("/api/incidents")
  @ResponseStatus(HttpStatus.CREATED)
  @Operation(summary = "Saves an isolation as an incident, or as a planned shutdown")
  IncidentResponse createIncident(@RequestBody CreateIncidentBody body, AuthenticatedUser user) {
    return IncidentResponse.fromDetails(
        service.createIncident(body.toDefinition(user, service.getCurrentTime())));
  }

  @GetMapping("/api/incidents")
  @Operation(summary = "The unfinished incidents, then the finished ones, each newest first")
  IncidentList listIncidents(
      @ParameterObject StateParameter state, @ParameterObject LimitParameter limit) {
    List<Incident> incidents = service.listIncidents(state.toStates());
    Instant now = service.getCurrentTime();
    return new IncidentList(
        incidents.size(),
        incidents.stream()
            .limit(limit.getMaxCount())
            .map(incident -> IncidentResponse.fromIncident(incident, incident.getState(now), null))
            .toList());
  }

  @GetMapping("/api/incidents/{id}")
  @Operation(summary = "An incident with its steps, conflicts and log")
  IncidentResponse getIncident(@PathVariable String id) {
    return IncidentResponse.fromDetails(service.getIncident(RequestValues.parseIncidentId(id)));
  }

  @PostMapping("/api/incidents/{id}/operations")
  @Operation(summary = "Logs that a valve or pipe was closed, was opened or is stuck")
  IncidentResponse logOperation(
      @PathVariable String id, @RequestBody OperationBody body, AuthenticatedUser user) {
    return IncidentResponse.fromDetails(
        service.logOperation(
            RequestValues.parseIncidentId(id),
            body.toOperation(),
            RequestValues.toAuthor(user, body.user())));
  }

  @PostMapping("/api/incidents/{id}/complete")
  @Operation(summary = "Completes an incident whose valves are back in position")
  IncidentResponse completeIncident(
      @PathVariable String id,
      @RequestBody(required = false) FinishBody body,
      AuthenticatedUser user) {
    return finishIncident(id, false, body, user);
  }

  @PostMapping("/api/incidents/{id}/cancel")
  @Operation(summary = "Cancels an incident whose valves are back in position")
  IncidentResponse cancelIncident(
      @PathVariable String id,
      @RequestBody(required = false) FinishBody body,
      AuthenticatedUser user) {
    return finishIncident(id, true, body, user);
  }

  private IncidentResponse finishIncident(
      String id, boolean cancelled, FinishBody body, AuthenticatedUser user) {
    return IncidentResponse.fromDetails(
        service.finishIncident(
            RequestValues.parseIncidentId(id),
            cancelled,
            Objects.requireNonNullElse(body.leave(), List.of()),
            RequestValues.toAuthor(user, body.user())));
  }
}

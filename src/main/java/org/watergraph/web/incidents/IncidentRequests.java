package org.watergraph.web.incidents;

import static java.util.Objects.requireNonNullElse;

import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.incident.Action;
import org.watergraph.incident.Incident;
import org.watergraph.incident.Operation;
import org.watergraph.service.AuthenticatedUser;
import org.watergraph.trace.Element;
import org.watergraph.trace.ElementId;
import org.watergraph.web.request.IdListDeserializer;
import org.watergraph.web.request.ParameterValues;
import tools.jackson.databind.annotation.JsonDeserialize;

/** The bodies of the incident endpoints. */
final class IncidentRequests {
  private IncidentRequests() {}

  @Schema(example = "{\"title\": \"Burst in Mill Lane\", \"pipes\": [\"L-17\"]}")
  record CreateIncidentBody(
      @Nullable String title,
      @JsonDeserialize(using = IdListDeserializer.class) @Nullable List<String> ids,
      @JsonDeserialize(using = IdListDeserializer.class) @Nullable List<String> pipes,
      @JsonDeserialize(using = IdListDeserializer.class) @Nullable List<String> skip,
      @JsonDeserialize(using = IdListDeserializer.class) @Nullable List<String> open,
      @JsonDeserialize(using = IdListDeserializer.class) @Nullable List<String> openPipes,
      @Schema(format = "date-time") @Nullable String start,
      @Schema(format = "date-time") @Nullable String end,
      @Nullable String user) {
    Incident.Definition toDefinition(AuthenticatedUser signedIn, Instant now) {
      List<ElementId> broken = toElementIds(ids, pipes);
      if (broken.isEmpty()) {
        throw InvalidRequestException.forBadInput("ids, pipes: name at least one asset or pipe");
      }
      Instant startTime = RequestValues.parseInstant("start", start);
      Instant endTime = RequestValues.parseInstant("end", end);
      if (endTime != null && (startTime == null || !endTime.isAfter(startTime))) {
        throw InvalidRequestException.forBadInput(
            "end: must be after start, which is " + requireNonNullElse(start, "missing"));
      }
      return new Incident.Definition(
          requireNonNullElse(
              RequestValues.limitLength("title", title, 200), broken.getFirst().id()),
          broken,
          toElementIds(skip, null),
          toElementIds(open, openPipes),
          startTime,
          endTime,
          now,
          RequestValues.toAuthor(signedIn, user));
    }

    private static List<ElementId> toElementIds(
        @Nullable List<String> assets, @Nullable List<String> pipes) {
      return ElementId.fromIds(
          requireNonNullElse(assets, List.of()), requireNonNullElse(pipes, List.of()));
    }
  }

  @Schema(example = "{\"id\": \"V-3\", \"action\": \"close\"}")
  record OperationBody(
      @Nullable String id,
      @Schema(allowableValues = {"asset", "pipe"}) @Nullable String kind,
      @Schema(allowableValues = {"close", "open", "stuck", "void"}) @Nullable String action,
      @Schema(format = "date-time") @Nullable String at,
      @Schema(description = "The log entry that void cancels.") @Nullable Integer entry,
      @Nullable String note,
      @Schema(description = "A repeated key logs nothing more.") @Nullable String key,
      @Nullable String user,
      @Nullable Boolean force) {
    Operation toOperation() {
      Action parsedAction =
          ParameterValues.parseChoice(
              "action",
              requireNonNullElse(action, ""),
              List.of(Action.CLOSE, Action.OPEN, Action.STUCK, Action.VOID));
      if (entry != null && parsedAction != Action.VOID) {
        throw InvalidRequestException.forBadInput("entry: is only for the action void");
      }
      Element.Kind parsedKind =
          ParameterValues.parseChoice(
              "kind", requireNonNullElse(kind, "asset"), List.of(Element.Kind.values()));
      return new Operation(
          parsedAction,
          id == null ? null : new ElementId(parsedKind, id),
          RequestValues.parseInstant("at", at),
          entry,
          RequestValues.limitLength("note", note, 700),
          RequestValues.limitLength("key", key, 100),
          Boolean.TRUE.equals(force));
    }
  }

  record FinishBody(
      @Schema(description = "The ids that may stay off their earlier position.")
          @JsonDeserialize(using = IdListDeserializer.class)
          @Nullable List<String> leave,
      @Nullable String user) {}
}

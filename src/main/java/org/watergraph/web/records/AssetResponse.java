package org.watergraph.web.records;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.watergraph.incident.LogEntry;
import org.watergraph.model.AssetAttribute;
import org.watergraph.model.AssetRecord;
import org.watergraph.model.HistoryEntry;
import org.watergraph.service.RecordService;

/** An asset's record in the API. {@code problems} describes its invalid values. */
@JsonPropertyOrder("attributes")
record AssetResponse(
    @JsonAnyGetter @Schema(hidden = true) Map<String, Object> attributes,
    Map<String, String> specs,
    List<Event> history,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> problems) {

  /** Only a logged operation has the last three components. */
  record Event(
      LocalDate date,
      String kind,
      @Nullable String note,
      @Nullable Instant at,
      @Nullable String user,
      @Nullable Long incident) {
    Event(HistoryEntry entry) {
      this(entry.date(), entry.kind(), entry.note(), null, null, null);
    }

    Event(LogEntry entry) {
      this(
          LocalDate.ofInstant(entry.at(), ZoneOffset.UTC),
          entry.action().getExternalName(),
          entry.note(),
          entry.at(),
          entry.author().name(),
          entry.incidentId());
    }
  }

  static AssetResponse fromDetails(RecordService.AssetDetails details, List<LogEntry> operations) {
    AssetRecord record = details.record();
    return new AssetResponse(
        record.mapScalars(AssetAttribute.ALL),
        record.specs(),
        Stream.concat(
                operations.reversed().stream().map(Event::new),
                details.history().stream().map(Event::new))
            .sorted(Comparator.comparing(Event::date).reversed())
            .toList(),
        details.problems());
  }
}

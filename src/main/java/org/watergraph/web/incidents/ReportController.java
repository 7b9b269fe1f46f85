package org.watergraph.web.incidents;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.incident.Interruption;
import org.watergraph.incident.InterruptionReport;
import org.watergraph.service.InterruptionService;
import org.watergraph.service.InterruptionService.IncidentsReport;
import org.watergraph.web.request.LimitParameter;
import org.watergraph.web.response.CsvDownload;

@RestController
@Tag(name = "Incidents")
class ReportController {
  private static final String STORAGE_NOTE =
      "Customers who were supplied from storage are not counted as interrupted.";
  private static final List<String> CSV_COLUMNS =
      List.of("id", "properties", "off", "on", "minutes", "property_minutes");

  record PeriodParameters(
      @Schema(description = "An ISO instant. By default, the first incident.")
          @Nullable String from,
      @Schema(description = "An ISO instant, exclusive. By default, now.") @Nullable String to) {}

  record ReportOptions(
      @Schema(defaultValue = "json") Format format,
      @Schema(
              description = "The time zone of a CSV file, such as America/Puerto_Rico.",
              defaultValue = "UTC")
          String zone) {
    enum Format {
      JSON,
      CSV
    }
  }

  record InterruptionRow(
      String id, int properties, Instant off, @Nullable Instant on, double minutes) {}

  record IncidentRow(long id, String title, boolean planned) {}

  record ReportResponse(
      int customers,
      long properties,
      double propertyMinutes,
      Map<Integer, Long> propertiesOverHours,
      int count,
      List<InterruptionRow> interruptions,
      List<IncidentRow> incidents,
      String note) {}

  private final InterruptionService service;

  ReportController(InterruptionService service) {
    this.service = service;
  }

  @GetMapping("/api/incidents/{id}/report")
  @Operation(summary = "Who had no water in one incident, and for how long")
  @Nullable ReportResponse getIncidentReport(
      @PathVariable String id,
      @ParameterObject ReportOptions options,
      @ParameterObject LimitParameter limit,
      HttpServletResponse response)
      throws IOException {
    long incidentId = RequestValues.parseIncidentId(id);
    return respondWithReport(
        "incident-" + incidentId + "-interruptions",
        service.reportIncident(incidentId),
        options,
        limit,
        response);
  }

  @GetMapping("/api/reports/interruptions")
  @Operation(summary = "Who had no water in a period, with overlaps counted once")
  @Nullable ReportResponse getPeriodReport(
      @ParameterObject PeriodParameters period,
      @ParameterObject ReportOptions options,
      @ParameterObject LimitParameter limit,
      HttpServletResponse response)
      throws IOException {
    Instant from =
        Objects.requireNonNullElse(
            RequestValues.parseInstant("from", period.from()), InterruptionService.EARLIEST);
    Instant to =
        Objects.requireNonNullElse(
            RequestValues.parseInstant("to", period.to()), InterruptionService.LATEST);
    if (!to.isAfter(from)) {
      throw InvalidRequestException.forBadInput("to: must be after from, which is " + from);
    }
    String fileName =
        period.from() == null
            ? "interruptions"
            : "interruptions-from-" + LocalDate.ofInstant(from, parseZone(options));
    return respondWithReport(fileName, service.reportPeriod(from, to), options, limit, response);
  }

  /** Returns null if it has written a download to {@code response}. */
  private static @Nullable ReportResponse respondWithReport(
      String fileName,
      IncidentsReport result,
      ReportOptions options,
      LimitParameter limit,
      HttpServletResponse response)
      throws IOException {
    InterruptionReport report = result.report();
    ZoneId zone = parseZone(options);
    List<InterruptionRow> rows =
        report.interruptions().stream()
            .limit(limit.getMaxCount())
            .map(ReportController::toRow)
            .toList();
    if (options.format() == ReportOptions.Format.CSV) {
      CsvDownload.writeTable(
          fileName, CSV_COLUMNS, rows.stream().map(row -> toCells(row, zone)), response);
      return null;
    }
    return new ReportResponse(
        report.customers(),
        report.properties(),
        report.propertyMinutes(),
        report.propertiesOverHours(),
        report.interruptions().size(),
        rows,
        result.incidents().stream()
            .map(incident -> new IncidentRow(incident.id(), incident.title(), incident.planned()))
            .toList(),
        STORAGE_NOTE);
  }

  private static InterruptionRow toRow(Interruption each) {
    double minutes =
        Math.rint((each.end().toEpochMilli() - each.off().toEpochMilli()) / 600.0) / 100;
    return new InterruptionRow(each.id(), each.properties(), each.off(), each.on(), minutes);
  }

  private static List<@Nullable Object> toCells(InterruptionRow row, ZoneId zone) {
    return Arrays.<@Nullable Object>asList(
        row.id,
        row.properties,
        formatTime(row.off, zone),
        row.on == null ? null : formatTime(row.on, zone),
        row.minutes,
        Math.rint(100 * row.minutes * row.properties) / 100);
  }

  private static String formatTime(Instant time, ZoneId zone) {
    return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
        time.truncatedTo(ChronoUnit.SECONDS).atZone(zone));
  }

  private static ZoneId parseZone(ReportOptions options) {
    try {
      return ZoneId.of(options.zone());
    } catch (DateTimeException e) {
      throw InvalidRequestException.forBadInput(
          "zone: must be a time zone such as Europe/Madrid, not '" + options.zone() + "'");
    }
  }
}

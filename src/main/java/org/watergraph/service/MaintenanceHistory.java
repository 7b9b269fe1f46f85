package org.watergraph.service;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.springframework.stereotype.Component;
import org.watergraph.operations.IncidentRepository;

/** Derives break rates and valve operation dates from the registry's history entries. */
@Component
final class MaintenanceHistory implements BreakRateSource {
  private static final List<String> BREAK_KINDS =
      List.of("break", "main break", "pipe break", "burst", "leak", "rotura", "fuga");
  private static final List<String> OPERATION_KINDS =
      List.of("operated", "exercised", "exercise", "valve exercise", "maniobra", "operada");
  private static final double DAYS_PER_YEAR = 365.25;

  private final RecordService recordService;
  private final FieldStateService fieldStates;

  MaintenanceHistory(RecordService recordService, FieldStateService fieldStates) {
    this.fieldStates = fieldStates;
    this.recordService = recordService;
  }

  /** The observation period runs from the earliest break until today, and is at least a year. */
  @Override
  public Map<String, Double> getBreaksPerYear() {
    Map<String, Double> rates = new HashMap<>();
    LongSummaryStatistics ageDays = new LongSummaryStatistics();
    LocalDate today = LocalDate.now(ZoneId.systemDefault());
    recordService
        .requireRegistry()
        .forEachHistoryEntry(
            BREAK_KINDS,
            entry -> {
              rates.merge(entry.assetId(), 1.0, Double::sum);
              ageDays.accept(ChronoUnit.DAYS.between(entry.date(), today));
            });
    double years = Math.max(1, ageDays.getMax() / DAYS_PER_YEAR);
    rates.replaceAll((id, breakCount) -> breakCount / years);
    return rates;
  }

  /** Returns the date of the latest operation by asset id, including those in incident logs. */
  Map<String, LocalDate> findLastOperations() {
    Map<String, LocalDate> dates = new HashMap<>();
    fieldStates
        .executeRead(IncidentRepository::findLastOperations, Map.<String, Instant>of())
        .forEach((id, at) -> dates.put(id, LocalDate.ofInstant(at, ZoneId.systemDefault())));
    BinaryOperator<LocalDate> latest = BinaryOperator.maxBy(Comparator.naturalOrder());
    recordService
        .requireRegistry()
        .forEachHistoryEntry(
            OPERATION_KINDS, entry -> dates.merge(entry.assetId(), entry.date(), latest));
    return dates;
  }
}

package org.watergraph.incident;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;

/**
 * The interruptions of a period, in which overlapping ones of a customer count once.
 *
 * @param propertyMinutes counts only the time within the period
 * @param propertiesOverHours for each threshold in hours, the properties of the interruptions whose
 *     full length exceeds it
 */
public record InterruptionReport(
    int customers,
    long properties,
    double propertyMinutes,
    Map<Integer, Long> propertiesOverHours,
    List<Interruption> interruptions) {
  private static final List<Integer> THRESHOLD_HOURS = List.of(3, 6, 12, 24);

  /** Summarizes those of {@code interruptions} that overlap the period [from, to). */
  public static InterruptionReport summarizePeriod(
      List<Interruption> interruptions, Instant from, Instant to) {
    Map<String, List<Interruption>> byCustomer = new LinkedHashMap<>();
    interruptions.stream()
        .sorted(Comparator.comparing(Interruption::off))
        .forEach(
            next ->
                appendOrMerge(
                    byCustomer.computeIfAbsent(next.id(), id -> new ArrayList<>(1)), next));
    List<Interruption> listed = new ArrayList<>();
    Map<Integer, Long> overHours = new TreeMap<>();
    THRESHOLD_HOURS.forEach(hours -> overHours.put(hours, 0L));
    int customers = 0;
    long properties = 0;
    long propertyMillis = 0;
    for (List<Interruption> periods : byCustomer.values()) {
      periods.removeIf(period -> !overlapsPeriod(period, from, to));
      if (!periods.isEmpty()) {
        customers++;
        properties += periods.getLast().properties();
      }
      for (Interruption period : periods) {
        listed.add(period);
        Instant start = period.off().isBefore(from) ? from : period.off();
        Instant end = period.end().isAfter(to) ? to : period.end();
        propertyMillis += period.properties() * (end.toEpochMilli() - start.toEpochMilli());
        long lengthMillis = period.end().toEpochMilli() - period.off().toEpochMilli();
        for (int hours : THRESHOLD_HOURS) {
          if (lengthMillis > TimeUnit.HOURS.toMillis(hours)) {
            overHours.merge(hours, (long) period.properties(), Long::sum);
          }
        }
      }
    }
    return new InterruptionReport(
        customers, properties, Math.rint(propertyMillis / 600.0) / 100, overHours, listed);
  }

  public static boolean overlapsPeriod(Interruption interruption, Instant from, Instant to) {
    return interruption.off().isBefore(to) && interruption.end().isAfter(from);
  }

  private static void appendOrMerge(List<Interruption> periods, Interruption next) {
    if (periods.isEmpty() || next.off().isAfter(periods.getLast().end())) {
      periods.add(next);
    } else if (next.end().isAfter(periods.getLast().end())) {
      Instant off = periods.removeLast().off();
      periods.add(new Interruption(next.id(), next.properties(), off, next.on(), next.end()));
    }
  }
}

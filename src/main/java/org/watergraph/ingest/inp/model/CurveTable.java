package org.watergraph.ingest.inp.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.watergraph.hydraulics.model.Curve;
import org.watergraph.hydraulics.model.TimePattern;
import org.watergraph.ingest.inp.model.InpSections.Section;

/**
 * A file's patterns and curves. A curve is converted when an element uses it, which sets its units.
 */
final class CurveTable {
  private final FlowUnit unit;
  private final Map<String, List<Double>> patterns = new LinkedHashMap<>();
  private final Map<String, List<Curve.Point>> rawCurves = new HashMap<>();
  private final Map<String, Curve> usedCurves = new TreeMap<>();

  CurveTable(InpSections sections, FlowUnit unit) {
    this.unit = unit;
    sections.parseSection(
        Section.PATTERNS,
        line ->
            patterns
                .computeIfAbsent(line.getId(), id -> new ArrayList<>())
                .addAll(
                    IntStream.range(1, line.getFieldCount())
                        .mapToObj(index -> line.getNumber(index, "multiplier", 1))
                        .toList()));
    sections.parseSection(
        Section.CURVES,
        line ->
            rawCurves
                .computeIfAbsent(line.getId(), id -> new ArrayList<>())
                .add(
                    new Curve.Point(
                        line.getNumber(1, "x value", 1), line.getNumber(2, "y value", 1))));
  }

  boolean hasPattern(String id) {
    return patterns.containsKey(id);
  }

  List<TimePattern> getPatterns() {
    return patterns.entrySet().stream()
        .map(entry -> new TimePattern(entry.getKey(), entry.getValue()))
        .toList();
  }

  List<Curve> getUsedCurves() {
    return List.copyOf(usedCurves.values());
  }

  /** Returns the model's id for the curve that a field names, or null if the field is absent. */
  @Nullable String resolveCurve(InpLine line, int fieldIndex, Curve.Type type) {
    String id = line.findField(fieldIndex);
    List<Curve.Point> points = rawCurves.get(id);
    // An undefined curve keeps its id, so that the element is imported and the solver names both.
    if (id == null || points == null) {
      return id;
    }
    Curve existing = usedCurves.get(id);
    if (existing == null) {
      return addCurve(id, type, points);
    }
    return existing.type() == type ? id : addUnnamedCurve(id, type, points);
  }

  /** Adds a curve under a new id that starts with {@code prefix}, and returns that id. */
  String addUnnamedCurve(String prefix, Curve.Type type, List<Curve.Point> points) {
    int suffix = 1;
    while (rawCurves.putIfAbsent(prefix + "_" + suffix, points) != null) {
      suffix++;
    }
    return addCurve(prefix + "_" + suffix, type, points);
  }

  private String addCurve(String id, Curve.Type type, List<Curve.Point> points) {
    double lengthM = unit.getLengthM();
    usedCurves.put(
        id,
        new Curve(
            id,
            type,
            points.stream()
                .map(
                    point ->
                        switch (type) {
                          case HEAD -> convertPoint(point, unit.lps, lengthM);
                          case VOLUME -> convertPoint(point, lengthM, lengthM * lengthM * lengthM);
                          case VALVE -> point;
                        })
                .toList()));
    return id;
  }

  private static Curve.Point convertPoint(Curve.Point point, double xFactor, double yFactor) {
    return new Curve.Point(
        InpLine.convertUnit(point.x(), xFactor), InpLine.convertUnit(point.y(), yFactor));
  }
}

package org.watergraph.ingest.staging;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.watergraph.geo.Line;
import org.watergraph.model.Pipe;
import org.watergraph.model.PipeRecord;

/**
 * The stored pipes that an import created from one row.
 *
 * @param parts the pipe itself, or the parts that it was split into
 * @param stubs the zero-length pipes between the valves of a valve layer and their nodes
 */
record PipeChain(List<PipeRecord> parts, List<PipeRecord> stubs) {

  List<PipeRecord> listPipes() {
    List<PipeRecord> pipes = new ArrayList<>(parts);
    pipes.addAll(stubs);
    return pipes;
  }

  /** Returns the assets that connect two of its pipes. */
  List<String> findInteriorAssets() {
    return indexByAsset().entrySet().stream()
        .filter(entry -> entry.getValue().size() > 1)
        .map(Map.Entry::getKey)
        .toList();
  }

  /**
   * Returns its pipes from end to end, each oriented like the first part, or null if they form no
   * simple path or cycle.
   */
  @Nullable List<PipeRecord> findPath() {
    PipeRecord first = parts.getFirst();
    Map<String, List<PipeRecord>> incident = indexByAsset();
    incident.values().forEach(pipes -> pipes.remove(first));
    List<PipeRecord> forward = traverseFrom(first.pipe().to(), first, incident);
    List<PipeRecord> path =
        new ArrayList<>(reversePath(traverseFrom(first.pipe().from(), first, incident)));
    path.add(first);
    path.addAll(forward);
    return path.size() == parts.size() + stubs.size() ? path : null;
  }

  /** Returns the path from {@code from} to {@code to}, or null if those are not its ends. */
  @Nullable List<PipeRecord> findPath(String from, String to) {
    List<PipeRecord> path = findPath();
    if (path == null) {
      return null;
    }
    List<String> ends = List.of(path.getFirst().pipe().from(), path.getLast().pipe().to());
    return ends.equals(List.of(from, to))
        ? path
        : ends.equals(List.of(to, from)) ? reversePath(path) : null;
  }

  static Line joinGeometries(List<PipeRecord> path, StagedNetwork stored) {
    DoubleArrayList coordinates = new DoubleArrayList();
    for (PipeRecord record : path) {
      Line geometry = stored.getGeometry(record.pipe());
      for (int i = coordinates.isEmpty() ? 0 : 1; i < geometry.getPointCount(); i++) {
        coordinates.add(geometry.getLng(i));
        coordinates.add(geometry.getLat(i));
      }
    }
    return new Line(coordinates.toDoubleArray());
  }

  private static List<PipeRecord> reversePath(List<PipeRecord> path) {
    return path.reversed().stream().map(PipeGeometries::reversePipe).toList();
  }

  /** Follows pipes from {@code start}, and removes them from {@code incident}. */
  private static List<PipeRecord> traverseFrom(
      String start, PipeRecord excluded, Map<String, List<PipeRecord>> incident) {
    List<PipeRecord> path = new ArrayList<>();
    String asset = start;
    while (true) {
      List<PipeRecord> candidates = incident.getOrDefault(asset, List.of());
      if (candidates.size() != 1 || candidates.contains(excluded)) {
        return path;
      }
      PipeRecord next = candidates.removeFirst();
      path.add(next.pipe().from().equals(asset) ? next : PipeGeometries.reversePipe(next));
      asset = path.getLast().pipe().to();
      incident.computeIfAbsent(asset, id -> new ArrayList<>()).remove(next);
    }
  }

  private Map<String, List<PipeRecord>> indexByAsset() {
    Map<String, List<PipeRecord>> incident = new HashMap<>();
    for (PipeRecord record : listPipes()) {
      Pipe pipe = record.pipe();
      incident.computeIfAbsent(pipe.from(), id -> new ArrayList<>()).add(record);
      incident.computeIfAbsent(pipe.to(), id -> new ArrayList<>()).add(record);
    }
    return incident;
  }
}

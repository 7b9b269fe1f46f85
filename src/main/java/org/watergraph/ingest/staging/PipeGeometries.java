package org.watergraph.ingest.staging;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import org.jspecify.annotations.Nullable;
import org.watergraph.geo.Earth;
import org.watergraph.geo.Line;
import org.watergraph.model.Asset;
import org.watergraph.model.AssetRecord;
import org.watergraph.model.Pipe;
import org.watergraph.model.PipeAttribute;
import org.watergraph.model.PipeRecord;

/** Trims, reroutes and reverses pipes. */
public final class PipeGeometries {
  private PipeGeometries() {}

  /** Returns a copy of {@code record} with another id, ends, length and geometry. */
  public static PipeRecord withRoute(
      PipeRecord record,
      String id,
      String from,
      String to,
      @Nullable Double lengthM,
      @Nullable Line geometry) {
    return record.toBuilder()
        .set(PipeAttribute.ID, id)
        .set(PipeAttribute.FROM, from)
        .set(PipeAttribute.TO, to)
        .set(PipeAttribute.LENGTH_M, lengthM)
        .set(PipeAttribute.GEOMETRY, geometry)
        .build();
  }

  public static PipeRecord reversePipe(PipeRecord record) {
    Pipe pipe = record.pipe();
    Line line = pipe.geometry();
    return withRoute(
        record,
        pipe.id(),
        pipe.to(),
        pipe.from(),
        pipe.lengthM(),
        line == null ? null : line.toReversed());
  }

  /** Returns {@code line} without its first {@code distanceM} metres. */
  public static Line trimStart(Line line, double distanceM) {
    int next = 1;
    double remainingM = distanceM;
    while (next < line.getPointCount() - 1 && remainingM >= getSegmentLengthM(line, next)) {
      remainingM -= getSegmentLengthM(line, next++);
    }
    double fraction = remainingM > 0 ? Math.min(1, remainingM / getSegmentLengthM(line, next)) : 0;
    double lng = line.getLng(next - 1);
    double lat = line.getLat(next - 1);
    DoubleArrayList coordinates =
        DoubleArrayList.of(
            Earth.normalizeLng(lng + fraction * (Earth.unwrapLng(line.getLng(next), lng) - lng)),
            lat + fraction * (line.getLat(next) - lat));
    for (; next < line.getPointCount(); next++) {
      coordinates.add(line.getLng(next));
      coordinates.add(line.getLat(next));
    }
    return new Line(coordinates.toDoubleArray());
  }

  public static Line getSecondHalf(Line line) {
    return trimStart(line, line.getLengthM() / 2);
  }

  /**
   * Creates one of the two pipes that, with an asset between them, represent a model's pump or
   * valve link.
   *
   * @param link the complete link, whose geometry has the asset at its midpoint
   * @param inlet true for the pipe into the asset, false for the pipe out of it
   */
  public static PipeRecord createDevicePipe(Pipe link, AssetRecord device, boolean inlet) {
    Asset asset = device.asset();
    Line line = link.geometry();
    Line half =
        line == null
            ? null
            : inlet ? getSecondHalf(line.toReversed()).toReversed() : getSecondHalf(line);
    return new PipeRecord(
        Pipe.builder(
                asset.id() + (inlet ? ":in" : ":out"),
                inlet ? link.from() : asset.id(),
                inlet ? asset.id() : link.to())
            .twoWay(link.twoWay())
            .diameterMm(link.diameterMm())
            .geometry(half)
            .build());
  }

  private static double getSegmentLengthM(Line line, int endIndex) {
    return Earth.getDistanceM(
        line.getLng(endIndex - 1),
        line.getLat(endIndex - 1),
        line.getLng(endIndex),
        line.getLat(endIndex));
  }
}

package org.watergraph.ingest.staging;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.watergraph.geo.Line;
import org.watergraph.ingest.staging.RegistryMerger.Omission;
import org.watergraph.ingest.staging.Replacements.StoredPart;
import org.watergraph.model.Pipe;
import org.watergraph.model.PipeRecord;

/**
 * Fills the values that a rejoined pipe's row omits. Each new part inherits from the stored part
 * that it overlaps, so a closure keeps its location even if part ids change.
 */
final class PartValueInheritance {
  /** Geometries whose distance or length difference is below this count as the same. */
  private static final double OVERLAP_TOLERANCE_M = 1;

  private PartValueInheritance() {}

  static void applyToParts(
      StagedNetwork network,
      List<String> partIds,
      List<StoredPart> storedParts,
      Set<Omission> omissions) {
    Map<String, StoredPart> storedById = new HashMap<>();
    storedParts.forEach(part -> storedById.put(part.record().pipe().id(), part));
    for (String id : partIds) {
      int handle = network.getPipes().findHandle(id);
      if (network.getPipes().isPresent(handle)) {
        PipeRecord incoming = network.getPipes().get(handle);
        Line geometry = network.getGeometry(incoming.pipe());
        StoredPart predecessor = storedById.get(id);
        if (predecessor == null || !hasSameEnds(incoming.pipe(), predecessor.record().pipe())) {
          predecessor = findPredecessor(storedParts, geometry);
        } else if (!overlapsPart(predecessor, geometry)) {
          // A valve that moved past a tee has the same neighbour, on its other side.
          StoredPart covering = findPredecessor(storedParts, geometry);
          predecessor = overlapsPart(covering, geometry) ? covering : predecessor;
        }
        boolean reversed = isOpposed(incoming.pipe(), geometry, predecessor);
        if (reversed
            && (omissions.contains(Omission.DIRECTION) || !network.hasFlowDirection(handle))) {
          incoming = PipeGeometries.reversePipe(incoming);
        }
        network.put(
            inheritValues(incoming, geometry, predecessor, omissions),
            network.getPipes().getOrigin(handle),
            true);
      }
    }
  }

  static boolean hasSameEnds(Pipe first, Pipe second) {
    return (first.from().equals(second.from()) && first.to().equals(second.to()))
        || (first.from().equals(second.to()) && first.to().equals(second.from()));
  }

  private static boolean overlapsPart(StoredPart part, Line geometry) {
    return LineProximity.measureMidpoint(part.geometry(), geometry).distanceM()
        < OVERLAP_TOLERANCE_M;
  }

  /** Prefers a closed part that {@code geometry} covers, so that removing a split opens nothing. */
  static StoredPart findPredecessor(List<StoredPart> storedParts, Line geometry) {
    StoredPart nearest = Replacements.findNearest(storedParts, geometry);
    return storedParts.stream()
        .filter(part -> part.record().pipe().closed())
        .filter(part -> LineProximity.measureMidpoint(geometry, part.geometry()).distanceM() < 0.01)
        .findFirst()
        .orElse(nearest);
  }

  private static boolean isOpposed(Pipe pipe, Line geometry, StoredPart predecessor) {
    Pipe storedPipe = predecessor.record().pipe();
    if (pipe.from().equals(pipe.to())) {
      return geometry.toReversed().equals(predecessor.geometry());
    } else if (hasSameEnds(pipe, storedPipe)) {
      return pipe.from().equals(storedPipe.to());
    }
    int last = geometry.getPointCount() - 1;
    double advanceM =
        LineProximity.measurePoint(
                    predecessor.geometry(), geometry.getLng(last), geometry.getLat(last))
                .offsetM()
            - LineProximity.measurePoint(
                    predecessor.geometry(), geometry.getLng(0), geometry.getLat(0))
                .offsetM();
    return (overlapsPart(predecessor, geometry) || !sharesEnd(pipe, storedPipe))
        ? advanceM < 0
        : pipe.from().equals(storedPipe.to()) || pipe.to().equals(storedPipe.from());
  }

  private static boolean sharesEnd(Pipe first, Pipe second) {
    List<String> ends = List.of(second.from(), second.to());
    return ends.contains(first.from()) || ends.contains(first.to());
  }

  private static PipeRecord inheritValues(
      PipeRecord incoming, Line geometry, StoredPart predecessor, Set<Omission> omissions) {
    Pipe pipe = incoming.pipe();
    Pipe storedPipe = predecessor.record().pipe();
    boolean straight =
        hasSameEnds(pipe, storedPipe)
            && storedPipe.geometry() == null
            && geometry.getPointCount() == 2;
    return RecordCombiner.combinePipes(
        incoming,
        predecessor.record(),
        omissions,
        pipe,
        omissions.contains(Omission.LENGTH)
            ? inheritLength(pipe, geometry, predecessor, straight)
            : pipe.lengthM(),
        straight ? null : pipe.geometry());
  }

  /**
   * A stored length may have been surveyed, so it takes precedence over one computed from the same
   * geometry.
   */
  private static @Nullable Double inheritLength(
      Pipe pipe, Line geometry, StoredPart predecessor, boolean straight) {
    Pipe storedPipe = predecessor.record().pipe();
    Double storedM = storedPipe.lengthM();
    double storedGeometryM = predecessor.geometry().getLengthM();
    if (storedM == null) {
      return straight ? null : pipe.lengthM();
    } else if (hasSameEnds(pipe, storedPipe)) {
      boolean sameGeometry =
          storedPipe.geometry() == null
              || Math.abs(geometry.getLengthM() - storedGeometryM) < OVERLAP_TOLERANCE_M;
      return sameGeometry ? storedM : pipe.lengthM();
    }
    return overlapsPart(predecessor, geometry) && storedGeometryM > 0
        ? Double.valueOf(geometry.getLengthM() * storedM / storedGeometryM)
        : pipe.lengthM();
  }
}

package org.watergraph.ingest.staging;

import static org.watergraph.ingest.staging.StagedNetwork.UNRESOLVED_END;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.watergraph.geo.Line;
import org.watergraph.ingest.report.RowLocation;
import org.watergraph.ingest.staging.RegistryMerger.Omission;
import org.watergraph.ingest.staging.RegistryMerger.StoredValve;
import org.watergraph.ingest.staging.Replacements.StoredPart;
import org.watergraph.model.Pipe;
import org.watergraph.model.PipeRecord;

/**
 * Matches incoming pipes to stored ones. A row without a new geometry or new ends updates the
 * stored parts in place; any other row replaces them and is connected again.
 */
final class PipeMatcher {
  /** An end or asset that moved less than this, plus the snapping distance, counts as unmoved. */
  private static final double SURVEY_ERROR_M = 2;

  private final StagedNetwork staged;
  private final RegistrySnapshot snapshot;
  private final StagedNetwork stored;
  private final Replacements replacements;
  private final double toleranceM;
  private final Set<String> incomingIds = new HashSet<>();
  private final List<StoredValve> valves = new ArrayList<>();

  PipeMatcher(
      StagedNetwork staged, RegistrySnapshot snapshot, Replacements replacements, double snapM) {
    this.staged = staged;
    this.snapshot = snapshot;
    this.stored = snapshot.getNetwork();
    this.replacements = replacements;
    this.toleranceM = snapM + SURVEY_ERROR_M;
  }

  /**
   * Returns the valves of valve layers that must be inserted into their replaced links again.
   *
   * @param omissions by pipe id, which this completes for the pipes that it rejoins
   */
  List<StoredValve> matchPipes(Map<String, Set<Omission>> omissions) {
    int[] handles = staged.getPipes().streamHandles().toArray();
    for (int handle : handles) {
      incomingIds.add(staged.getPipes().getId(handle));
    }
    for (int handle : handles) {
      String id = staged.getPipes().getId(handle);
      PipeRecord incoming = staged.getPipes().get(handle);
      List<PipeRecord> parts = findParts(incoming);
      if (!parts.isEmpty()
          && isResolvableEnd(incoming.pipe().from())
          && isResolvableEnd(incoming.pipe().to())) {
        matchPipe(handle, incoming, createChain(parts), omissions.getOrDefault(id, Set.of()));
      }
    }
    for (String id : snapshot.getSplitPipeIds()) {
      if (!incomingIds.contains(id)) {
        rejoinIfAssetMoved(id, omissions);
      }
    }
    return valves;
  }

  private List<PipeRecord> findParts(PipeRecord incoming) {
    Pipe pipe = incoming.pipe();
    List<PipeRecord> parts = snapshot.findParts(pipe.id());
    if (parts.isEmpty() && pipe.from().equals(UNRESOLVED_END)) {
      parts = snapshot.findParts(RegistrySnapshot.getFeatureId(pipe.id()));
      // The other lines of a multipart feature match their own stored parts.
      return parts.stream()
          .filter(part -> !incomingIds.contains(RegistrySnapshot.getOriginalId(part)))
          .toList();
    }
    List<PipeRecord> storedOnly =
        parts.stream().filter(part -> !incomingIds.contains(part.pipe().id())).toList();
    if (!snapshot.hasPipe(pipe.id())) {
      return storedOnly;
    }
    // The first part may have the original's id, and an export names it as a part.
    boolean namesPart =
        storedOnly.size() < parts.size() - 1
            || incoming.specs().containsKey(RegistrySnapshot.PART_OF)
            || (PartValueInheritance.hasSameEnds(pipe, parts.getFirst().pipe())
                && !isBypass(parts));
    return namesPart ? parts.subList(0, 1) : parts;
  }

  /**
   * Whether the first of {@code parts} is the complete pipe, stored in addition to the parts that
   * it was split into.
   */
  private static boolean isBypass(List<PipeRecord> parts) {
    Pipe first = parts.getFirst().pipe();
    return parts.size() > 2
        && new PipeChain(parts.subList(1, parts.size()), List.of())
                .findPath(first.from(), first.to())
            != null;
  }

  private PipeChain createChain(List<PipeRecord> parts) {
    return new PipeChain(
        parts,
        snapshot.findStubs(parts).stream()
            .filter(stub -> !incomingIds.contains(stub.pipe().id()))
            .toList());
  }

  private boolean isResolvableEnd(String end) {
    return end.equals(UNRESOLVED_END)
        || staged.getAssets().isPresent(staged.getAssets().findHandle(end))
        || snapshot.hasAsset(end);
  }

  private void matchPipe(
      int handle, PipeRecord incoming, PipeChain chain, Set<Omission> omissions) {
    Pipe pipe = incoming.pipe();
    RowLocation origin = staged.getPipes().getOrigin(handle);
    boolean hasFlowDirection =
        staged.hasFlowDirection(handle) && !omissions.contains(Omission.DIRECTION);
    if (pipe.geometry() != null) {
      replaceChain(resolveEnds(incoming, chain), chain, origin, hasFlowDirection);
      return;
    }
    boolean hasEndIds = !pipe.from().equals(UNRESOLVED_END);
    if (hasEndIds
        && new PipeChain(chain.parts(), List.of()).findPath(pipe.from(), pipe.to()) != null) {
      chain = new PipeChain(chain.parts(), List.of());
    }
    List<PipeRecord> path = hasEndIds ? chain.findPath(pipe.from(), pipe.to()) : chain.findPath();
    if (hasEndIds && path == null) {
      replaceChain(incoming, chain, origin, hasFlowDirection);
    } else if (path != null && hasMovedInteriorAsset(chain)) {
      replaceChain(routeAlongPath(incoming, path), chain, origin, hasFlowDirection && hasEndIds);
    } else {
      // One-way parts must agree on their direction, even if no row gives it.
      boolean oriented =
          hasEndIds ? hasFlowDirection : !omissions.contains(Omission.TWO_WAY) && !pipe.twoWay();
      updateChain(
          incoming, chain, oriented && path != null ? path : chain.listPipes(), omissions, origin);
    }
  }

  private void updateChain(
      PipeRecord incoming,
      PipeChain chain,
      List<PipeRecord> pipes,
      Set<Omission> omissions,
      RowLocation origin) {
    Pipe row = incoming.pipe();
    Set<String> stubIds = new HashSet<>();
    chain.stubs().forEach(stub -> stubIds.add(stub.pipe().id()));
    double totalM = chain.parts().stream().mapToDouble(this::measureLength).sum();
    Set<Omission> stubOmissions = EnumSet.of(Omission.STATUS);
    stubOmissions.addAll(omissions);
    for (PipeRecord record : pipes) {
      Pipe part = record.pipe();
      boolean stub = stubIds.contains(part.id());
      Double lengthM = part.lengthM();
      if (!stub && row.lengthM() != null && !omissions.contains(Omission.LENGTH)) {
        lengthM =
            row.lengthM()
                * (totalM == 0 ? 1.0 / chain.parts().size() : measureLength(record) / totalM);
      }
      staged.put(
          RecordCombiner.combinePipes(
              stub ? new PipeRecord(row) : incoming,
              record,
              stub ? stubOmissions : omissions,
              part,
              lengthM,
              part.geometry()),
          origin,
          true);
    }
    if (!snapshot.hasPipe(row.id())) {
      staged.getPipes().rejectId(row.id());
    }
  }

  private double measureLength(PipeRecord record) {
    Pipe pipe = record.pipe();
    return pipe.lengthM() != null
        ? pipe.lengthM()
        : snapshot.hasEnds(pipe) ? stored.getGeometry(pipe).getLengthM() : 0;
  }

  private void replaceChain(
      PipeRecord incoming, PipeChain chain, RowLocation origin, boolean hasFlowDirection) {
    Pipe pipe = incoming.pipe();
    List<PipeRecord> path = chain.findPath(pipe.from(), pipe.to());
    boolean opposed = path != null && !path.contains(chain.parts().getFirst());
    // A stub takes its direction from its link, which must therefore have the stored one by then.
    boolean reversed = opposed && !hasFlowDirection && !chain.stubs().isEmpty();
    staged.put(
        reversed ? PipeGeometries.reversePipe(incoming) : incoming, origin, hasFlowDirection);
    List<StoredPart> storedParts = new ArrayList<>();
    for (PipeRecord record : chain.parts()) {
      Pipe part = record.pipe();
      excludePipe(part);
      Line geometry = snapshot.hasEnds(part) ? stored.getGeometry(part) : new Line(0, 0, 0, 0);
      storedParts.add(new StoredPart(record, geometry));
    }
    replacements.addPipe(pipe.id(), storedParts);
    replacements.detachedAssetIds.addAll(
        new PipeChain(chain.parts(), List.of()).findInteriorAssets());
    for (PipeRecord record : chain.stubs()) {
      Pipe stub = record.pipe();
      String node = RegistrySnapshot.getStubNode(stub);
      if (node.equals(pipe.from()) || node.equals(pipe.to())) {
        excludePipe(stub);
        valves.add(new StoredValve(RegistrySnapshot.getStubLink(stub), node, origin));
      }
    }
  }

  private void excludePipe(Pipe pipe) {
    replacements.excludedPipeIds.add(pipe.id());
    for (String id : List.of(pipe.from(), pipe.to())) {
      replacements.releasedAssetIds.add(id);
      if (snapshot.hasAsset(id) && stored.isClosed(stored.getAssets().findHandle(id))) {
        replacements.pipeCountsByClosedAssetId.merge(id, 1, Integer::sum);
      }
    }
  }

  /**
   * A pipe whose ends came from columns keeps them if its line still ends there. The connector
   * gives every pipe that it joins a geometry, and none a stub.
   */
  private PipeRecord resolveEnds(PipeRecord incoming, PipeChain chain) {
    Pipe pipe = incoming.pipe();
    Line line = pipe.geometry();
    boolean hadEndIds =
        !chain.stubs().isEmpty() || chain.parts().getFirst().pipe().geometry() == null;
    boolean lacksEndIds = pipe.from().equals(UNRESOLVED_END) && pipe.to().equals(UNRESOLVED_END);
    List<PipeRecord> path = hadEndIds && lacksEndIds ? chain.findPath() : null;
    if (path == null || line == null) {
      return incoming;
    }
    String from = path.getFirst().pipe().from();
    String to = path.getLast().pipe().to();
    double forwardM = Math.max(measureGap(from, line), measureGap(to, line.toReversed()));
    double backwardM = Math.max(measureGap(to, line), measureGap(from, line.toReversed()));
    boolean forward = forwardM <= backwardM;
    return Math.min(forwardM, backwardM) > toleranceM
        ? incoming
        : PipeGeometries.withRoute(
            incoming, pipe.id(), forward ? from : to, forward ? to : from, pipe.lengthM(), line);
  }

  /** Returns the distance in metres from an asset to the start of {@code line}. */
  private double measureGap(String assetId, Line line) {
    StagedNetwork owner =
        staged.getAssets().isPresent(staged.getAssets().findHandle(assetId)) ? staged : stored;
    int asset = owner.getAssets().findHandle(assetId);
    return owner.getAssets().isPresent(asset)
        ? owner.getDistanceM(asset, line.getLng(0), line.getLat(0))
        : Double.POSITIVE_INFINITY;
  }

  /**
   * A valve that moved along or off a split pipe must not keep splitting it at its old location.
   */
  private void rejoinIfAssetMoved(String id, Map<String, Set<Omission>> omissions) {
    PipeChain chain = createChain(snapshot.findParts(id));
    boolean untouched =
        chain.parts().stream()
            .map(part -> part.pipe().id())
            .noneMatch(
                partId ->
                    staged.getPipes().isPresent(staged.getPipes().findHandle(partId))
                        || replacements.excludedPipeIds.contains(partId));
    List<PipeRecord> path = untouched && hasMovedInteriorAsset(chain) ? chain.findPath() : null;
    if (path != null) {
      PipeRecord placeholder = new PipeRecord(new Pipe(id, UNRESOLVED_END, UNRESOLVED_END, true));
      omissions.put(id, EnumSet.allOf(Omission.class));
      replaceChain(
          routeAlongPath(placeholder, path), chain, RowLocation.forFile("the merge"), false);
    }
  }

  private PipeRecord routeAlongPath(PipeRecord incoming, List<PipeRecord> path) {
    return PipeGeometries.withRoute(
        incoming,
        incoming.pipe().id(),
        path.getFirst().pipe().from(),
        path.getLast().pipe().to(),
        incoming.pipe().lengthM(),
        PipeChain.joinGeometries(path, stored));
  }

  private boolean hasMovedInteriorAsset(PipeChain chain) {
    return chain.parts().size() > 1
        && new PipeChain(chain.parts(), List.of())
            .findInteriorAssets().stream().anyMatch(this::hasMoved)
        && chain.listPipes().stream().allMatch(part -> snapshot.hasEnds(part.pipe()));
  }

  /** Whether the input moves a stored asset by more than the tolerance. */
  boolean hasMoved(String assetId) {
    int incoming = staged.getAssets().findHandle(assetId);
    return staged.getAssets().isPresent(incoming)
        && snapshot.hasAsset(assetId)
        && stored.getDistanceM(
                stored.getAssets().findHandle(assetId),
                staged.getLng(incoming),
                staged.getLat(incoming))
            > toleranceM;
  }
}

package org.watergraph.ingest.connect;

import static org.watergraph.ingest.report.InvalidRowException.quoteValue;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.watergraph.geo.Earth;
import org.watergraph.geo.Line;
import org.watergraph.ingest.mapping.LayerReader.ValveRow;
import org.watergraph.ingest.report.ImportIssue.Kind;
import org.watergraph.ingest.report.RowLocation;
import org.watergraph.ingest.staging.PipeGeometries;
import org.watergraph.ingest.staging.ReferenceValidator;
import org.watergraph.ingest.staging.RegistryMerger;
import org.watergraph.ingest.staging.StagedNetwork;
import org.watergraph.ingest.staging.StagedRecords;
import org.watergraph.model.Asset;
import org.watergraph.model.AssetRecord;
import org.watergraph.model.Pipe;
import org.watergraph.model.PipeRecord;

/**
 * Inserts the valves of a layer in WNTR's format. The link keeps its id and length, and a
 * zero-length pipe with the valve's id connects the valve to the node.
 */
public final class ValveLayer {
  /** A valve is drawn this far from its node, so that a map shows which link it is on. */
  private static final double OFFSET_M = 3;

  private ValveLayer() {}

  /** Inserts the files' valves, and again those whose link a merge has replaced. */
  public static void insertAllValves(
      List<ValveRow> incoming,
      List<RegistryMerger.StoredValve> stored,
      @Nullable RegistryMerger merger,
      StagedNetwork network,
      ReferenceValidator references) {
    List<ValveRow> valves = new ArrayList<>(incoming);
    stored.forEach(valve -> valves.add(new ValveRow(valve.link(), valve.node(), valve.origin())));
    valves.sort(Comparator.comparing(ValveLayer::getValveId));
    for (ValveRow valve : valves) {
      String id = getValveId(valve);
      if (!network.getAssets().isPresent(network.getAssets().findHandle(id))
          || !network.getPipes().isPresent(network.getPipes().findHandle(id))) {
        if (references.checkReference(
            valve.node(),
            Kind.MISSING_ASSET.createIssue("the valve").withLocation(valve.location()))) {
          insertValve(
              valve, merger == null ? List.of() : merger.findPartIds(valve.link()), network);
        }
      } else if (merger == null || merger.findStoredPipe(id) == null) {
        network
            .getIssues()
            .addIssue(
                Kind.LEFT_OUT
                    .createIssue(quoteValue(id) + " is there already")
                    .withLocation(valve.location()));
      }
    }
  }

  private static void insertValve(ValveRow valve, List<String> partIds, StagedNetwork network) {
    int node = network.getAssets().findHandle(valve.node());
    int pipe =
        Stream.concat(
                Stream.of("%s", "pump:%s:in", "pump:%s:out", "valve:%s:in", "valve:%s:out")
                    .map(idPattern -> idPattern.replace("%s", valve.link())),
                partIds.stream())
            .mapToInt(network.getPipes()::findHandle)
            .filter(
                p ->
                    network.getPipes().isPresent(p)
                        && (network.getFromAsset(p) == node || network.getToAsset(p) == node))
            .findFirst()
            .orElse(StagedRecords.NONE);
    if (pipe == StagedRecords.NONE
        || network.getFromAsset(pipe) == StagedRecords.NONE
        || network.getToAsset(pipe) == StagedRecords.NONE) {
      String message =
          "no link " + quoteValue(valve.link()) + " ends at " + quoteValue(valve.node());
      network
          .getIssues()
          .addIssue(
              Kind.MISSING_PIPE
                  .createIssue(message)
                  .withLocation(valve.location())
                  .withCoordinates(network.getLng(node), network.getLat(node)));
      return;
    }
    boolean outgoing = network.getFromAsset(pipe) == node;
    boolean hasFlowDirection = network.hasFlowDirection(pipe);
    PipeRecord stored = network.getPipes().get(pipe);
    PipeRecord record = outgoing ? stored : PipeGeometries.reversePipe(stored);
    Pipe link = record.pipe();
    Line geometry = network.getGeometry(link);
    Line remainder =
        PipeGeometries.trimStart(geometry, Math.min(OFFSET_M, geometry.getLengthM() / 4));
    String id = getValveId(valve);
    Double length = link.lengthM() == null ? (Double) geometry.getLengthM() : link.lengthM();
    PipeRecord shortened =
        PipeGeometries.withRoute(
            record, link.id(), id, link.to(), length, link.geometry() == null ? null : remainder);
    PipeRecord stub =
        new PipeRecord(
            Pipe.builder(network.getPipes().findUnusedId(id), valve.node(), id)
                .twoWay(link.twoWay())
                .lengthM(0.0)
                .diameterMm(link.diameterMm())
                .build());
    RowLocation origin = valve.location();
    network.put(
        createValve(
            id, remainder.getLng(0), remainder.getLat(0), network.getAssets().findRecord(id)),
        origin);
    network.put(
        outgoing ? shortened : PipeGeometries.reversePipe(shortened), origin, hasFlowDirection);
    network.put(outgoing ? stub : PipeGeometries.reversePipe(stub), origin, hasFlowDirection);
  }

  /** A valve that is inserted again keeps all its values but its coordinates. */
  private static AssetRecord createValve(
      String id, double lng, double lat, @Nullable AssetRecord existing) {
    if (existing == null) {
      return new AssetRecord(new Asset(id, "Valve", lng, lat));
    }
    Asset old = existing.asset();
    return Earth.getDistanceM(old.lng(), old.lat(), lng, lat) < OFFSET_M
        ? existing
        : existing.toBuilder().asset(old.toBuilder().lng(lng).lat(lat).build()).build();
  }

  private static String getValveId(ValveRow valve) {
    return "iso:" + valve.link() + ":" + valve.node();
  }
}

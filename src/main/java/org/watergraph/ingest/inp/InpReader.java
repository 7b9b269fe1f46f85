package org.watergraph.ingest.inp;

import static org.watergraph.ingest.report.InvalidRowException.quoteValue;

import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.watergraph.geo.Line;
import org.watergraph.hydraulics.model.Demand;
import org.watergraph.hydraulics.model.Link;
import org.watergraph.hydraulics.model.Node;
import org.watergraph.hydraulics.model.ValveType;
import org.watergraph.hydraulics.storage.HydraulicRowEncoder;
import org.watergraph.ingest.crs.Crs;
import org.watergraph.ingest.inp.InpIndex.Entry;
import org.watergraph.ingest.inp.model.InpDocument.Annotation;
import org.watergraph.ingest.inp.model.InpFormatException;
import org.watergraph.ingest.inp.model.InpFormatException.Effect;
import org.watergraph.ingest.report.ImportIssue.Kind;
import org.watergraph.ingest.report.ImportReport;
import org.watergraph.ingest.report.InvalidRowException;
import org.watergraph.ingest.report.RowLocation;
import org.watergraph.ingest.staging.PipeGeometries;
import org.watergraph.ingest.staging.StagedHydraulics;
import org.watergraph.ingest.staging.StagedNetwork;
import org.watergraph.model.Asset;
import org.watergraph.model.AssetAttribute;
import org.watergraph.model.AssetRecord;
import org.watergraph.model.FlowDirectionSource;
import org.watergraph.model.Pipe;
import org.watergraph.model.PipeAttribute;
import org.watergraph.model.PipeRecord;
import org.watergraph.model.Provenance;

/**
 * Converts an EPANET model to hydraulic rows, assets, and pipes oriented in the direction of flow.
 */
public final class InpReader {
  /** Less than this is the solver's noise, and says nothing about a direction. */
  private static final double MIN_FLOW_LPS = 0.005;

  private final InpFile file;
  private final StagedNetwork network;
  private final InpIndex index;
  private final LinkStatusResolver statuses;
  private final InpGeometry geometry;

  /** If false, nothing that a simulation needs is stored, since its results would be wrong. */
  private final boolean isModelComplete;

  private InpReader(InpFile file, @Nullable Crs crs, StagedNetwork network) {
    this.file = file;
    this.network = network;
    index = new InpIndex(file.document);
    statuses = new LinkStatusResolver(index);
    geometry = new InpGeometry(index, crs);
    isModelComplete =
        file.errors.stream().noneMatch(error -> error.getEffect() == Effect.PARAMETER_OMITTED);
  }

  /** Adds a model to {@code network}. It is schematic if {@code crs} is null. */
  public static Provenance readModel(
      InpFile file, @Nullable Crs crs, StagedNetwork network, Consumer<String> progress) {
    progress.accept("Reading " + file.getMetadata().name());
    InpReader reader = new InpReader(file, crs, network);
    file.errors.forEach(reader::reportError);
    file.listOmittedNodeIds().forEach(network.getAssets()::rejectId);
    progress.accept("Solving " + file.getMetadata().name());
    Map<Link, Double> flowsLps = reader.isModelComplete ? reader.computeFlows() : null;
    reader.addRecords(flowsLps == null ? Map.of() : flowsLps);
    if (reader.isModelComplete) {
      reader.addHydraulics();
    }
    reader.addReportEntries();
    return new Provenance(
        flowsLps == null ? FlowDirectionSource.ESTIMATED : FlowDirectionSource.HYDRAULIC,
        reader.geometry.getCrs() == null);
  }

  private void reportError(InpFormatException error) {
    String reason = error.getReason();
    RowLocation location = file.getLocation(error.getLineNumber());
    switch (error.getEffect()) {
      case FILE_UNREADABLE, NODE_OMITTED, LINE_OMITTED ->
          addIssue(Kind.UNREADABLE_ROW, reason, location);
      case LINE_IGNORED, POINT_OMITTED -> addIssue(Kind.LEFT_OUT, reason, location);
      case PARAMETER_OMITTED ->
          addIssue(
              Kind.HYDRAULICS,
              "flow direction is estimated, and no hydraulic model is stored, since " + reason,
              location);
    }
  }

  private @Nullable Map<Link, Double> computeFlows() {
    try {
      return InitialFlowSolver.computeFlows(index, statuses, InitialFlowSolver.TIMEOUT);
    } catch (InitialFlowSolver.UnsolvedModelException e) {
      addIssue(
          Kind.HYDRAULICS,
          "flow direction is estimated, since the model gave no flows: " + e.getMessage(),
          getFileLocation());
      return null;
    }
  }

  private void addRecords(Map<Link, Double> flowsLps) {
    for (Entry<Node> node : index.nodes) {
      try {
        network.add(createAsset(node), getLocation(node));
      } catch (InvalidRowException e) {
        network.getIssues().addIssue(e.toIssue(getLocation(node)));
        network.getAssets().rejectId(node.element().id());
      }
    }
    for (Entry<Link> link : index.links) {
      try {
        addLink(link, flowsLps.getOrDefault(link.element(), 0.0));
      } catch (InvalidRowException e) {
        network.getIssues().addIssue(e.toIssue(getLocation(link)));
      }
    }
  }

  private AssetRecord createAsset(Entry<Node> entry) {
    String id = entry.element().id();
    Coordinate location = geometry.getLocation(index.findNodeIndex(id));
    AssetRecord.Builder record =
        AssetRecord.builder(new Asset(id, "Junction", location.x, location.y))
            .specs(createSpecs(entry.annotation()));
    switch (entry.element()) {
      case Node.Junction junction -> {
        Double demandLps = junction.demands().isEmpty() ? null : sumDemands(junction.demands());
        record
            .set(AssetAttribute.DEMAND_LPS, demandLps)
            .set(AssetAttribute.ELEVATION_M, junction.elevationM() + 0.0);
        if (demandLps != null && demandLps < 0) {
          record.set(AssetAttribute.TYPE, "Well");
        }
      }
      case Node.Reservoir reservoir ->
          record
              .set(AssetAttribute.TYPE, "Reservoir")
              .set(AssetAttribute.HEAD_M, isModelComplete ? reservoir.headM() + 0.0 : null);
      case Node.Tank tank -> {
        record.set(AssetAttribute.TYPE, "Tank");
        Map.of(
                AssetAttribute.ELEVATION_M, tank.elevationM(),
                AssetAttribute.LEVEL_M, tank.initialLevelM(),
                AssetAttribute.MIN_LEVEL_M, tank.minLevelM(),
                AssetAttribute.MAX_LEVEL_M, tank.maxLevelM(),
                AssetAttribute.DIAMETER_M, tank.diameterM())
            .forEach(
                (attribute, value) ->
                    record.set(
                        attribute,
                        isModelComplete && attribute.isInRange(value) ? value + 0.0 : null));
      }
    }
    return record.build();
  }

  /** Adds in decimal, so that 0.1 and 0.2 are 0.3. */
  private static double sumDemands(List<Demand> demands) {
    return demands.stream()
        .map(demand -> BigDecimal.valueOf(demand.baseLps()))
        .reduce(BigDecimal.ZERO, BigDecimal::add)
        .doubleValue();
  }

  private void addLink(Entry<Link> entry, double flowLps) {
    Link link = entry.element();
    String missingId =
        hasNode(link.fromId()) ? hasNode(link.toId()) ? null : link.toId() : link.fromId();
    Line line = missingId == null ? geometry.getGeometry(entry) : null;
    Pipe pipe =
        Pipe.builder(link.id(), link.fromId(), link.toId())
            .twoWay(statuses.isTwoWay(link))
            .closed(statuses.isClosed(link))
            .lengthM(InpIndex.findLengthM(entry))
            .diameterMm(InpIndex.findDiameterMm(entry))
            .geometry(line == null || line.getPointCount() == 2 ? null : line)
            .build();
    if (link instanceof Link.Pipe modelPipe) {
      PipeRecord.Builder record = PipeRecord.builder(pipe).specs(createSpecs(entry.annotation()));
      record.set(PipeAttribute.ROUGHNESS, isModelComplete ? modelPipe.roughness() : null);
      addPipe(record.build(), entry, flowLps);
    } else if (line == null) {
      throw new InvalidRowException(
          "%s names %s, which is not among the nodes"
              .formatted(quoteValue(link.id()), quoteValue(String.valueOf(missingId))));
    } else {
      AssetRecord device = createDevice(entry, line, pipe.closed());
      network.add(device, getLocation(entry));
      addPipe(PipeGeometries.createDevicePipe(pipe, device, true), entry, flowLps);
      addPipe(PipeGeometries.createDevicePipe(pipe, device, false), entry, flowLps);
    }
  }

  /** Creates the asset of a pump or valve, at the midpoint of {@code line}. */
  private static AssetRecord createDevice(Entry<Link> entry, Line line, boolean closed) {
    Map<String, String> specs = new LinkedHashMap<>();
    String type = "Pump";
    if (entry.element() instanceof Link.Valve valve) {
      type = valve.type() == ValveType.TCV ? "Valve" : "ControlValve";
      specs.put("valve_type", valve.type().name());
    }
    specs.putAll(createSpecs(entry.annotation()));
    Line half = PipeGeometries.getSecondHalf(line);
    String id = InpIndex.getRegistryId(entry.element());
    return AssetRecord.builder(
            Asset.builder(id, type, half.getLng(0), half.getLat(0)).closed(closed).build())
        .specs(specs)
        .build();
  }

  private static Map<String, String> createSpecs(Annotation annotation) {
    Map<String, String> specs = new LinkedHashMap<>();
    specs.put("tag", annotation.tag());
    specs.put("description", annotation.comment());
    specs.values().removeIf(String::isEmpty);
    return specs;
  }

  private void addPipe(PipeRecord pipe, Entry<Link> link, double flowLps) {
    boolean hasDirection = Math.abs(flowLps) > MIN_FLOW_LPS;
    boolean backward = hasDirection && flowLps < 0 && pipe.pipe().twoWay();
    network.add(
        backward ? PipeGeometries.reversePipe(pipe) : pipe, getLocation(link), hasDirection);
  }

  private boolean hasNode(String id) {
    return index.findNodeIndex(id) >= 0
        && network.getAssets().isPresent(network.getAssets().findHandle(id));
  }

  private void addHydraulics() {
    Set<String> assetIds = index.model.nodes().stream().map(Node::id).collect(Collectors.toSet());
    Set<String> linkIds =
        index.model.links().stream().map(InpIndex::getRegistryId).collect(Collectors.toSet());
    StagedHydraulics hydraulics = new StagedHydraulics(assetIds, linkIds);
    HydraulicRowEncoder.encodeData(
            new HydraulicDataExtractor(index, statuses)
                .extractData(file.document.defaultPatternId()))
        .forEach(hydraulics::addRow);
    network
        .getHydraulics()
        .mergeFrom(hydraulics, message -> addIssue(Kind.HYDRAULICS, message, getFileLocation()));
  }

  private void addReportEntries() {
    for (Entry<Link> link : index.links) {
      if (index.isShadowed(link.element())) {
        String message =
            "a pump or valve has the id %s too, and gets any status, control or rule that names it"
                .formatted(quoteValue(link.element().id()));
        addIssue(Kind.READING, message, getLocation(link));
      }
    }
    if (geometry.countUnlocatedNodes() > 0) {
      String message =
          "%,d of %,d nodes have no coordinates, and are laid out along their pipes"
              .formatted(geometry.countUnlocatedNodes(), index.nodes.size());
      addIssue(Kind.COORDINATES, message, getFileLocation());
    }
    Crs crs = geometry.getCrs();
    network
        .getIssues()
        .addFile(
            new ImportReport.File(
                file.getMetadata().name(),
                "an EPANET model in " + file.document.flowUnit(),
                index.nodes.size() + index.links.size(),
                crs == null ? null : crs.getName(),
                Map.of(),
                Map.of()));
  }

  private void addIssue(Kind kind, String message, RowLocation location) {
    network.getIssues().addIssue(kind.createIssue(message).withLocation(location));
  }

  private RowLocation getLocation(Entry<?> entry) {
    return file.getLocation(entry.annotation().lineNumber());
  }

  private RowLocation getFileLocation() {
    return RowLocation.forFile(file.getMetadata().name());
  }
}

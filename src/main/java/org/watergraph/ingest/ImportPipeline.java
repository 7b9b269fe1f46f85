package org.watergraph.ingest;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.ingest.connect.GeometryConnector;
import org.watergraph.ingest.connect.ValveLayer;
import org.watergraph.ingest.crs.Crs;
import org.watergraph.ingest.format.InputFile;
import org.watergraph.ingest.format.InputTable;
import org.watergraph.ingest.inp.InpFile;
import org.watergraph.ingest.inp.InpReader;
import org.watergraph.ingest.mapping.HydraulicTableReader;
import org.watergraph.ingest.mapping.ImportContext;
import org.watergraph.ingest.mapping.LayerReader;
import org.watergraph.ingest.options.ImportOptions;
import org.watergraph.ingest.report.ImportIssue;
import org.watergraph.ingest.report.ImportReport;
import org.watergraph.ingest.staging.ChangeSet;
import org.watergraph.ingest.staging.ConnectivityValidator;
import org.watergraph.ingest.staging.FlowDirectionEstimator;
import org.watergraph.ingest.staging.OneWayValidator;
import org.watergraph.ingest.staging.ReferenceValidator;
import org.watergraph.ingest.staging.RegistryMerger;
import org.watergraph.ingest.staging.RegistryRefresher;
import org.watergraph.ingest.staging.RegistrySnapshot;
import org.watergraph.ingest.staging.Replacements;
import org.watergraph.ingest.staging.SourceAssigner;
import org.watergraph.ingest.staging.StagedHydraulics;
import org.watergraph.ingest.staging.StagedNetwork;
import org.watergraph.model.FlowDirectionSource;
import org.watergraph.model.HydraulicTable;
import org.watergraph.model.Provenance;
import org.watergraph.model.RecordStream;

/** The ordered steps from input files to a validated {@link StagedNetwork}. */
final class ImportPipeline {
  private final StagedNetwork network;
  private final ImportOptions options;
  private final Consumer<String> progress;
  private final Set<FlowDirectionSource> directions = EnumSet.of(FlowDirectionSource.GIVEN);
  private boolean schematic;

  ImportPipeline(StagedNetwork network, ImportOptions options, Consumer<String> progress) {
    this.network = network;
    this.options = options;
    this.progress = progress;
  }

  /**
   * @param isRefresh whether the files are the whole network, rather than changes to {@code
   *     registry}
   */
  PreparedImport runImport(
      List<InputFile> sources, @Nullable RecordStream registry, boolean isRefresh) {
    InputTables inputs = new InputTables(sources, network.getIssues());
    if (registry == null) {
      return buildImport(inputs, null, null, null);
    }
    RegistrySnapshot snapshot = new RegistrySnapshot();
    try {
      progress.accept("Reading the registry");
      registry.writeTo(snapshot);
      if (isRefresh) {
        Set<String> modelFiles =
            inputs.models.stream().map(model -> model.getMetadata().name()).collect(toSet());
        return buildImport(
            inputs, snapshot, null, new RegistryRefresher(network, snapshot, modelFiles));
      }
      schematic =
          registry.provenance().schematic() && options.crs() == null && inputs.models.isEmpty();
      if (snapshot.getNetwork().getPipes().getHandleLimit() > 0) {
        directions.add(registry.provenance().direction());
      }
      return buildImport(inputs, snapshot, new RegistryMerger(network, snapshot), null);
    } catch (RuntimeException | Error e) {
      snapshot.close();
      throw e;
    }
  }

  private PreparedImport buildImport(
      InputTables inputs,
      @Nullable RegistrySnapshot snapshot,
      @Nullable RegistryMerger merger,
      @Nullable RegistryRefresher refresher) {
    ImportContext context =
        new ImportContext(network, options, merger, inputs.manifestProvenance != null);
    int historyCount = buildNetwork(inputs, context, merger, refresher);
    progress.accept("Checking the network");
    FlowDirectionEstimator.estimateDirections(network);
    ChangeSet changes =
        refresher != null
            ? refresher.reconcileRecords(
                context.getColumnsByFile(), context.getAssumedOneWayLines())
            : merger == null ? null : merger.createChangeSet();
    if (inputs.manifestProvenance != null) {
      directions.add(inputs.manifestProvenance.direction());
      schematic |= inputs.manifestProvenance.schematic();
    }
    Provenance provenance = new Provenance(Collections.max(directions), schematic);
    ImportReport report =
        ImportReport.createReport(
            ConnectivityValidator.validateNetwork(network, provenance, historyCount),
            changes == null || merger == null ? null : changes.countChanges(),
            changes == null || refresher == null ? null : changes.summarizeRefresh(),
            network.getIssues(),
            options.skipBadRows());
    if (report.ok()
        && report.network().assets() + report.network().pipes() + historyCount == 0
        && inputs.manifestProvenance == null
        && (merger == null || report.files().stream().allMatch(file -> file.rows() == 0))) {
      throw InvalidRequestException.forBadInput(
          report.problems().stream()
              .filter(issue -> issue.file() != null)
              .limit(5)
              .map(issue -> "; " + issue)
              .collect(joining("", "The files hold no assets and no pipes", "")));
    }
    List<ImportIssue> skipped = report.ok() ? network.getIssues().getErrors() : List.of();
    return new PreparedImport(
        network,
        snapshot,
        changes,
        provenance,
        report,
        new SkippedRows(inputs.listTables(), skipped));
  }

  /** Reads and connects all records, and returns the number of history entries. */
  private int buildNetwork(
      InputTables inputs,
      ImportContext context,
      @Nullable RegistryMerger merger,
      @Nullable RegistryRefresher refresher) {
    LayerReader layers = new LayerReader(context, progress);
    inputs.tables.forEach(layers::addTable);
    readModels(inputs.models, layers.hasFeatures());
    readHydraulicTables(inputs.hydraulicTables);
    int modelPipeCount = network.getPipes().getHandleLimit();
    if (merger != null) {
      merger.recordModelOmissions();
    }
    layers.readFeatures();
    if (network
        .getPipes()
        .streamHandles()
        .filter(pipe -> pipe >= modelPipeCount && !network.hasFlowDirection(pipe))
        .anyMatch(
            pipe ->
                merger == null || merger.findStoredPipe(network.getPipes().getId(pipe)) == null)) {
      directions.add(FlowDirectionSource.ESTIMATED);
    }
    List<RegistryMerger.StoredValve> storedValves =
        merger == null
            ? List.of()
            : merger.addStoredRecords(options.snap(), context.getPipeIdByCustomer());
    SourceAssigner.assignSources(network, options.sources());

    ReferenceValidator references = new ReferenceValidator(network, options.skipBadRows());
    references.checkPipes();
    ValveLayer.insertAllValves(layers.readValves(), storedValves, merger, network, references);
    if (refresher != null) {
      refresher.markInputRecords();
    }
    boolean joinByGeometry =
        context.needsGeometryJoin() || (merger != null && merger.requiresJoining());
    if (joinByGeometry || !context.getPipeIdByCustomer().isEmpty()) {
      progress.accept("Joining what is drawn");
      Replacements replacements =
          merger == null ? Replacements.createEmpty() : merger.getReplacements();
      GeometryConnector.connectNetwork(
          network, replacements, options.snap(), context.getPipeIdByCustomer(), joinByGeometry);
    }
    if (merger != null) {
      merger.inheritStoredValues();
    }
    int historyCount = layers.readHistory(references);
    references.reportMissing();
    if (!context.getAssumedOneWayLines().isEmpty()
        && (options.skipBadRows() || network.getIssues().getErrors().isEmpty())) {
      OneWayValidator.checkAssumedPipes(network, context.getAssumedOneWayLines());
    }
    return historyCount;
  }

  /** Their rows replace those of an INP file with the same keys. */
  private void readHydraulicTables(Map<HydraulicTable, InputTable> tables) {
    StagedHydraulics rows = new StagedHydraulics();
    tables.forEach(
        (table, input) ->
            new HydraulicTableReader(table, input, options).readRows(rows, network.getIssues()));
    network.getHydraulics().mergeFrom(rows, warning -> {});
  }

  private void readModels(List<InpFile> models, boolean hasOtherFeatures) {
    Crs crs = options.crs() == null ? null : Crs.parseDefinition(options.crs());
    for (InpFile model : models) {
      Provenance provenance = InpReader.readModel(model, crs, network, progress);
      directions.add(provenance.direction());
      schematic |= provenance.schematic();
      if (provenance.schematic() && (hasOtherFeatures || (crs != null && models.size() > 1))) {
        throw InvalidRequestException.forBadInput(
            model.getMetadata().name()
                + " has no place on the map, so it cannot be joined to the other files."
                + " Name its coordinate system with --crs, or import it alone.");
      }
    }
  }
}

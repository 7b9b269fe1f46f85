package org.watergraph.web.response;

import com.fasterxml.jackson.annotation.JsonInclude;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.Deadline;
import org.watergraph.common.ServiceUnavailableException;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.Topology;
import org.watergraph.graph.TraversalMode;
import org.watergraph.service.SimulationService.PressureOutcome;
import org.watergraph.simulation.AssetSeries;
import org.watergraph.simulation.PressureReport;
import org.watergraph.simulation.PressureReport.LowCustomer;
import org.watergraph.simulation.SimulationException;
import org.watergraph.simulation.network.NetworkIndex;
import org.watergraph.trace.AssetTotals;
import org.watergraph.trace.Element;
import org.watergraph.trace.HandleSet;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

/** Maps a simulation, alone or as an addition to an outage or an isolation. */
public final class PressureMapper implements ResultMapper {
  private static final JsonMapper JSON =
      JsonMapper.builder()
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .changeDefaultPropertyInclusion(
              value -> value.withValueInclusion(JsonInclude.Include.NON_NULL))
          .build();

  private final GraphView view;
  private final PressureOutcome outcome;
  private final @Nullable ResultMapper base;
  private final List<LowRow> lowRows = new ArrayList<>();

  /** {@code out} is whether the base result counts the asset as having no water. */
  private record LowRow(int asset, LowCustomer customer, boolean out) {}

  public PressureMapper(GraphView view, PressureOutcome outcome) {
    this(view, outcome, null, IntList.of());
  }

  /** Extends {@code base}, which reports {@code assetsOut} as having no water. */
  public PressureMapper(ResultMapper base, IntList assetsOut, PressureOutcome outcome) {
    this(base.getView(), outcome, base, assetsOut);
  }

  private PressureMapper(
      GraphView view, PressureOutcome outcome, @Nullable ResultMapper base, IntList assetsOut) {
    this.view = view;
    this.outcome = outcome;
    this.base = base;
    PressureReport report = outcome.report();
    if (report != null && report.low() != null) {
      HandleSet out = HandleSet.fromList(assetsOut);
      for (LowCustomer customer : report.low()) {
        Deadline.checkPeriodically(lowRows.size());
        int asset = view.findAsset(customer.id());
        if (asset == Topology.NONE) {
          throw new ServiceUnavailableException(
              "The graph does not have asset '%s' yet. Try again.".formatted(customer.id()));
        }
        lowRows.add(new LowRow(asset, customer, out.contains(asset)));
      }
    }
  }

  @Override
  public GraphView getView() {
    return view;
  }

  @Override
  public List<Element> listSubjects() {
    return base == null ? List.of() : base.listSubjects();
  }

  @Override
  public void requireComplete() {
    if (outcome.failure() != null) {
      throw outcome.failure();
    }
  }

  @Override
  public void writeFields(GraphJsonWriter writer) {
    if (base != null) {
      base.writeFields(writer);
    }
    JsonWriter json = writer.getJson().writeName("pressure").startObject();
    json.writeName("method").writeValue(outcome.method().getExternalName());
    if (outcome.failure() != null) {
      writeObject(json, "error", SimulationException.Description.fromException(outcome.failure()));
    }
    PressureReport report = outcome.report();
    if (report != null) {
      writeReport(writer, report);
    }
    json.endObject();
    if (report != null && report.series() != null) {
      writeSeries(json, report.series());
    }
  }

  @Override
  public List<ResultGroup> createGroups() {
    return appendGroup(base == null ? List.of() : base.createGroups(), createLowGroup());
  }

  /** A download with no {@code low} rows must say if pressure was not computed. */
  @Override
  public List<ResultGroup> createDownloadGroups() {
    List<ResultGroup> groups = base == null ? List.of() : base.createDownloadGroups();
    if (outcome.report() != null && outcome.report().low() != null) {
      return appendGroup(groups, createLowGroup());
    }
    String reason =
        outcome.failure() == null
            ? "The registry has no hydraulic model"
            : String.valueOf(outcome.failure().getMessage());
    return appendGroup(
        groups,
        ResultGroup.fromElements("pressure_unknown", listSubjects().stream().limit(1).toList())
            .addColumn("pressure_error", member -> reason)
            .ignoreLimit());
  }

  private void writeReport(GraphJsonWriter writer, PressureReport report) {
    JsonWriter json = writer.getJson();
    json.writeName("start_h").writeValue(outcome.settings().startH());
    json.writeName("duration_h").writeValue(outcome.settings().durationH());
    json.writeName("min_pressure_m").writeValue(outcome.settings().minPressureM());
    writeObject(json, "missing", report.missing().isEmpty() ? null : report.missing());
    writeObject(json, "estimated", report.estimated().isEmpty() ? null : report.estimated());
    if (report.low() != null) {
      writeLowCustomers(writer);
    }
    writeObject(json, "tanks", report.tanks());
    writeObject(json, "unserved_m3", report.unservedM3());
    writeObject(json, "baseline_unserved_m3", report.baselineUnservedM3());
    writeObject(json, "chart", report.chart());
    writeObject(json, "map", report.map());
  }

  private void writeLowCustomers(GraphJsonWriter writer) {
    writer.writeTotals("summary", new AssetTotals(view, selectAssets(row -> true)));
    if (base != null) {
      writer.writeTotals("connected", new AssetTotals(view, selectAssets(row -> !row.out)));
    }
    JsonWriter json = writer.getJson().writeName("low_count").writeValue(lowRows.size());
    json.writeName("low").startArray();
    for (LowRow row : lowRows.subList(0, writer.applyLimit(lowRows.size()))) {
      json.startObject().writeName("id").writeValue(row.customer.id());
      json.writeName("lowest_pressure_m").writeValue(row.customer.lowestPressureM());
      json.writeName("baseline_pressure_m").writeValue(row.customer.baselinePressureM());
      json.writeName("first_h").writeValue(row.customer.firstH());
      json.writeIfTrue("out", row.out).endObject();
    }
    json.endArray();
  }

  private static void writeSeries(JsonWriter json, AssetSeries series) {
    NetworkIndex network = series.getNetwork();
    writeObject(json, "times_h", series.listTimesH());
    json.writeName("pressure_m").startObject();
    for (int i = 0; i < network.getAssetCount(); i++) {
      int asset = i;
      json.writeName(network.getAsset(asset).id());
      writeSamples(json, series, sample -> series.getPressureM(asset, sample));
    }
    json.endObject().writeName("flow_lps").startObject();
    for (int i = 0; i < network.getPipeCount(); i++) {
      int pipe = i;
      json.writeName(network.getPipe(pipe).id());
      writeSamples(json, series, sample -> series.getFlowLps(pipe, sample));
    }
    json.endObject();
  }

  private static void writeSamples(
      JsonWriter json, AssetSeries series, IntToDoubleFunction values) {
    json.startArray();
    for (int sample = 0; sample < series.getSampleCount(); sample++) {
      json.writeValue(PressureReport.roundValue(values.applyAsDouble(sample)));
    }
    json.endArray();
  }

  private static void writeObject(JsonWriter json, String name, @Nullable Object value) {
    if (value != null) {
      json.writeName(name).writeEncoded(JSON.writeValueAsBytes(value));
    }
  }

  /** Omits the assets that are out, which the base result's groups already have. */
  private ResultGroup createLowGroup() {
    List<LowCustomer> customers =
        lowRows.stream().filter(row -> !row.out).map(LowRow::customer).toList();
    IntList assets = selectAssets(row -> !row.out);
    return new ResultGroup("low", assets)
        .drawPipes(TraversalMode.UNDIRECTED)
        .affectCustomers("low_pressure", assets)
        .addColumn("lowest_pressure_m", member -> customers.get(member).lowestPressureM())
        .addColumn("baseline_pressure_m", member -> customers.get(member).baselinePressureM())
        .addColumn("first_h", member -> customers.get(member).firstH());
  }

  private IntList selectAssets(Predicate<LowRow> filter) {
    return IntArrayList.toList(lowRows.stream().filter(filter).mapToInt(LowRow::asset));
  }

  private static List<ResultGroup> appendGroup(List<ResultGroup> groups, ResultGroup group) {
    return Stream.concat(groups.stream(), Stream.of(group)).toList();
  }
}

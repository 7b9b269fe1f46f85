package org.watergraph.web.response;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.TraversalMode;
import org.watergraph.model.UnknownValue;
import org.watergraph.service.SupplyLoss;
import org.watergraph.trace.AssetTotals;
import org.watergraph.trace.Element;
import org.watergraph.trace.Failure;
import org.watergraph.trace.Outage;
import org.watergraph.trace.UnknownValueSearch.Dependency;

/** Maps what an outage and an isolation share. A subclass lays out the fields. */
abstract class SupplyLossMapper implements ResultMapper {
  private final SupplyLoss loss;

  SupplyLossMapper(SupplyLoss loss) {
    this.loss = loss;
  }

  @Override
  public GraphView getView() {
    return loss.view();
  }

  @Override
  public List<ResultGroup> createDownloadGroups() {
    return appendUnknownValues(createGroups(), loss.unknownValues());
  }

  static List<ResultGroup> appendUnknownValues(
      List<ResultGroup> resultGroups, List<Dependency> unknownValues) {
    List<ResultGroup> groups = new ArrayList<>(resultGroups);
    if (!unknownValues.isEmpty()) {
      groups.add(
          ResultGroup.fromRanking(
                  "unknown_values",
                  unknownValues,
                  Dependency::element,
                  List.of(
                      Map.entry("value_of", dependency -> dependency.value().id()),
                      Map.entry("column", dependency -> dependency.value().column()),
                      Map.entry("value", dependency -> dependency.value().value())))
              .ignoreLimit());
    }
    return groups;
  }

  /** Writes this result's own members of {@code counts}. */
  abstract void writeCounts(JsonWriter json);

  /** Writes this result's own members of {@code summary}. */
  void writeSummary(GraphJsonWriter writer) {}

  /** Writes {@code counts}, {@code summary}, {@code dry} and {@code on_storage}. */
  void writeLoss(GraphJsonWriter writer) {
    Outage outage = loss.outage();
    JsonWriter json = writer.getJson().writeName("counts").startObject();
    writeCounts(json);
    json.writeName("dry").writeValue(outage.dry().size());
    json.writeName("on_storage").writeValue(outage.onStorage().size()).endObject();
    json.writeName("summary").startObject();
    writer.writeTotals("out", new AssetTotals(getView(), loss.listAssetsOut()));
    writer.writeTotals("on_storage", new AssetTotals(getView(), outage.onStorage()));
    writeSummary(writer);
    json.endObject();
    writer.writeIds("dry", outage.dry()).writeIds("on_storage", outage.onStorage());
  }

  /** Ignores the limit, since any of these values may change the result. */
  void writeUnknownValues(JsonWriter json) {
    writeUnknownValues(loss.unknownValues(), json);
  }

  static void writeUnknownValues(List<Dependency> unknownValues, JsonWriter json) {
    json.writeName("unknown_values").startArray();
    for (Dependency dependency : unknownValues) {
      UnknownValue value = dependency.value();
      json.startObject().writeName("id").writeValue(value.id());
      json.writeName("kind").writeValue(value.kind());
      json.writeName("column").writeValue(value.column());
      json.writeName("value").writeValue(value.value()).endObject();
    }
    json.endArray();
  }

  static ResultGroup createAreaGroup(String name, IntList assets) {
    return new ResultGroup(name, assets).drawPipes(TraversalMode.UNDIRECTED).affectCustomers();
  }

  static List<Element> listElements(Failure failure) {
    return Stream.concat(
            failure.getAssets().intStream().mapToObj(Element::ofAsset),
            failure.getPipes().intStream().mapToObj(Element::ofPipe))
        .toList();
  }
}

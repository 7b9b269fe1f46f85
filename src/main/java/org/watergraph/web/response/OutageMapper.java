package org.watergraph.web.response;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.watergraph.service.OutageService.OutageResult;
import org.watergraph.trace.Element;
import org.watergraph.trace.Outage;
import org.watergraph.trace.RestoreOrder;

/** Maps an outage. */
public final class OutageMapper extends SupplyLossMapper {
  private final OutageResult result;
  private final @Nullable String storm;

  /** {@code storm} describes the request, in a download of the order of repair. */
  public OutageMapper(OutageResult result, @Nullable String storm) {
    super(result.loss());
    this.result = result;
    this.storm = storm;
  }

  @Override
  public void writeFields(GraphJsonWriter writer) {
    writeLoss(writer);
    writer.writeMembers("failed", result.failure().getAssets(), result.failure().getPipes());
    JsonWriter json = writer.getJson();
    List<RestoreOrder.Step> steps = result.restoreOrder();
    if (steps != null) {
      json.writeName("restore_order").startArray();
      for (RestoreOrder.Step step : steps.subList(0, writer.applyLimit(steps.size()))) {
        json.startObject();
        writer.writeElement(step.repaired()).writeName("customers").writeValue(step.customers());
        json.writeName("off_storage").writeValue(step.offStorage()).endObject();
      }
      json.endArray();
    }
    writeUnknownValues(json);
  }

  @Override
  void writeCounts(JsonWriter json) {
    json.writeName("failed").writeValue(result.failure().getAssets().size());
    json.writeName("failed_pipes").writeValue(result.failure().getPipes().size());
  }

  @Override
  public List<ResultGroup> createGroups() {
    Outage outage = result.loss().outage();
    return List.of(
        createFailedGroup().affectCustomers("failed", result.loss().outOfService()),
        createAreaGroup("dry", outage.dry()),
        createAreaGroup("on_storage", outage.onStorage()));
  }

  @Override
  public List<Element> listSubjects() {
    return listElements(result.failure());
  }

  private ResultGroup createFailedGroup() {
    List<RestoreOrder.Step> steps = result.restoreOrder();
    if (steps == null) {
      return new ResultGroup("failed", result.failure().getAssets(), result.failure().getPipes());
    }
    ResultGroup group =
        ResultGroup.fromRanking(
            "failed",
            steps,
            RestoreOrder.Step::repaired,
            List.of(
                Map.entry("customers", RestoreOrder.Step::customers),
                Map.entry("off_storage", RestoreOrder.Step::offStorage)));
    return storm == null ? group : group.addColumn("storm", member -> storm);
  }
}

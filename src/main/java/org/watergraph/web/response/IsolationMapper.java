package org.watergraph.web.response;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.watergraph.service.IsolationService.IsolationResult;
import org.watergraph.trace.AssetTotals;
import org.watergraph.trace.BackFeed;
import org.watergraph.trace.Element;
import org.watergraph.trace.HandleLists;
import org.watergraph.trace.HandleSet;
import org.watergraph.trace.Isolation;
import org.watergraph.trace.IsolationPlan;
import org.watergraph.trace.Outage;

/** Maps an isolation. The limit never applies to a crew's steps: a partial list is unsafe. */
public final class IsolationMapper extends SupplyLossMapper {
  private final IsolationResult result;
  private final IsolationPlan plan;
  private final Isolation isolation;
  private final IntList valvesToClose;
  private final Outage existingOutage;

  public IsolationMapper(IsolationResult result) {
    super(result.loss());
    this.result = result;
    plan = result.plan();
    isolation = plan.isolation();
    valvesToClose = result.listValvesBySite();
    existingOutage = plan.existingOutage();
  }

  @Override
  public void writeFields(GraphJsonWriter writer) {
    writer.writeAllIds("close", valvesToClose).writeAllIds("boundary", isolation.boundary());
    writer.writeAllIds("sources_inside", isolation.findSuppliesInside(getView()));
    writer.writeAllElements("keep_closed", plan.keepClosed());
    writer.writeAllElements("open", plan.safeOpenings());
    writer.writeAllElements("unsafe_to_open", plan.unsafeToOpen());
    JsonWriter json = writer.getJson().writeName("restore").startArray();
    for (BackFeed feed : plan.backFeeds()) {
      json.startObject();
      writer.writeElement(feed.opened()).writeName("restored").writeValue(feed.restored());
      json.writeName("customers").writeValue(feed.customers());
      writer.writeAllIds("also_close", feed.alsoClose());
      json.endObject();
    }
    json.endArray();
    writer.writeMembers("segment", isolation.segment(), isolation.pipes());
    writeLoss(writer);
    writer.writeIds("already_dry", existingOutage.dry());
    writer.writeIds("already_on_storage", existingOutage.onStorage());
    writeUnknownValues(json);
  }

  @Override
  void writeCounts(JsonWriter json) {
    json.writeName("segment").writeValue(isolation.segment().size());
    json.writeName("boundary").writeValue(isolation.boundary().size());
    json.writeName("close").writeValue(isolation.close().size());
    json.writeName("keep_closed").writeValue(plan.keepClosed().size());
    json.writeName("unsafe_to_open").writeValue(plan.unsafeToOpen().size());
    json.writeName("already_dry").writeValue(existingOutage.dry().size());
    json.writeName("already_on_storage").writeValue(existingOutage.onStorage().size());
  }

  @Override
  void writeSummary(GraphJsonWriter writer) {
    writer.writeTotals("already_out", new AssetTotals(getView(), existingOutage.dry()));
    writer.writeTotals(
        "already_on_storage", new AssetTotals(getView(), existingOutage.onStorage()));
    writer.writeTotals("total_out", new AssetTotals(getView(), result.listAllAssetsOut()));
  }

  @Override
  public List<ResultGroup> createGroups() {
    IntList valvesLeftOpen =
        HandleLists.filterHandles(isolation.boundary(), HandleSet.fromList(isolation.close())::add);
    return List.of(
        new ResultGroup("close", valvesToClose)
            .addColumn("order", member -> member + 1)
            .ignoreLimit(),
        new ResultGroup("boundary", valvesLeftOpen).ignoreLimit(),
        ResultGroup.fromElements("keep_closed", plan.keepClosed()).ignoreLimit(),
        ResultGroup.fromElements("open", plan.safeOpenings()).ignoreLimit(),
        ResultGroup.fromElements("unsafe_to_open", plan.unsafeToOpen()).ignoreLimit(),
        new ResultGroup("segment", isolation.segment(), isolation.pipes()).affectCustomers(),
        createAreaGroup("dry", plan.outage().dry()),
        createAreaGroup("on_storage", plan.outage().onStorage()),
        createAreaGroup("already_dry", existingOutage.dry()),
        createAreaGroup("already_on_storage", existingOutage.onStorage()),
        ResultGroup.fromRanking(
                "restore",
                plan.backFeeds(),
                BackFeed::opened,
                List.of(
                    Map.entry("restored", BackFeed::restored),
                    Map.entry("also_close", this::formatAlsoClose),
                    Map.entry("customers", BackFeed::customers)))
            .ignoreLimit());
  }

  @Override
  public List<Element> listSubjects() {
    return listElements(result.broken());
  }

  private String formatAlsoClose(BackFeed feed) {
    return feed.alsoClose()
        .intStream()
        .mapToObj(getView()::getAssetId)
        .collect(Collectors.joining(", "));
  }
}

package org.watergraph.web.response;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.Deadline;
import org.watergraph.graph.GraphView;
import org.watergraph.model.AssetAttribute;
import org.watergraph.model.Attribute;
import org.watergraph.model.PipeAttribute;
import org.watergraph.service.RecordService;
import org.watergraph.trace.Element;

/** A result as a table, with a row for each asset and pipe, for both download formats. */
final class DownloadRows {
  // A download's columns are fixed, so a new attribute is included only if it is listed here.
  private static final List<AssetAttribute> ASSET_COLUMNS =
      List.of(
          AssetAttribute.TYPE,
          AssetAttribute.LNG,
          AssetAttribute.LAT,
          AssetAttribute.STATUS,
          AssetAttribute.HEALTH,
          AssetAttribute.CRITICALITY,
          AssetAttribute.COST,
          AssetAttribute.DEMAND_LPS);
  private static final List<PipeAttribute> PIPE_COLUMNS =
      List.of(
          PipeAttribute.FROM, PipeAttribute.TO, PipeAttribute.LENGTH_M, PipeAttribute.DIAMETER_MM);
  private static final List<String> COLUMNS =
      Stream.of(
              Stream.of("group", "kind", "id", "name"),
              ASSET_COLUMNS.stream().map(Attribute::getName),
              Stream.of("customer"),
              PIPE_COLUMNS.stream().map(Attribute::getName))
          .flatMap(Function.identity())
          .toList();

  /** Names are read in batches, so that memory does not grow with the result. */
  private static final int NAME_BATCH_SIZE = 5000;

  /** The values of a row in column order, with null for missing ones. */
  record Row(Element element, List<@Nullable Object> values) {}

  private final GraphView view;
  private final List<ResultGroup> groups;
  private final @Nullable RecordService recordService;
  private final int limit;
  private final List<String> extraColumns;

  /** With no {@code recordService}, rows have no names. */
  DownloadRows(ResultMapper mapper, @Nullable RecordService recordService, int limit) {
    this.view = mapper.getView();
    this.groups = mapper.createDownloadGroups();
    this.recordService = recordService;
    this.limit = limit;
    this.extraColumns =
        groups.stream().flatMap(group -> group.columns.keySet().stream()).distinct().toList();
  }

  GraphView getView() {
    return view;
  }

  List<String> getColumns() {
    return Stream.concat(COLUMNS.stream(), extraColumns.stream()).toList();
  }

  void forEachRow(Consumer<Row> consumer) {
    for (ResultGroup group : groups) {
      IntList members = group.listMembers(limit);
      for (int from = 0; from < members.size(); from += NAME_BATCH_SIZE) {
        Deadline.checkCurrent();
        forEachBatchRow(
            group,
            members.subList(from, Math.min(members.size(), from + NAME_BATCH_SIZE)),
            consumer);
      }
    }
  }

  private void forEachBatchRow(ResultGroup group, IntList members, Consumer<Row> consumer) {
    List<Element> batch = members.intStream().mapToObj(group::getMember).toList();
    Map<String, String> assetNames = findNames(batch, Element.Kind.ASSET);
    Map<String, String> pipeNames = findNames(batch, Element.Kind.PIPE);
    for (int i = 0; i < batch.size(); i++) {
      Element element = batch.get(i);
      String id = element.getId(view);
      String name = (element.kind() == Element.Kind.ASSET ? assetNames : pipeNames).get(id);
      List<@Nullable Object> values = new ArrayList<>(COLUMNS.size() + extraColumns.size());
      Collections.addAll(values, group.name, element.kind().getExternalName(), id, name);
      addAttributeValues(element, values);
      for (String column : extraColumns) {
        IntFunction<@Nullable Object> extra = group.columns.get(column);
        values.add(extra == null ? null : extra.apply(members.getInt(i)));
      }
      values.replaceAll(
          value -> value instanceof Double number && !Double.isFinite(number) ? null : value);
      consumer.accept(new Row(element, values));
    }
  }

  private Map<String, String> findNames(List<Element> batch, Element.Kind kind) {
    List<String> ids =
        batch.stream()
            .filter(element -> element.kind() == kind)
            .map(element -> element.getId(view))
            .toList();
    return recordService == null || ids.isEmpty() ? Map.of() : recordService.findNames(kind, ids);
  }

  /** A pipe is located at its midpoint. */
  private @Nullable Object getPipeValue(int pipe, AssetAttribute column) {
    return switch (column) {
      case STATUS -> view.getValue(pipe, PipeAttribute.STATUS);
      case LNG -> view.getGeometry(pipe).getMidpoint().lng();
      case LAT -> view.getGeometry(pipe).getMidpoint().lat();
      default -> null;
    };
  }

  /** A pipe's length is computed if it is missing. */
  private void addAttributeValues(Element element, List<@Nullable Object> values) {
    int handle = element.handle();
    boolean isAsset = element.kind() == Element.Kind.ASSET;
    for (AssetAttribute column : ASSET_COLUMNS) {
      Object value = isAsset ? view.getValue(handle, column) : getPipeValue(handle, column);
      values.add(column.getType().toScalar(value));
    }
    values.add(isAsset ? view.isCustomer(handle) : null);
    for (PipeAttribute column : PIPE_COLUMNS) {
      values.add(
          isAsset
              ? null
              : column == PipeAttribute.LENGTH_M
                  ? view.getLengthM(handle)
                  : view.getValue(handle, column));
    }
  }
}

package org.watergraph.web.response;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.Deadline;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.graph.GraphView;
import org.watergraph.model.AssetRecord;
import org.watergraph.model.Contact;
import org.watergraph.model.SpecReader;
import org.watergraph.service.RecordService;
import org.watergraph.trace.HandleSet;

/** The customers that a result affects, each once, with critical sites first. */
final class CustomerRows {
  static final List<String> COLUMNS =
      List.of(
          "id",
          "reason",
          "critical",
          "name",
          "address",
          "account",
          "phone",
          "properties",
          "type",
          "lng",
          "lat");

  /** Records are read in batches, so that memory does not grow with the result. */
  private static final int BATCH_SIZE = 2000;

  /** {@code values} are in the order of {@link #COLUMNS}, with null for missing ones. */
  record Row(List<@Nullable Object> values, Map<String, String> specs) {}

  private record Section(String reason, IntList customers) {}

  private final GraphView view;
  private final List<Section> sections = new ArrayList<>();
  private final SpecReader specReader = new SpecReader();
  private int customerCount;
  private long propertyCount;

  /** Selects the customers with one of {@code reasons}, or all if it is empty. */
  CustomerRows(ResultMapper mapper, List<String> reasons) {
    mapper.requireComplete();
    view = mapper.getView();
    List<ResultGroup> groups =
        mapper.createDownloadGroups().stream().filter(group -> group.reason != null).toList();
    validateReasons(groups, reasons);
    HandleSet listed = new HandleSet();
    List<Section> nonCritical = new ArrayList<>();
    for (ResultGroup group : groups) {
      String reason = Objects.requireNonNull(group.reason);
      boolean isSelected = reasons.isEmpty() || reasons.contains(reason);
      sections.add(new Section(reason, new IntArrayList()));
      nonCritical.add(new Section(reason, new IntArrayList()));
      for (int asset : group.affectedAssets) {
        if (isSelected && view.isCustomer(asset) && listed.add(asset)) {
          (view.isCritical(asset) ? sections : nonCritical).getLast().customers.add(asset);
          customerCount++;
          propertyCount += view.getProperties(asset);
        }
      }
    }
    sections.addAll(nonCritical);
  }

  private static void validateReasons(List<ResultGroup> groups, List<String> reasons) {
    if (groups.isEmpty()) {
      throw InvalidRequestException.forBadInput("rows: this query has no tally of customers");
    }
    List<String> known =
        groups.stream().map(group -> Objects.requireNonNull(group.reason)).distinct().toList();
    for (String reason : reasons) {
      if (!known.contains(reason)) {
        throw InvalidRequestException.forBadInput(
            "reason: must be one of %s, not '%.80s'".formatted(String.join(", ", known), reason));
      }
    }
  }

  int getCustomerCount() {
    return customerCount;
  }

  long getPropertyCount() {
    return propertyCount;
  }

  /** Passes up to {@code limit} rows. With no {@code records}, they hold only graph attributes. */
  void forEachRow(@Nullable RecordService records, int limit, Consumer<Row> consumer) {
    int remaining = limit;
    for (Section section : sections) {
      int count = Math.min(section.customers.size(), remaining);
      remaining -= count;
      for (int from = 0; from < count; from += BATCH_SIZE) {
        Deadline.checkCurrent();
        IntList batch = section.customers.subList(from, Math.min(count, from + BATCH_SIZE));
        List<String> ids = batch.intStream().mapToObj(view::getAssetId).toList();
        Map<String, AssetRecord> recordsById = records == null ? Map.of() : records.findAssets(ids);
        for (int i = 0; i < ids.size(); i++) {
          consumer.accept(createRow(batch.getInt(i), section.reason, recordsById.get(ids.get(i))));
        }
      }
    }
  }

  private Row createRow(int asset, String reason, @Nullable AssetRecord record) {
    Contact contact = record == null ? Contact.NONE : specReader.readContact(record);
    return new Row(
        Stream.<@Nullable Object>of(
                view.getAssetId(asset),
                reason,
                view.isCritical(asset),
                record == null ? null : record.name(),
                contact.address(),
                contact.account(),
                contact.phone(),
                view.getProperties(asset),
                view.getType(asset),
                view.getLng(asset),
                view.getLat(asset))
            .toList(),
        record == null ? Map.of() : record.specs());
  }
}

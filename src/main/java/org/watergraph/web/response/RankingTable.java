package org.watergraph.web.response;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.watergraph.geo.Coordinate;
import org.watergraph.service.PlanningService.Notice;

/** The columns of a planning ranking, defined once for its JSON rows and its download. */
final class RankingTable {
  private final Map<String, IntFunction<@Nullable Object>> columns = new LinkedHashMap<>();

  /** Adds a column with a number, a string or null for each row index. */
  RankingTable addColumn(String name, IntFunction<@Nullable Object> values) {
    columns.put(name, values);
    return this;
  }

  /** Writes the columns of one row as members of the current object. */
  void writeColumns(int row, JsonWriter json) {
    columns.forEach(
        (name, values) -> {
          switch (values.apply(row)) {
            case null -> {}
            case Double number -> json.writeName(name).writeValue(number);
            case Number number -> json.writeName(name).writeValue(number.longValue());
            case Object text -> json.writeName(name).writeValue(text.toString());
          }
        });
  }

  /** Returns a group whose members are the rows, with their rank as {@code order}. */
  ResultGroup toGroup(String name, IntList assets, IntList pipes) {
    ResultGroup group = new ResultGroup(name, assets, pipes).addColumn("order", row -> row + 1);
    columns.forEach(group::addColumn);
    return group;
  }

  static void writeLocation(Coordinate location, JsonWriter json) {
    json.writeName("lng").writeValue(location.lng()).writeName("lat").writeValue(location.lat());
  }

  static void writeNotices(List<Notice> notices, JsonWriter json) {
    json.writeName("notices").startArray();
    for (Notice notice : notices) {
      json.startObject().writeName("code").writeValue(notice.name().toLowerCase(Locale.ROOT));
      json.writeName("message").writeValue(describeNotice(notice)).endObject();
    }
    json.endArray();
  }

  private static String describeNotice(Notice notice) {
    return switch (notice) {
      case NO_VALVES ->
          "The network has no open Valve on an open pipe, so each connected part is one segment.";
      case NO_CUSTOMERS ->
          "The network has no ServiceConnection and no asset with demand_lps above 0, so every"
              + " customer count is 0.";
      case NO_BREAKS -> "No open pipe has a break on record, so the order is by customers.";
      case HISTORY_UNAVAILABLE ->
          "A database is unavailable, so break rates and operation dates are omitted.";
      case NO_MORE_SITES -> "No further single valve lowers mean_customers.";
      case SEARCH_LIMITED ->
          "The search reached its work limit. Each mean is exact, but a better site may exist.";
    };
  }
}

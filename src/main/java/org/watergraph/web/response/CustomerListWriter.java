package org.watergraph.web.response;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.service.RecordService;
import org.watergraph.trace.Element;

/** Writes up to {@code limit} {@link CustomerRows} as CSV or JSON. */
record CustomerListWriter(CustomerRows rows, @Nullable RecordService records, int limit) {
  /** Excel opens at most 16,384 columns. */
  private static final int MAX_SPEC_COLUMNS = 16_000;

  private static final int MAX_FILE_NAME_ID_LENGTH = 60;

  /** Returns a name such as {@code customers-isolation-L-12-and-2-more.csv}. */
  static String createFileName(String queryName, ResultMapper mapper) {
    StringBuilder name = new StringBuilder("customers-").append(queryName);
    List<Element> subjects = mapper.listSubjects();
    if (!subjects.isEmpty()) {
      String id = subjects.getFirst().getId(mapper.getView());
      name.append('-');
      id.codePoints()
          .limit(MAX_FILE_NAME_ID_LENGTH)
          .map(point -> Character.isLetterOrDigit(point) || point == '-' ? point : '_')
          .forEach(name::appendCodePoint);
    }
    if (subjects.size() > 1) {
      name.append("-and-").append(subjects.size() - 1).append("-more");
    }
    return name + ".csv";
  }

  /** Returns a header in ASCII (RFC 6266), where Spring's would hold raw Latin-1 characters. */
  static String formatDisposition(String fileName) {
    return "attachment; filename=\"%s\"; filename*=UTF-8''%s"
        .formatted(
            fileName.replaceAll("[^\\w.-]", "_"),
            URLEncoder.encode(fileName, StandardCharsets.UTF_8));
  }

  /** Reads every record once, since the header must precede the rows. */
  List<String> collectSpecNames() {
    Set<String> names = new LinkedHashSet<>();
    rows.forEachRow(
        records,
        limit,
        row -> {
          names.addAll(row.specs().keySet());
          if (names.size() > MAX_SPEC_COLUMNS) {
            throw InvalidRequestException.forTooLarge(
                "rows: the customers have over " + MAX_SPEC_COLUMNS + " distinct spec names");
          }
        });
    return List.copyOf(names);
  }

  void writeCsv(List<String> specNames, OutputStream out) throws IOException {
    List<String> columns = new ArrayList<>(CustomerRows.COLUMNS);
    for (String name : specNames) {
      boolean isTaken =
          name.startsWith("spec:")
              || CustomerRows.COLUMNS.stream().anyMatch(name::equalsIgnoreCase);
      columns.add(isTaken ? "spec:" + name : name);
    }
    CsvWriter csv = CsvDownload.openWriter(columns, out);
    rows.forEachRow(
        records,
        limit,
        row -> {
          List<@Nullable Object> values = new ArrayList<>(row.values());
          specNames.forEach(name -> values.add(row.specs().get(name)));
          CsvDownload.writeRow(values, csv);
        });
    csv.flush();
  }

  void writeFields(JsonWriter json) {
    json.writeName("count").writeValue(rows.getCustomerCount());
    json.writeName("properties").writeValue(rows.getPropertyCount());
    json.writeName("customers").startArray();
    rows.forEachRow(records, limit, row -> writeRow(row, json));
    json.endArray();
  }

  private static void writeRow(CustomerRows.Row row, JsonWriter json) {
    json.startObject();
    for (int column = 0; column < CustomerRows.COLUMNS.size(); column++) {
      String name = CustomerRows.COLUMNS.get(column);
      switch (row.values().get(column)) {
        case null -> {}
        case Boolean flag -> json.writeName(name).writeValue(flag);
        case Number number -> json.writeName(name).writeValue(number.doubleValue());
        case Object text -> json.writeName(name).writeValue(text.toString());
      }
    }
    json.writeName("specs").startObject();
    row.specs().forEach((name, value) -> json.writeName(name).writeValue(value));
    json.endObject().endObject();
  }
}

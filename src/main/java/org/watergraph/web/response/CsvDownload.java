package org.watergraph.web.response;

import de.siegmar.fastcsv.writer.CsvWriter;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.watergraph.ingest.format.CellText;

/** Writes a result as a CSV file that is safe to open in a spreadsheet. */
public final class CsvDownload {
  private CsvDownload() {}

  static void writeCsv(DownloadRows rows, OutputStream out) throws IOException {
    CsvWriter csv = openWriter(rows.getColumns(), out);
    rows.forEachRow(row -> writeRow(row.values(), csv));
    csv.flush();
  }

  /** Sends a table that does not describe graph elements. {@code fileName} has no extension. */
  public static void writeTable(
      String fileName,
      List<String> columns,
      Stream<List<@Nullable Object>> rows,
      HttpServletResponse response)
      throws IOException {
    response.setHeader("Content-Disposition", "attachment; filename=\"" + fileName + ".csv\"");
    response.setContentType("text/csv;charset=UTF-8");
    CsvWriter csv = openWriter(columns, response.getOutputStream());
    rows.forEach(row -> writeRow(row, csv));
    csv.flush();
  }

  /** The caller must not close the writer on failure, which would make the file look complete. */
  static CsvWriter openWriter(List<String> columns, OutputStream out) throws IOException {
    OutputStreamWriter text = new OutputStreamWriter(out, StandardCharsets.UTF_8);
    // Without a byte-order mark, Excel reads UTF-8 as the local code page.
    text.write('\uFEFF');
    return CsvWriter.builder()
        .build(text)
        .writeRecord(columns.stream().map(CsvDownload::formatCell).toList());
  }

  static void writeRow(List<? extends @Nullable Object> values, CsvWriter csv) {
    csv.writeRecord(values.stream().map(CsvDownload::formatCell).toList());
  }

  private static String formatCell(@Nullable Object value) {
    return switch (value) {
      case null -> "";
      case String string -> CellText.escapeCell(string);
      case Double number -> BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
      default -> value.toString();
    };
  }
}

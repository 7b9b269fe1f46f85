package org.watergraph.ingest.format;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.json.JsonMapper;

/** Writes a table, one row at a time. */
public interface TableWriter extends Closeable {
  /**
   * Writes a row.
   *
   * @param values one for each column; null where there is none
   * @param coordinates of a point or a line, for a format that has a geometry of its own
   */
  void writeRow(List<@Nullable Object> values, double... coordinates);

  static TableWriter forCsv(Writer out, List<String> columns) {
    CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
    csv.writeRecord(columns.stream().map(CellText::escapeCell).toList());
    return new TableWriter() {
      @Override
      public void writeRow(List<@Nullable Object> values, double... coordinates) {
        CsvWriter.CsvWriterRecord row = csv.writeRecord();
        for (Object value : values) {
          row.writeField(
              switch (value) {
                case null -> "";
                case Double number -> CellText.formatNumber(number);
                default -> CellText.escapeCell(value.toString());
              });
        }
        row.endRecord();
      }

      @Override
      public void close() throws IOException {
        csv.close();
      }
    };
  }

  /** Omits the columns that duplicate the geometry. */
  static TableWriter forGeoJson(Writer out, List<String> columns) {
    List<Boolean> geometryColumns =
        columns.stream().map(c -> c.matches("lng|lat|geometry")).toList();
    JsonGenerator json = JsonMapper.shared().createGenerator(out);
    json.writeStartObject().writeStringProperty("type", "FeatureCollection");
    json.writeArrayPropertyStart("features");
    return new TableWriter() {
      @Override
      public void writeRow(List<@Nullable Object> values, double... coordinates) {
        json.writeStartObject().writeStringProperty("type", "Feature");
        json.writeObjectPropertyStart("properties");
        for (int i = 0; i < values.size(); i++) {
          switch (geometryColumns.get(i) ? null : values.get(i)) {
            case null -> {}
            case Double number -> json.writeNumberProperty(columns.get(i), number);
            case Integer number -> json.writeNumberProperty(columns.get(i), number);
            case Boolean flag -> json.writeBooleanProperty(columns.get(i), flag);
            case Object other -> json.writeStringProperty(columns.get(i), other.toString());
          }
        }
        writeGeometry(json.writeEndObject().writeName("geometry"), coordinates);
        json.writeEndObject().writeRaw('\n');
      }

      @Override
      public void close() {
        json.writeEndArray().writeEndObject().writeRaw('\n').close();
      }
    };
  }

  private static void writeGeometry(JsonGenerator json, double[] coordinates) {
    if (coordinates.length == 0) {
      json.writeNull();
    } else if (coordinates.length == 2) {
      json.writeStartObject().writeStringProperty("type", "Point");
      json.writeName("coordinates").writeArray(coordinates, 0, 2).writeEndObject();
    } else {
      json.writeStartObject().writeStringProperty("type", "LineString");
      json.writeArrayPropertyStart("coordinates");
      for (int i = 0; i < coordinates.length; i += 2) {
        json.writeArray(coordinates, i, 2);
      }
      json.writeEndArray().writeEndObject();
    }
  }
}

package org.watergraph.ingest;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** Writes point Shapefiles with text columns, no .cpg and no language driver. */
final class Shapefiles {
  private static final int FIELD_WIDTH = 200;

  private Shapefiles() {}

  /** The header and each of the rows are comma-separated. */
  static TestDirectory writePoints(
      TestDirectory directory, String layer, String header, List<byte[]> rows) {
    String[] names = header.split(",", -1);
    int headerLength = 33 + 32 * names.length;
    int rowLength = 1 + FIELD_WIDTH * names.length;
    ByteBuffer shp = ByteBuffer.allocate(100 + 28 * rows.size());
    shp.putInt(0, 9994).putInt(24, shp.capacity() / 2);
    ByteBuffer dbf = ByteBuffer.allocate(headerLength + rowLength * rows.size());
    dbf.order(LITTLE_ENDIAN).put(0, (byte) 3).putInt(4, rows.size());
    dbf.putChar(8, (char) headerLength).putChar(10, (char) rowLength);
    for (int column = 0; column < names.length; column++) {
      int offset = 32 + 32 * column;
      dbf.put(offset, names[column].getBytes(UTF_8)).put(offset + 11, (byte) 'C');
      dbf.put(offset + 16, (byte) FIELD_WIDTH);
    }
    dbf.put(headerLength - 1, (byte) 0x0D);
    Arrays.fill(dbf.array(), headerLength, dbf.capacity(), (byte) ' ');
    for (int row = 0; row < rows.size(); row++) {
      shp.putInt(100 + 28 * row, row + 1).putInt(104 + 28 * row, 10);
      ByteBuffer point = shp.slice(108 + 28 * row, 20).order(LITTLE_ENDIAN);
      point.putInt(1).putDouble(1 + row / 1000.0).putDouble(2);
      int cellOffset = headerLength + rowLength * row + 1;
      dbf.position(cellOffset);
      for (byte value : rows.get(row)) {
        if (value == ',') {
          cellOffset += FIELD_WIDTH;
          dbf.position(cellOffset);
        } else {
          dbf.put(value);
        }
      }
    }
    return directory.writeFile(layer + ".shp", shp.array()).writeFile(layer + ".dbf", dbf.array());
  }
}

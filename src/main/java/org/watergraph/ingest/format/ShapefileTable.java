package org.watergraph.ingest.format;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.watergraph.ingest.report.ImportIssueCollector;
import org.watergraph.ingest.report.InvalidRowException;

/**
 * A Shapefile, as in Esri's technical description of 1998: shapes in the {@code .shp}, attributes
 * in the {@code .dbf}, and the coordinate system in the {@code .prj}. Z values are ignored.
 */
public final class ShapefileTable implements InputTable {
  private static final int MAGIC = 9994;
  private static final int HEADER_BYTES = 100;
  private static final int RECORD_HEADER_BYTES = 8;
  private static final int BOX_BYTES = 32;

  private final InputFile source;
  private final DbfReader dbf;
  private final Metadata metadata;

  private ShapefileTable(InputFile source) throws IOException {
    this.source = source;
    Path rows = findSidecar("dbf");
    if (rows == null) {
      throw source.createException(
          "its .dbf file is missing; a Shapefile needs that and its .prj beside it");
    }
    dbf = new DbfReader(source, rows, readSidecar(findSidecar("cpg")));
    metadata =
        new Metadata(
            source.name(),
            source.getBaseName(),
            dbf.getColumnNames(),
            true,
            readSidecar(findSidecar("prj")));
  }

  @Override
  public Metadata getMetadata() {
    return metadata;
  }

  @Override
  public List<String> getWarnings() {
    return dbf.listWarnings();
  }

  @Override
  public boolean readWhile(Predicate<TableRow> handler) {
    try (InputStream shapes = new BufferedInputStream(Files.newInputStream(source.path()));
        InputStream rows = dbf.openAtFirstRow()) {
      if (readBytes(shapes, HEADER_BYTES).getInt() != MAGIC) {
        throw source.createException("it is not a Shapefile");
      }
      for (int number = 1; number <= dbf.getRowCount(); number++) {
        ByteBuffer shape =
            readBytes(shapes, 2L * readBytes(shapes, RECORD_HEADER_BYTES).getInt(Integer.BYTES));
        List<String> cells = dbf.readRow(rows);
        if (cells != null && !handler.test(createRow(number, cells, shape.order(LITTLE_ENDIAN)))) {
          return false;
        }
      }
      if (shapes.readNBytes(RECORD_HEADER_BYTES).length == RECORD_HEADER_BYTES) {
        throw source.createException(
            "it has more shapes than its .dbf has rows; save the layer again");
      }
      return true;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private ByteBuffer readBytes(InputStream shapes, long length) throws IOException {
    byte[] bytes = shapes.readNBytes(Math.clamp(length, 0, Integer.MAX_VALUE - 8));
    if (bytes.length != length) {
      throw source.createException("it is cut short, or has fewer shapes than its .dbf has rows");
    }
    return ByteBuffer.wrap(bytes);
  }

  private static TableRow createRow(int number, List<String> cells, ByteBuffer shape) {
    try {
      return new TableRow(number, cells, readGeometry(shape), null);
    } catch (InvalidRowException e) {
      return new TableRow(number, cells, null, e.getMessage());
    } catch (BufferUnderflowException | IllegalArgumentException | IndexOutOfBoundsException e) {
      return new TableRow(number, cells, null, "its shape is damaged");
    }
  }

  /** A type's last digit is its kind; the tens digit says whether it has Z or M values. */
  private static @Nullable Geometry readGeometry(ByteBuffer shape) {
    int type = shape.getInt();
    return switch (type < 30 ? type % 10 : -1) {
      case 0 -> null;
      case 1 -> GeometryBuilder.createPoints(readPoints(shape, 1));
      case 8 ->
          GeometryBuilder.createPoints(
              readPoints(shape, shape.position(Integer.BYTES + BOX_BYTES).getInt()));
      case 3 -> GeometryBuilder.createLines(readParts(shape));
      case 5 ->
          GeometryBuilder.createEnvelope(
              readParts(shape).stream().flatMap(Arrays::stream).toArray(Coordinate[]::new));
      default ->
          throw new InvalidRowException(
              "its shape, of type " + type + ", is not a point, a line or an area");
    };
  }

  private static List<Coordinate[]> readParts(ByteBuffer shape) {
    int count = shape.position(Integer.BYTES + BOX_BYTES).getInt();
    int total = shape.getInt();
    List<Integer> starts = new ArrayList<>();
    while (starts.size() < count) {
      starts.add(shape.getInt());
    }
    starts.add(total);
    List<Coordinate[]> parts = new ArrayList<>();
    for (int part = 0; part < count; part++) {
      parts.add(readPoints(shape, starts.get(part + 1) - starts.get(part)));
    }
    return parts;
  }

  private static Coordinate[] readPoints(ByteBuffer shape, int count) {
    if (count < 0 || count > shape.remaining() / (2 * Double.BYTES)) {
      throw new BufferUnderflowException();
    }
    Coordinate[] points = new Coordinate[count];
    Arrays.setAll(points, i -> new Coordinate(shape.getDouble(), shape.getDouble()));
    return points;
  }

  /** Returns the file with the same base name and {@code extension}, ignoring case. */
  private @Nullable Path findSidecar(String extension) throws IOException {
    String name = source.getBaseName() + "." + extension;
    try (Stream<Path> siblings = Files.list(source.path().toAbsolutePath().getParent())) {
      return siblings
          .filter(f -> f.getFileName().toString().equalsIgnoreCase(name))
          .findFirst()
          .orElse(null);
    }
  }

  private @Nullable String readSidecar(@Nullable Path file) throws IOException {
    if (file == null || Files.size(file) == 0) {
      return null;
    }
    try (BufferedReader text =
        new TextFile(new InputFile(file, source.name(), false)).openReader()) {
      return text.lines().collect(Collectors.joining()).strip();
    }
  }

  public static final class ShapefileFormatReader implements FormatReader {
    @Override
    public String getName() {
      return "Shapefile";
    }

    @Override
    public Set<String> getExtensions() {
      return Set.of("shp");
    }

    @Override
    public Set<String> getSidecarExtensions() {
      return Set.of("dbf", "shx", "prj", "cpg", "qix", "sbn", "sbx", "qpj", "qmd", "qml", "xml");
    }

    @Override
    public List<InputTable> openTables(InputFile source, ImportIssueCollector issues)
        throws IOException {
      return List.of(new ShapefileTable(source));
    }
  }
}

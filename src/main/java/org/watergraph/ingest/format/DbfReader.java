package org.watergraph.ingest.format;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The dBASE table that holds a Shapefile's attributes. */
final class DbfReader {
  private static final int BLOCK_BYTES = 32;
  private static final int NAME_BYTES = 11;
  private static final int END_OF_FIELDS = 0x0D;
  private static final int LANGUAGE_DRIVER_OFFSET = 29;

  private final InputFile source;
  private final Path path;
  private final Charset charset;
  private final boolean declaresCharset;
  private final int rowCount;
  private final int headerLength;
  private final int rowLength;
  private final List<Column> columns = new ArrayList<>();

  private record Column(String name, char type, int start, int length) {}

  /**
   * @param codePage what the {@code .cpg} file says, if there is one
   */
  DbfReader(InputFile source, Path path, @Nullable String codePage) throws IOException {
    this.source = source;
    this.path = path;
    try (InputStream file = Files.newInputStream(path)) {
      ByteBuffer header = ByteBuffer.wrap(readBytes(file, BLOCK_BYTES)).order(LITTLE_ENDIAN);
      rowCount = header.getInt(4);
      headerLength = header.getChar(8);
      rowLength = header.getChar(10);
      byte[] fields = readBytes(file, Math.max(0, headerLength - BLOCK_BYTES));
      Charset declared = findDeclaredCharset(codePage, header.get(LANGUAGE_DRIVER_OFFSET));
      declaresCharset = declared != null;
      charset =
          declared != null
              ? declared
              : TextFile.detectCharset(
                  new SequenceInputStream(extractNames(fields), file), Files.size(path));
      int start = 1;
      for (int offset = 0;
          offset + BLOCK_BYTES <= fields.length && fields[offset] != END_OF_FIELDS;
          offset += BLOCK_BYTES) {
        String name =
            new String(fields, offset, NAME_BYTES, charset).replaceFirst("(?s)\\x00.*", "");
        int length = Byte.toUnsignedInt(fields[offset + 16]);
        columns.add(
            new Column(
                CellText.normalizeText(name), (char) fields[offset + NAME_BYTES], start, length));
        start += length;
      }
      if (rowCount < 0 || start > rowLength) {
        throw source.createException("its .dbf file is damaged");
      }
    }
  }

  List<String> getColumnNames() {
    return columns.stream().map(Column::name).toList();
  }

  int getRowCount() {
    return rowCount;
  }

  List<String> listWarnings() {
    return declaresCharset ? List.of() : TextFile.listWarnings(charset);
  }

  /** The field names, without the binary parts of their descriptors. */
  private static InputStream extractNames(byte[] fields) {
    ByteArrayOutputStream names = new ByteArrayOutputStream();
    for (int offset = 0;
        offset + BLOCK_BYTES <= fields.length && fields[offset] != END_OF_FIELDS;
        offset += BLOCK_BYTES) {
      for (int index = offset; index < offset + NAME_BYTES && fields[index] != 0; index++) {
        names.write(fields[index]);
      }
      names.write(' ');
    }
    return new ByteArrayInputStream(names.toByteArray());
  }

  InputStream openAtFirstRow() throws IOException {
    InputStream file = new BufferedInputStream(Files.newInputStream(path));
    file.skipNBytes(headerLength);
    return file;
  }

  /** Returns the next row's cells, or null if that row is deleted. */
  @Nullable List<String> readRow(InputStream file) throws IOException {
    byte[] row = readBytes(file, rowLength);
    return row[0] == '*' ? null : columns.stream().map(column -> readCell(row, column)).toList();
  }

  private String readCell(byte[] row, Column column) {
    String text = CellText.normalizeText(decodeCell(row, column));
    return switch (column.type) {
      case 'N', 'F' -> text.startsWith("*") ? "" : stripTrailingZeros(text);
      case 'D' ->
          text.matches("0*") ? "" : text.replaceFirst("^(\\d{4})(\\d\\d)(\\d\\d)$", "$1-$2-$3");
      case 'L' -> text.matches("[TtYy]") ? "true" : text.matches("[FfNn]") ? "false" : "";
      default -> text;
    };
  }

  /** A writer may truncate a value inside its last character, which is then dropped. */
  private String decodeCell(byte[] row, Column column) {
    int length = column.length;
    while (length > 0 && (row[column.start + length - 1] & ~' ') == 0) {
      length--; // padding is spaces or NULs
    }
    CharBuffer text = CharBuffer.allocate(length);
    if (charset
        .newDecoder()
        .decode(ByteBuffer.wrap(row, column.start, length), text, false)
        .isError()) {
      throw source.createException(
          "column %s has bytes that are invalid in %s; write the encoding, such as 1252, in %s.cpg"
              .formatted(column.name, charset, source.getBaseName()));
    }
    return text.flip().toString();
  }

  /** Converts 12.000000 to 12. */
  private static String stripTrailingZeros(String number) {
    try {
      return number.contains(".") ? CellText.formatNumber(Double.parseDouble(number)) : number;
    } catch (NumberFormatException reportedIfUsed) {
      return number;
    }
  }

  private byte[] readBytes(InputStream file, int length) throws IOException {
    byte[] bytes = file.readNBytes(length);
    if (bytes.length < length) {
      throw source.createException("its .dbf file is cut short");
    }
    return bytes;
  }

  /** Maps a dBASE language driver id to its charset. */
  private static String getDriverCharsetName(int driver) {
    return switch (driver) {
      case 0x01 -> "IBM437";
      case 0x02 -> "IBM850";
      case 0x13, 0x7B -> "windows-932";
      case 0x26, 0x65 -> "IBM866";
      case 0x4D, 0x7A -> "GBK";
      case 0x4E, 0x79 -> "windows-949";
      case 0x4F, 0x78 -> "windows-950";
      case 0x50, 0x7C -> "windows-874";
      case 0x64 -> "IBM852";
      case 0xC8 -> "windows-1250";
      case 0xC9 -> "windows-1251";
      case 0xCA -> "windows-1254";
      case 0xCB -> "windows-1253";
      case 0xCC -> "windows-1257";
      default -> "";
    };
  }

  /** Null for the "ANSI" drivers too: tools write those whatever the encoding is. */
  private static @Nullable Charset findDeclaredCharset(@Nullable String codePage, byte language) {
    String name =
        codePage == null
            ? getDriverCharsetName(Byte.toUnsignedInt(language))
            : codePage.replaceFirst("(?i)^(ANSI|OEM) ", "").replaceFirst("^8859-?", "ISO-8859-");
    return Stream.of(name, "windows-" + name, "cp" + name)
        .filter(
            candidate -> candidate.matches("\\p{Alnum}[\\w-]*") && Charset.isSupported(candidate))
        .map(Charset::forName)
        .findFirst()
        .orElse(null);
  }
}

package org.watergraph.ingest.format;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.ingest.report.ImportIssueCollector;

/**
 * A CSV file as users save it. The header and separator are those that give the most known column
 * names among the first rows; rows above the header are titles.
 */
public final class CsvTable implements InputTable {
  private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
  private static final int SAMPLE_LENGTH = 1 << 16;
  private static final int MAX_TITLE_ROWS = 50;
  private static final Pattern PADDED_QUOTE = Pattern.compile("[,;|] +\"|\" +[,;|\r\n]");

  private final TextFile file;
  private final Metadata metadata;
  private final Header header;

  private record Header(
      char separator, boolean padded, long line, List<String> names, long knownCount) {}

  private CsvTable(InputFile source, Predicate<String> isKnownColumn) throws IOException {
    file = new TextFile(source);
    String sample = readSample(file);
    boolean padded = PADDED_QUOTE.matcher(sample).find();
    Header best = new Header(',', padded, 0, List.of(), -1);
    for (char separator : SEPARATORS) {
      try (CsvReader<CsvRecord> rows = createReaderBuilder(separator, padded).ofCsvRecord(sample)) {
        for (CsvRecord row : rows.stream().limit(MAX_TITLE_ROWS).toList()) {
          List<String> names = getCells(row);
          long knownCount = names.stream().filter(isKnownColumn).distinct().count();
          if (knownCount > best.knownCount) {
            best = new Header(separator, padded, row.getStartingLineNumber(), names, knownCount);
          }
        }
      } catch (CsvParseException wrongSeparator) {
        // If this separator is chosen anyway, reading the file reports the error.
      }
    }
    header = best;
    metadata = new Metadata(source.name(), source.getBaseName(), best.names, false, null);
  }

  @Override
  public Metadata getMetadata() {
    return metadata;
  }

  @Override
  public List<String> getWarnings() {
    return file.getWarnings();
  }

  @Override
  public boolean readWhile(Predicate<TableRow> handler) {
    long line = 0;
    try (CsvReader<CsvRecord> rows =
        createReaderBuilder(header.separator, header.padded)
            .allowUnclosedQuote(false)
            .ofCsvRecord(file.openReader())) {
      for (CsvRecord row : rows) {
        line = row.getStartingLineNumber();
        List<String> cells = getCells(row);
        if (line > header.line && isData(cells) && !handler.test(createRow((int) line, cells))) {
          return false;
        }
      }
      return true;
    } catch (CsvParseException e) {
      Throwable cause = e.getCause() == null ? e : e.getCause();
      if (cause instanceof OutOfMemoryError outOfMemory) {
        throw outOfMemory; // the parser wraps it, but the file is not at fault
      }
      throw InvalidRequestException.forBadInput(
          "%s is not readable as CSV after line %d: %s"
              .formatted(metadata.name(), line, cause.getMessage()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns false for an empty row, and for a repeated header in concatenated files. */
  private boolean isData(List<String> cells) {
    return findLastValueIndex(cells) >= 0 && !cells.equals(header.names);
  }

  private TableRow createRow(int line, List<String> cells) {
    int columns = header.names.size();
    String error = null;
    if (findLastValueIndex(cells) >= columns) {
      error =
          "it has %d values under %d columns; a value that holds the separator needs quotes"
              .formatted(cells.size(), columns);
    }
    return new TableRow(line, cells, null, error);
  }

  private static int findLastValueIndex(List<String> cells) {
    int last = cells.size() - 1;
    while (last >= 0 && cells.get(last).isEmpty()) {
      last--;
    }
    return last;
  }

  private static List<String> getCells(CsvRecord row) {
    String[] cells = new String[row.getFieldCount()];
    Arrays.setAll(cells, i -> CellText.unescapeCell(row.getField(i)));
    return Arrays.asList(cells);
  }

  /** Spaces around quotes need a slower parser, which is used only if the sample has them. */
  private static CsvReader.CsvReaderBuilder createReaderBuilder(char separator, boolean padded) {
    return CsvReader.builder()
        .fieldSeparator(separator)
        .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
        .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
        .allowUnclosedQuote(true)
        .trimWhitespacesAroundQuotes(padded);
  }

  private static String readSample(TextFile file) throws IOException {
    try (Reader text = file.openReader()) {
      char[] start = new char[SAMPLE_LENGTH];
      return new String(start, 0, Math.max(0, text.read(start)));
    }
  }

  public static final class CsvFormatReader implements FormatReader {
    private final Predicate<String> isKnownColumn;

    public CsvFormatReader(Predicate<String> isKnownColumn) {
      this.isKnownColumn = isKnownColumn;
    }

    @Override
    public String getName() {
      return "CSV";
    }

    @Override
    public Set<String> getExtensions() {
      return Set.of("csv", "tsv", "txt", "tab");
    }

    @Override
    public List<InputTable> openTables(InputFile source, ImportIssueCollector issues)
        throws IOException {
      CsvTable table = new CsvTable(source, isKnownColumn);
      // Spreadsheets save tab-separated values as .txt, but in a directory that is more often a
      // note.
      if (source.explicit()
          || source.getExtension().matches("csv|tsv")
          || table.metadata.columns().stream().filter(isKnownColumn).count() > 2) {
        return List.of(table);
      }
      source.reportSkipped("it is not a table", issues);
      return List.of();
    }
  }
}

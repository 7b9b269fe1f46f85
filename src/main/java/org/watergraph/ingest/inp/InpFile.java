package org.watergraph.ingest.inp;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.ingest.format.FormatReader;
import org.watergraph.ingest.format.InputFile;
import org.watergraph.ingest.format.InputTable;
import org.watergraph.ingest.format.TableRow;
import org.watergraph.ingest.format.TextFile;
import org.watergraph.ingest.inp.model.InpDocument;
import org.watergraph.ingest.inp.model.InpFormatException;
import org.watergraph.ingest.inp.model.InpFormatException.Effect;
import org.watergraph.ingest.inp.model.InpModelReader;
import org.watergraph.ingest.report.ImportIssueCollector;
import org.watergraph.ingest.report.RowLocation;

/** A parsed INP file and its invalid lines. As a table, it has one row for each line. */
public final class InpFile implements InputTable {
  final InpDocument document;
  final List<InpFormatException> errors = new ArrayList<>();
  private final Metadata metadata;
  private final TextFile file;

  private InpFile(InputFile source) throws IOException {
    metadata = new Metadata(source.name(), source.getBaseName(), List.of(), false, null);
    file = new TextFile(source);
    try (Reader text = file.openReader()) {
      document = InpModelReader.readDocument(text, this::addError);
    }
    if (document.model().nodes().isEmpty()
        && errors.stream().noneMatch(error -> error.getEffect() == Effect.NODE_OMITTED)) {
      throw source.createException(
          "it is not an EPANET model: it has no junctions, reservoirs or tanks");
    }
  }

  /**
   * Returns whether {@code source} is a {@code .txt} file that starts with an INP section header.
   */
  public static boolean isModelInTextFile(InputFile source) throws IOException {
    if (!source.getExtension().equals("txt")) {
      return false;
    }
    try (BufferedReader text = new TextFile(source).openReader()) {
      return text.lines()
          .map(String::strip)
          .filter(line -> !line.isEmpty() && !line.startsWith(";"))
          .limit(1)
          .anyMatch(
              line ->
                  line.matches(
                      "(?i)\\[(title|junctions|reservoirs|tanks|pipes|options)]\\s*(;.*)?"));
    }
  }

  private void addError(InpFormatException error) {
    if (error.getEffect() == Effect.FILE_UNREADABLE) {
      throw InvalidRequestException.forBadInput(
          getLocation(error.getLineNumber()) + ": " + error.getReason());
    }
    errors.add(error);
  }

  RowLocation getLocation(int lineNumber) {
    return new RowLocation(metadata.name(), lineNumber);
  }

  /** Returns the ids of the nodes whose lines are invalid. */
  List<String> listOmittedNodeIds() {
    Set<Integer> lineNumbers = new HashSet<>();
    errors.stream()
        .filter(error -> error.getEffect() == Effect.NODE_OMITTED)
        .forEach(error -> lineNumbers.add(error.getLineNumber()));
    List<String> ids = new ArrayList<>();
    if (!lineNumbers.isEmpty()) {
      forEachRow(
          row -> {
            if (lineNumbers.contains(row.line())) {
              ids.add(row.getCell(0));
            }
          });
    }
    return ids;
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
    try (BufferedReader text = file.openReader()) {
      int lineNumber = 0;
      for (String line = text.readLine(); line != null; line = text.readLine()) {
        if (!handler.test(
            new TableRow(++lineNumber, InpModelReader.splitFields(line), null, null))) {
          return false;
        }
      }
      return true;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Opens files with the extension {@code inp}. */
  public static final class InpFormatReader implements FormatReader {
    @Override
    public String getName() {
      return "EPANET INP";
    }

    @Override
    public Set<String> getExtensions() {
      return Set.of("inp");
    }

    @Override
    public List<InputTable> openTables(InputFile source, ImportIssueCollector issues)
        throws IOException {
      return List.of(new InpFile(source));
    }
  }
}

package org.watergraph.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.ingest.options.ImportOptions;
import org.watergraph.service.ImportListener;
import org.watergraph.service.ImportService;
import picocli.CommandLine.Option;

/** The file-reading options of {@code import} and {@code serve FILE...}. */
@SuppressWarnings("FieldCanBeFinal") // picocli fills the fields
final class ImportOptionsMixin {
  @Option(
      names = "--crs",
      paramLabel = "CODE",
      description = "The coordinate system of files that are not in degrees, such as EPSG:3089.")
  private @Nullable String crs;

  @Option(
      names = "--valves",
      paramLabel = "FILE",
      description = "A valve layer: CSV with the columns link and node.")
  private List<Path> valves = new ArrayList<>();

  @Option(
      names = "--snap",
      paramLabel = "METRES",
      description = "How near drawn things must be to join (default: ${DEFAULT-VALUE}).")
  private double snap = ImportOptions.DEFAULT_SNAP_M;

  @Option(
      names = "--pipes",
      paramLabel = "WAY",
      description = "For pipes that do not say: ${COMPLETION-CANDIDATES}.")
  private ImportOptions.@Nullable Pipes pipes;

  @Option(
      names = "--source",
      paramLabel = "ID|TYPE",
      description = "Makes a source of an asset, or of all of a type. Repeats.")
  private List<String> sources = new ArrayList<>();

  @Option(
      names = "--column",
      paramLabel = "FIELD=NAME",
      description = "The column that holds a field, as in id=TAG; status= for none. Repeats.")
  private Map<String, String> columns = new LinkedHashMap<>();

  @Option(
      names = "--type",
      paramLabel = "WORD=TYPE",
      description = "What a word or layer is, as in 3=Valve, trunk=Pipe or roads=ignore. Repeats.")
  private Map<String, String> types = new LinkedHashMap<>();

  @Option(
      names = "--unit",
      paramLabel = "FIELD=UNIT",
      description = "The unit of length, diameter or demand, as in diameter=in. Repeats.")
  private Map<String, String> units = new LinkedHashMap<>();

  @Option(
      names = "--decimal",
      paramLabel = "MARK",
      description = "For numbers like 1,234: ${COMPLETION-CANDIDATES}.")
  private ImportOptions.@Nullable Decimal decimal;

  @Option(
      names = "--dates",
      paramLabel = "ORDER",
      description = "For dates like 01/02/2024: ${COMPLETION-CANDIDATES}.")
  private ImportOptions.@Nullable Dates dates;

  @Option(
      names = "--skip-bad-rows",
      paramLabel = "FILE",
      description = "Leaves out the rows in error, and writes them to this new file.")
  private @Nullable Path skippedRowsFile;

  @Option(names = "--json", description = "Prints the report as JSON.")
  private boolean json;

  ImportService.Request createRequest(List<Path> files, ImportService.Mode mode) {
    return new ImportService.Request(
        Stream.concat(files.stream(), valves.stream()).toList(), toImportOptions(), mode);
  }

  ImportListener createListener() {
    return new ConsoleImportListener(json, skippedRowsFile);
  }

  private ImportOptions toImportOptions() {
    if (skippedRowsFile != null
        && Files.exists(skippedRowsFile)
        && !isSkippedRowsFile(skippedRowsFile)) {
      throw InvalidRequestException.forBadInput(
          "--skip-bad-rows names the file to write, and " + skippedRowsFile + " exists");
    }
    return new ImportOptions(
        crs, snap, pipes, sources, columns, types, units, decimal, dates, skippedRowsFile != null);
  }

  /** Guards against overwriting an input file when the option's own argument was omitted. */
  private static boolean isSkippedRowsFile(Path file) {
    try (var lines = Files.newBufferedReader(file)) {
      String header = lines.readLine();
      return header == null || header.startsWith("file,line,cause");
    } catch (IOException notText) {
      return false;
    }
  }
}

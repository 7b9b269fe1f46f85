package org.watergraph.ingest;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.watergraph.ingest.export.ExportManifest;
import org.watergraph.ingest.export.NetworkExporter;
import org.watergraph.ingest.export.RawRowFile;
import org.watergraph.ingest.format.CsvTable.CsvFormatReader;
import org.watergraph.ingest.format.FormatReader;
import org.watergraph.ingest.format.GeoJsonTable.GeoJsonFormatReader;
import org.watergraph.ingest.format.GeoPackageTable.GeoPackageFormatReader;
import org.watergraph.ingest.format.InputFile;
import org.watergraph.ingest.format.InputTable;
import org.watergraph.ingest.format.ShapefileTable.ShapefileFormatReader;
import org.watergraph.ingest.inp.InpFile;
import org.watergraph.ingest.inp.InpFile.InpFormatReader;
import org.watergraph.ingest.mapping.ImportField;
import org.watergraph.ingest.report.ImportIssue.Kind;
import org.watergraph.ingest.report.ImportIssueCollector;
import org.watergraph.ingest.report.RowLocation;
import org.watergraph.model.HydraulicTable;
import org.watergraph.model.Provenance;

/** An import's files, each opened by the reader for its extension. */
final class InputTables {
  private static final List<FormatReader> READERS =
      List.of(
          new CsvFormatReader(ImportField::isKnownColumn),
          new InpFormatReader(),
          new GeoJsonFormatReader(),
          new ShapefileFormatReader(),
          new GeoPackageFormatReader());

  /** How to convert an unsupported file, by a pattern of its extensions. */
  private static final Map<String, String> CONVERSION_HINTS =
      Map.of(
          "xls|xlsx|ods", "it is a workbook; save each sheet as CSV",
          "net", "it is EPANET's binary form; export the network as INP",
          "gdbtable|gdb", "it is a geodatabase; export its layers as a GeoPackage");

  private static final String RAW_ROWS_UNUSED =
      "it is used only to restore a complete, unmodified export with no options, so custom SQL"
          + " columns, times of day and invalid values are not imported";

  private final ImportIssueCollector issues;

  /** Maps each table to whether the user named its file explicitly. */
  final Map<InputTable, Boolean> tables = new LinkedHashMap<>();

  final List<InpFile> models = new ArrayList<>();
  final Map<HydraulicTable, InputTable> hydraulicTables = new EnumMap<>(HydraulicTable.class);

  /** The manifest's provenance, if the files are an export. */
  @Nullable Provenance manifestProvenance;

  InputTables(List<InputFile> sources, ImportIssueCollector issues) {
    this.issues = issues;
    Set<String> extensions = sources.stream().map(InputFile::getExtension).collect(toSet());
    for (InputFile source : sources) {
      try {
        Provenance manifest = ExportManifest.readProvenance(source);
        if (manifest != null) {
          manifestProvenance = manifest;
        } else if (source.path().endsWith(RawRowFile.FILE_NAME)) {
          if (!issues.isBackup()) {
            source.reportSkipped(RAW_ROWS_UNUSED, issues);
          }
        } else if (!isSidecar(source, extensions)
            && !source.path().endsWith(NetworkExporter.INCIDENTS_FILE)) {
          openFile(source);
        }
      } catch (AccessDeniedException e) {
        throw source.createException("permission to read it is denied");
      } catch (IOException e) {
        throw source.createException("it cannot be read: " + e.getMessage());
      }
    }
    for (InputTable table : listTables()) {
      RowLocation origin = RowLocation.forFile(table.getMetadata().name());
      table
          .getWarnings()
          .forEach(
              warning -> issues.addIssue(Kind.READING.createIssue(warning).withLocation(origin)));
    }
  }

  List<InputTable> listTables() {
    List<InputTable> all = new ArrayList<>(tables.keySet());
    all.addAll(models);
    all.addAll(hydraulicTables.values());
    return all;
  }

  /** A file that the user named is a sidecar only if a file of its format is imported too. */
  private static boolean isSidecar(InputFile source, Set<String> inputExtensions) {
    return READERS.stream()
        .filter(reader -> reader.getSidecarExtensions().contains(source.getExtension()))
        .anyMatch(
            reader ->
                !source.explicit()
                    || !Collections.disjoint(reader.getExtensions(), inputExtensions));
  }

  private void openFile(InputFile source) throws IOException {
    for (HydraulicTable table : HydraulicTable.values()) {
      if (table
          .getFileName()
          .equalsIgnoreCase(source.getBaseName() + "." + source.getExtension())) {
        FormatReader reader = new CsvFormatReader(table.getColumnNames()::contains);
        if (hydraulicTables.put(table, reader.openTables(source, issues).getFirst()) != null) {
          throw source.createException("another of the files is named " + table.getFileName());
        }
        return;
      }
    }
    String extension = InpFile.isModelInTextFile(source) ? "inp" : source.getExtension();
    for (FormatReader reader : READERS) {
      if (reader.getExtensions().contains(extension)) {
        reader.openTables(source, issues).forEach(table -> addTable(table, source));
        return;
      }
    }
    String cause = describeUnsupported(source.getExtension());
    if (source.explicit()) {
      throw source.createException(cause);
    }
    source.reportSkipped(cause, issues);
  }

  private void addTable(InputTable table, InputFile source) {
    if (table instanceof InpFile model) {
      models.add(model);
    } else {
      // Naming a file of several layers does not name each layer.
      tables.put(table, source.explicit() && table.getMetadata().name().equals(source.name()));
    }
  }

  private static String describeUnsupported(String extension) {
    List<String> names = READERS.stream().map(FormatReader::getName).toList();
    return CONVERSION_HINTS.keySet().stream()
        .filter(extension::matches)
        .map(CONVERSION_HINTS::get)
        .findAny()
        .orElse(
            "by its extension it is not %s or %s"
                .formatted(String.join(", ", names.subList(0, names.size() - 1)), names.getLast()));
  }
}

package org.watergraph.ingest.export;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.TempDirectory;
import org.watergraph.ingest.format.InputFile;
import org.watergraph.ingest.options.ImportOptions;
import org.watergraph.model.RawRows;

/**
 * The raw rows of a complete, unmodified export. They are restored without validation, since a
 * registry held them. The copy outlives an unpacked zip or an upload, until this is closed.
 */
public final class Backup implements RawRows, AutoCloseable {
  /** Of the files that may lie beside an export without being network data. */
  private static final Set<String> NOTE_EXTENSIONS = Set.of("", "md", "log", "pdf", "qmd", "qml");

  private final TempDirectory directory = new TempDirectory();
  private final RawRowFile file = new RawRowFile(directory.getPath().resolve(RawRowFile.FILE_NAME));

  private Backup() throws IOException {}

  /** Null unless the sources are exactly one unmodified export, and no option reinterprets it. */
  public static @Nullable Backup findBackup(List<InputFile> sources, ImportOptions options) {
    Path rawFile =
        sources.stream()
            .map(InputFile::path)
            .filter(path -> path.endsWith(RawRowFile.FILE_NAME))
            .findFirst()
            .orElse(null);
    if (rawFile == null
        || !skipBadRows(options).equals(skipBadRows(ImportOptions.createDefaults()))) {
      return null;
    }
    try {
      Set<Path> exportFiles =
          ExportManifest.listUnmodifiedExport(
              rawFile.toRealPath().resolveSibling(ExportManifest.FILE_NAME));
      if (!exportFiles.contains(rawFile.toRealPath())) {
        return null;
      }
      int matchCount = 0;
      for (InputFile source : sources) {
        if (exportFiles.contains(source.path().toRealPath())) {
          matchCount++;
        } else if (!isNote(source)) {
          return null;
        }
      }
      return matchCount == exportFiles.size() ? copyFile(rawFile) : null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static ImportOptions skipBadRows(ImportOptions options) {
    return new ImportOptions(
        options.crs(),
        options.snap(),
        options.pipes(),
        options.sources(),
        options.columns(),
        options.types(),
        options.units(),
        options.decimal(),
        options.dates(),
        true);
  }

  private static boolean isNote(InputFile source) {
    return NOTE_EXTENSIONS.contains(source.getExtension())
        || source.getBaseName().equalsIgnoreCase("readme");
  }

  private static Backup copyFile(Path rawFile) throws IOException {
    Backup backup = new Backup();
    try {
      Files.copy(rawFile, backup.file.path());
      return backup;
    } catch (IOException e) {
      backup.close();
      throw e;
    }
  }

  @Override
  public void writeTo(Sink sink) {
    file.writeTo(sink);
  }

  @Override
  public void close() {
    directory.close();
  }
}

package org.watergraph.ingest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.common.TempDirectory;
import org.watergraph.ingest.export.ExportManifest;
import org.watergraph.ingest.export.NetworkExporter;
import org.watergraph.ingest.export.RawRowFile;
import org.watergraph.ingest.format.InputFile;

/**
 * The files under the paths that a user named. Directories are walked, and zips stay extracted
 * until this is closed.
 */
final class InputFiles implements AutoCloseable {
  private static final long MAX_UNZIPPED_BYTES = 4L << 30;
  private static final int MAX_FILES = 10_000;

  private final Map<Path, InputFile> sources = new LinkedHashMap<>();
  private final List<TempDirectory> tempDirectories = new ArrayList<>();
  private long remainingBytes;

  private InputFiles(long maxUnzippedBytes) {
    remainingBytes = maxUnzippedBytes;
  }

  static InputFiles collectFiles(List<Path> files) {
    return collectFiles(files, MAX_UNZIPPED_BYTES);
  }

  static InputFiles collectFiles(List<Path> files, long maxUnzippedBytes) {
    InputFiles inputs = new InputFiles(maxUnzippedBytes);
    try {
      for (Path file : files) {
        inputs.addPath(file, files.size() == 1);
      }
      return inputs;
    } catch (IOException e) {
      inputs.close();
      throw new UncheckedIOException(e);
    } catch (RuntimeException e) {
      inputs.close();
      throw e;
    }
  }

  boolean areAllCsv() {
    return sources.values().stream()
        .allMatch(
            s -> s.getExtension().equals("csv") || s.path().endsWith(ExportManifest.FILE_NAME));
  }

  /** Sorted by name, so that the order of arguments has no effect. */
  List<InputFile> listFiles() {
    return sources.values().stream().sorted(Comparator.comparing(InputFile::name)).toList();
  }

  /** Adds a file, a directory or a zip. Files in a directory are named relative to it. */
  private void addPath(Path path, boolean isOnlyPath) throws IOException {
    if (Files.isDirectory(path)) {
      addDirectory(path, isOnlyPath ? "" : path + "/", true);
    } else if (!Files.isRegularFile(path)) {
      throw InvalidRequestException.forBadInput("There is no file or directory " + path);
    } else {
      addFile(new InputFile(path, path.toString(), true), true);
      // Without them, a schematic export would be georeferenced, and a backup would be partial.
      for (String name :
          List.of(ExportManifest.FILE_NAME, RawRowFile.FILE_NAME, NetworkExporter.INCIDENTS_FILE)) {
        Path sibling = path.resolveSibling(name);
        if ((path.endsWith(NetworkExporter.ASSETS + ".csv")
                || path.endsWith(NetworkExporter.ASSETS + ".geojson"))
            && Files.isRegularFile(sibling)) {
          addFile(new InputFile(sibling, sibling.toString(), false), false);
        }
      }
    }
  }

  private void addFile(InputFile source, boolean unzip) throws IOException {
    if (unzip && source.getExtension().equals("zip")) {
      TempDirectory directory = new TempDirectory();
      tempDirectories.add(directory);
      extractZip(source, directory.getPath());
      addDirectory(directory.getPath(), source.name() + "/", false);
    } else {
      sources.putIfAbsent(source.path().toRealPath(), source);
    }
    if (sources.size() > MAX_FILES) {
      throw createTooManyFilesException();
    }
  }

  private void addDirectory(Path directory, String prefix, boolean unzip) throws IOException {
    List<Path> entries;
    try (Stream<Path> walk = Files.walk(directory, FileVisitOption.FOLLOW_LINKS)) {
      entries = walk.filter(Files::isRegularFile).limit(MAX_FILES + 1).toList();
    }
    if (entries.size() > MAX_FILES) {
      throw createTooManyFilesException();
    }
    for (Path file : entries) {
      String name = directory.relativize(file).toString().replace('\\', '/');
      if (!name.matches("(.*/)?(\\.|__MACOSX/|~\\$).*")) {
        addFile(new InputFile(file, prefix + name, false), unzip);
      }
    }
  }

  private void extractZip(InputFile source, Path directory) throws IOException {
    try (ZipFile zip = openZip(source.path())) {
      if (zip.size() > MAX_FILES) {
        throw createTooManyFilesException();
      }
      List<? extends ZipEntry> entries = Collections.list(zip.entries());
      if (entries.stream().mapToDouble(ZipEntry::getSize).sum() > remainingBytes) {
        throw createTooLargeException(source);
      }
      for (ZipEntry entry : entries) {
        Path file = directory.resolve(entry.getName().replace('\\', '/')).normalize();
        if (!file.startsWith(directory)) {
          throw source.createException("it holds a path that leads out of it: " + entry.getName());
        } else if (!entry.getName().matches(".*[/\\\\]")) {
          Files.createDirectories(file.getParent());
          try (InputStream in = zip.getInputStream(entry);
              OutputStream out = Files.newOutputStream(file)) {
            copyWithLimit(in, out, source);
          }
        }
      }
    } catch (ZipException | EOFException | IllegalArgumentException e) {
      throw source.createException("it is not a readable zip file: " + e.getMessage());
    }
  }

  /** Older tools write names in a code page that they do not record. */
  private static ZipFile openZip(Path path) throws IOException {
    try {
      return openZip(path, UTF_8);
    } catch (ZipException notUtf8) {
      return openZip(path, ISO_8859_1);
    }
  }

  private static ZipFile openZip(Path path, Charset nameCharset) throws IOException {
    return new ZipFile(path.toFile(), nameCharset);
  }

  /** Counts the bytes actually extracted, because the sizes that a zip declares may be false. */
  private void copyWithLimit(InputStream in, OutputStream out, InputFile zip) throws IOException {
    byte[] buffer = new byte[1 << 16];
    for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
      remainingBytes -= length;
      if (remainingBytes < 0) {
        throw createTooLargeException(zip);
      }
      out.write(buffer, 0, length);
    }
  }

  private static InvalidRequestException createTooLargeException(InputFile zip) {
    return InvalidRequestException.forTooLarge(
        zip.name() + " unzips to more than 4 GB; unzip it yourself and import the directory");
  }

  private static InvalidRequestException createTooManyFilesException() {
    return InvalidRequestException.forTooLarge("An import takes at most 10,000 files");
  }

  @Override
  public void close() {
    tempDirectories.forEach(TempDirectory::close);
  }
}

package org.watergraph.common;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A temporary directory that only its owner can read. Closing deletes it recursively. */
public final class TempDirectory implements AutoCloseable {
  private final Path path;

  public TempDirectory() throws IOException {
    path = Files.createTempDirectory("watergraph");
  }

  public Path getPath() {
    return path;
  }

  @Override
  public void close() {
    if (Files.notExists(path)) {
      return;
    }
    try (Stream<Path> paths = Files.walk(path)) {
      for (Path entry : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(entry);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

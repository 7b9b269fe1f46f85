package org.watergraph.registry.schema;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.common.ServiceUnavailableException;

/** Serializes the creation of a SQLite file, and detects when the file is replaced. */
public final class RegistryFile {
  private final Path path;
  private @Nullable Object fileKey;

  public RegistryFile(Path path) {
    this.path = path.toAbsolutePath();
  }

  /** Creates the directory, and runs {@code work} under a file lock. */
  public <T> T callWithFileLock(Supplier<T> work) {
    // A file lock excludes other processes, but not other threads.
    synchronized (RegistryFile.class) {
      try {
        Files.createDirectories(path.resolveSibling(""));
        try (FileChannel lock = FileChannel.open(Path.of(path + ".lock"), CREATE, WRITE)) {
          lock.lock();
          return work.get();
        }
      } catch (IOException e) {
        throw InvalidRequestException.forBadInput("Cannot create a registry at " + path + ": " + e);
      }
    }
  }

  /**
   * Returns whether the path names a different file than at the last call. Open connections would
   * keep reading the old file, and a new connection would create a missing one.
   */
  public synchronized boolean wasReplaced() {
    Object previousKey = fileKey;
    try {
      fileKey = Files.readAttributes(path, BasicFileAttributes.class).fileKey();
    } catch (IOException e) {
      throw new ServiceUnavailableException(
          "The registry is unavailable: there is no file " + path, e);
    }
    return previousKey != null && !Objects.equals(previousKey, fileKey);
  }
}

package org.watergraph.service.upload;

import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.springframework.stereotype.Service;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.common.TempDirectory;
import org.watergraph.registry.Registry;
import org.watergraph.service.AuthenticatedUser;
import org.watergraph.service.ImportService;

/** Holds the uploads that await confirmation, processes them on one thread, and expires them. */
@Service
public final class UploadService implements AutoCloseable {
  private static final int MAX_UPLOADS = 4;
  private static final Duration TIME_TO_LIVE = Duration.ofHours(1);
  private static final Duration SHUTDOWN_TIMEOUT = Duration.ofSeconds(10);

  private final Registry registry;
  private final ImportService importService;
  private final Map<String, Upload> uploads = new LinkedHashMap<>();
  private final ScheduledThreadPoolExecutor worker =
      new ScheduledThreadPoolExecutor(1, Thread.ofPlatform().daemon().name("import").factory());

  /** A received file, under the {@code name} that the client gave it. */
  public record UploadedFile(String name, Content content) {
    /** The bytes, which can be moved once. */
    public interface Content {
      void moveTo(File target) throws IOException;
    }
  }

  public UploadService(Registry registry, ImportService importService) {
    this.importService = importService;
    this.registry = registry;
    worker.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
  }

  /** Stores the files, and starts to check them. */
  public UploadStatus createUpload(List<UploadedFile> files) throws IOException {
    if (!registry.isOwned()) {
      throw new InvalidRequestException(
          InvalidRequestException.Kind.CONFLICT,
          "The registry belongs to another system, so importing here is off");
    }
    TempDirectory directory = new TempDirectory();
    try {
      for (UploadedFile file : files) {
        file.content().moveTo(resolveTargetFile(directory, file.name()).toFile());
      }
      return registerUpload(new Upload(directory, registry, importService, worker)).getStatus();
    } catch (IOException | RuntimeException e) {
      directory.close();
      throw e;
    }
  }

  /** Keeps the file name, which identifies a layer's type, and drops any directory sent with it. */
  private static Path resolveTargetFile(TempDirectory directory, String clientName) {
    String name = clientName.replaceFirst("(?s).*[/\\\\:]", "");
    try {
      Path file = directory.getPath().resolve(name);
      if (name.length() <= 200 && Files.notExists(file)) {
        return file;
      }
    } catch (InvalidPathException e) {
      throw InvalidRequestException.forBadInput("files: a name cannot be used: " + e.getReason());
    }
    throw InvalidRequestException.forBadInput(
        "files: each needs a name of its own; zip those that share one");
  }

  // If expiry fails because the upload is loading, a later upload evicts it.
  @SuppressWarnings("FutureReturnValueIgnored")
  private synchronized Upload registerUpload(Upload upload) {
    if (uploads.size() >= MAX_UPLOADS) {
      discardUpload(
          uploads.values().stream()
              .filter(other -> !other.isBusy())
              .findFirst()
              .orElseThrow(
                  () ->
                      new InvalidRequestException(
                          InvalidRequestException.Kind.CONFLICT,
                          "Other imports are under way; try again later"))
              .getId());
    }
    String id = upload.getId();
    uploads.put(id, upload);
    upload.startCheck(ImportOptionsRequest.DEFAULTS);
    worker.schedule(() -> discardUpload(id), TIME_TO_LIVE.toSeconds(), TimeUnit.SECONDS);
    return upload;
  }

  private synchronized Upload getUpload(String id) {
    Upload upload = uploads.get(id);
    if (upload == null) {
      throw InvalidRequestException.forUnknownId("id: there is no such upload, or it has expired");
    }
    return upload;
  }

  public UploadStatus getStatus(String id) {
    return getUpload(id).getStatus();
  }

  /** Starts to check the same files again, with {@code options}. */
  public UploadStatus checkUpload(String id, ImportOptionsRequest options) {
    Upload upload = getUpload(id);
    upload.startCheck(options);
    return upload.getStatus();
  }

  /** Starts to import the files, if the confirmed report still describes the effect. */
  public UploadStatus confirmUpload(
      String id, UploadConfirmation confirmation, AuthenticatedUser user) {
    ImportService.Mode mode = confirmation.toMode();
    Upload upload = getUpload(id);
    upload.startLoad(mode, confirmation.revision(), user);
    return upload.getStatus();
  }

  /** Returns the rows that are skipped for their errors, as CSV. */
  public String formatSkippedRows(String id) throws IOException {
    StringWriter rows = new StringWriter();
    getUpload(id).writeSkippedRows(rows);
    return rows.toString();
  }

  public synchronized void discardUpload(String id) {
    getUpload(id).discardFiles();
    uploads.remove(id);
  }

  /** An interrupted load is rolled back. */
  @Override
  public void close() {
    List<Upload> remaining;
    synchronized (this) {
      remaining = List.copyOf(uploads.values());
    }
    remaining.forEach(Upload::cancelCheck);
    worker.shutdown();
    try {
      if (worker.awaitTermination(SHUTDOWN_TIMEOUT.toSeconds(), TimeUnit.SECONDS)) {
        remaining.forEach(Upload::deleteFiles);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}

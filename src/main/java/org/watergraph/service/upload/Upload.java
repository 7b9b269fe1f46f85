package org.watergraph.service.upload;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.common.ServiceUnavailableException;
import org.watergraph.common.TempDirectory;
import org.watergraph.ingest.PreparedImport;
import org.watergraph.ingest.options.ImportOptions;
import org.watergraph.ingest.report.ImportReport;
import org.watergraph.registry.Registry;
import org.watergraph.replication.ReplicationPosition;
import org.watergraph.service.AuthenticatedUser;
import org.watergraph.service.ImportPreview;
import org.watergraph.service.ImportService;
import org.watergraph.service.ImportService.Mode;
import org.watergraph.sync.ReplicationService;

/**
 * The state machine of one set of uploaded files. Request threads only change its state and submit
 * tasks. The files and the prepared import are confined to the worker thread, so neither is closed
 * while in use.
 */
final class Upload {
  private static final Logger LOG = LoggerFactory.getLogger(Upload.class);

  private final String id = UUID.randomUUID().toString();
  private final TempDirectory directory;
  private final Registry registry;
  private final ImportService importService;
  private final Executor worker;

  private State state = State.CHECKING;
  private ImportOptionsRequest optionsRequest = ImportOptionsRequest.DEFAULTS;
  private int revision;
  private boolean isStale;
  private @Nullable ImportPreview preview;
  private @Nullable String backupFile;
  private @Nullable String progress;
  private @Nullable String error;
  private @Nullable PreparedImport preparedImport;

  /**
   * Incremented by each request, so that the task of an earlier request can detect its
   * cancellation.
   */
  private int currentTaskId;

  private enum State {
    CHECKING,
    CHECKED,
    LOADING,
    LOADED,
    FAILED;

    String getExternalName() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  Upload(TempDirectory directory, Registry registry, ImportService importService, Executor worker) {
    this.importService = importService;
    this.directory = directory;
    this.registry = registry;
    this.worker = worker;
  }

  String getId() {
    return id;
  }

  synchronized UploadStatus getStatus() {
    ImportReport report = preview == null || state == State.CHECKING ? null : preview.report();
    return new UploadStatus(
        id,
        state.getExternalName(),
        revision,
        optionsRequest,
        registry.describeLocation(),
        isStale,
        backupFile,
        progress,
        error,
        report);
  }

  synchronized boolean isBusy() {
    return state == State.CHECKING || state == State.LOADING;
  }

  /** Submits a check of the files, which cancels any running check. */
  synchronized void startCheck(ImportOptionsRequest request) {
    ImportOptions options = request.toImportOptions();
    Mode mode = request.toMode();
    rejectIf(state == State.LOADING || state == State.LOADED, "be checked again");
    optionsRequest = request;
    preview = null;
    int taskId = beginTask(State.CHECKING);
    revision++;
    submitTask(taskId, State.CHECKED, () -> runCheck(taskId, options, mode));
  }

  /**
   * Submits the load, if the report still describes its effect.
   *
   * @param confirmedRevision the revision of the report that the user saw; null for the latest
   */
  synchronized void startLoad(
      Mode mode, @Nullable Integer confirmedRevision, AuthenticatedUser user) {
    ImportPreview checked = preview;
    rejectIf(state != State.CHECKED, "be confirmed");
    if (checked == null || !checked.report().ok()) {
      throw new InvalidRequestException(
          InvalidRequestException.Kind.CONFLICT, "The files have errors, and cannot be confirmed");
    }
    if (confirmedRevision != null && confirmedRevision != revision) {
      throw new InvalidRequestException(
          InvalidRequestException.Kind.CONFLICT,
          "revision is %d, but the files have been checked again and the report has revision %d"
              .formatted(confirmedRevision, revision));
    }
    if (mode != optionsRequest.toMode()) {
      throw new InvalidRequestException(
          InvalidRequestException.Kind.CONFLICT,
          "mode is %s, but the report was made for %s. Check again with other values of merge and refresh."
              .formatted(formatMode(mode), formatMode(optionsRequest.toMode())));
    }
    if (checked.isOutdatedAt(readPosition(), mode != Mode.REPLACE)) {
      StaleReportException stale = new StaleReportException();
      failAsStale(currentTaskId, stale);
      throw stale;
    }
    ImportOptions options = optionsRequest.toImportOptions();
    int taskId = beginTask(State.LOADING);
    LOG.info("{} confirmed upload {} (mode: {})", user.name(), id, formatMode(mode));
    submitTask(taskId, State.LOADED, () -> runLoad(taskId, options, mode, checked));
  }

  synchronized void writeSkippedRows(Writer out) throws IOException {
    rejectIf(preparedImport == null || state == State.CHECKING, "list its skipped rows");
    requireNonNull(preparedImport).writeSkippedRows(out);
  }

  /** Cancels any running check, and deletes the files. */
  synchronized void discardFiles() {
    rejectIf(state == State.LOADING, "be discarded");
    cancelCheck();
    state = State.FAILED;
    worker.execute(this::deleteFiles);
  }

  /** Cancels a running check at its next progress report. */
  synchronized void cancelCheck() {
    currentTaskId++;
  }

  /** Must run on the worker thread, or after that thread has terminated. */
  void deleteFiles() {
    setPreparedImport(null);
    directory.close();
  }

  private int beginTask(State nextState) {
    state = nextState;
    progress = "Waiting to start";
    error = null;
    isStale = false;
    return ++currentTaskId;
  }

  private void submitTask(int taskId, State successState, Runnable task) {
    worker.execute(
        () -> {
          try {
            task.run();
            finishTask(taskId, successState, null);
          } catch (CancellationException e) {
            LOG.debug("The check of upload {} was cancelled", id);
          } catch (StaleReportException e) {
            failAsStale(taskId, e);
          } catch (InvalidRequestException | ServiceUnavailableException | UncheckedIOException e) {
            finishTask(taskId, State.FAILED, e.getMessage());
          } catch (OutOfMemoryError e) {
            finishTask(taskId, State.FAILED, ReplicationService.describeHeapShortage());
          } catch (RuntimeException | StackOverflowError e) {
            LOG.error("An import failed", e);
            finishTask(taskId, State.FAILED, "The import failed; the server's log says why");
          }
        });
  }

  private PreparedImport readFiles(int taskId, ImportOptions options, Mode mode) {
    reportProgress(taskId, "Reading");
    setPreparedImport(null);
    PreparedImport prepared =
        importService.readFiles(
            new ImportService.Request(List.of(directory.getPath()), options, mode),
            step -> reportProgress(taskId, step));
    setPreparedImport(prepared);
    return prepared;
  }

  private void runCheck(int taskId, ImportOptions options, Mode mode) {
    ReplicationPosition position = readPosition();
    PreparedImport prepared = readFiles(taskId, options, mode);
    ImportPreview result = new ImportPreview(prepared.getReport(), position);
    if (result.report().ok() && mode == Mode.REPLACE) {
      reportProgress(taskId, "Comparing with the registry");
      result = importService.previewReplace(prepared);
    }
    synchronized (this) {
      if (taskId == currentTaskId) {
        preview = result;
      }
    }
  }

  private void runLoad(int taskId, ImportOptions options, Mode mode, ImportPreview confirmed) {
    // A merge or a refresh depends on the registry's values, so it is recomputed from the current
    // ones.
    boolean isIncremental = mode != Mode.REPLACE;
    PreparedImport prepared =
        isIncremental ? readFiles(taskId, options, mode) : requireNonNull(preparedImport);
    synchronized (this) {
      progress = "Writing to the registry";
    }
    Consumer<ImportPreview> requireConfirmed =
        current -> {
          if (!confirmed.matchesPreview(current, isIncremental)) {
            throw new StaleReportException();
          }
        };
    if (isIncremental) {
      requireConfirmed.accept(new ImportPreview(prepared.getReport(), readPosition()));
    }
    if (mode == Mode.MERGE) {
      importService.mergeRecords(prepared, records -> records);
    } else {
      Optional<Path> backup =
          mode == Mode.REFRESH
              ? importService.refreshRecords(prepared, confirmed.position())
              : importService.replaceRecords(prepared, requireConfirmed);
      backup.ifPresent(file -> LOG.info("The replaced records are in {}", file));
      synchronized (this) {
        backupFile = backup.map(Path::toString).orElse(null);
      }
    }
    // Only the report is needed after the load.
    prepared.close();
    directory.close();
  }

  private static String formatMode(Mode mode) {
    return mode.name().toLowerCase(Locale.ROOT);
  }

  private ReplicationPosition readPosition() {
    return registry.getChangeFeed().readHeadPosition();
  }

  private synchronized void setPreparedImport(@Nullable PreparedImport prepared) {
    if (preparedImport != null) {
      preparedImport.close();
    }
    preparedImport = prepared;
  }

  private synchronized void reportProgress(int taskId, String step) {
    if (taskId != currentTaskId) {
      throw new CancellationException();
    }
    progress = step;
  }

  private synchronized void finishTask(int taskId, State nextState, @Nullable String cause) {
    if (taskId == currentTaskId) {
      state = nextState;
      progress = null;
      error = cause;
    }
  }

  private synchronized void failAsStale(int taskId, StaleReportException cause) {
    isStale = taskId == currentTaskId;
    finishTask(taskId, State.FAILED, cause.getMessage());
  }

  private void rejectIf(boolean isInvalidState, String action) {
    if (isInvalidState) {
      throw new InvalidRequestException(
          InvalidRequestException.Kind.CONFLICT,
          "An import that is " + state.getExternalName() + " cannot " + action);
    }
  }
}

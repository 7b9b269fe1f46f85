package org.watergraph.service;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.ingest.PreparedImport;
import org.watergraph.ingest.options.ImportOptions;
import org.watergraph.ingest.report.RefreshSummary;
import org.watergraph.model.RecordStream;
import org.watergraph.operations.IncidentArchive;
import org.watergraph.registry.Registry;
import org.watergraph.registry.load.RegistryContents;
import org.watergraph.registry.load.Replacer;
import org.watergraph.replication.ReplicationPosition;

/**
 * Imports files into the registry, all or nothing. A command calls {@link #importFiles}. An upload
 * calls the individual steps, because a user confirms the report between them.
 */
@Service
public final class ImportService {
  private final Registry registry;
  private final IncidentBackupService incidents;

  /** What happens to the records that the registry already holds. */
  public enum Mode {
    /** There must be none, apart from the unedited demo. */
    INITIAL,
    REPLACE,
    MERGE,
    /** The files are the whole network, and only the differences are written. */
    REFRESH
  }

  /** The files, directories or zips to import, and how. */
  public record Request(List<Path> files, ImportOptions options, Mode mode) {}

  public ImportService(Registry registry, IncidentBackupService incidents) {
    this.incidents = incidents;
    this.registry = registry;
  }

  /** Reports on the files alone, for a dry run that involves no registry. */
  public static void validateFiles(Request request, ImportListener listener) {
    PreparedImport.readFiles(request.files, request.options, null, listener::onStep)
        .reviewAndValidate(prepared -> listener.onReport(prepared, prepared.getReport()))
        .close();
  }

  /**
   * Runs every step of an import.
   *
   * @param dryRun whether to stop after the report
   * @return the backup file, if a user's records were replaced
   * @throws InvalidRequestException if the report has errors
   */
  public Optional<Path> importFiles(Request request, boolean dryRun, ImportListener listener) {
    if (dryRun
        || request.mode == Mode.MERGE
        || request.mode == Mode.REFRESH
        || registry.readContents() == RegistryContents.DATA) {
      return importOverRecords(request, dryRun, listener);
    }
    // With no records to compare, loading can overlap reading.
    AtomicReference<@Nullable IncidentArchive> archive = new AtomicReference<>();
    PreparedImport.readAndLoad(
        request.files,
        request.options,
        listener::onStep,
        prepared -> {
          prepared.addWarnings(incidents.reviewImport(prepared));
          archive.set(IncidentBackupService.findArchive(prepared));
          listener.onReport(prepared, prepared.getReport());
        },
        records -> registry.importIfEmpty(listener.trackProgress(records)));
    incidents.loadIfEmpty(archive.get());
    return Optional.empty();
  }

  private Optional<Path> importOverRecords(
      Request request, boolean dryRun, ImportListener listener) {
    if (request.mode == Mode.INITIAL) {
      throw InvalidRequestException.forBadInput(
          "The registry already holds a network. Add --refresh to update it from the whole network's files, --merge to add to it, or --replace to replace it.");
    }
    ReplicationPosition position = registry.getChangeFeed().readHeadPosition();
    try (PreparedImport prepared = readFiles(request, listener::onStep)) {
      if (request.mode != Mode.REPLACE || !prepared.getReport().ok()) {
        listener.onReport(prepared, prepared.getReport());
        prepared.requireValid();
        if (!dryRun && request.mode == Mode.REFRESH) {
          return refreshRecords(prepared, position);
        } else if (!dryRun) {
          mergeRecords(prepared, listener::trackProgress);
        }
      } else if (dryRun) {
        listener.onReport(prepared, previewReplace(prepared).report());
      } else {
        return replaceRecords(prepared, preview -> listener.onReport(prepared, preview.report()));
      }
      return Optional.empty();
    }
  }

  /** Reads and validates the files, and changes nothing. Invalid rows go into the report. */
  public PreparedImport readFiles(Request request, Consumer<String> onStep) {
    PreparedImport prepared =
        request.mode == Mode.REFRESH
            ? PreparedImport.readForRefresh(
                request.files, request.options, readUserRecords(), onStep)
            : PreparedImport.readFiles(
                request.files,
                request.options,
                request.mode == Mode.MERGE ? registry.readRecords() : null,
                onStep);
    try {
      if (request.mode == Mode.REFRESH
          && prepared.provenance().schematic()
          && hasUserRecords()
          && !registry.readRecords().provenance().schematic()) {
        throw InvalidRequestException.forBadInput(
            "A schematic network cannot refresh one that is on the map. Give its --crs, or use --replace.");
      }
      prepared.addWarnings(incidents.reviewImport(prepared));
      return prepared;
    } catch (RuntimeException e) {
      prepared.close();
      throw e;
    }
  }

  /** Adds to the report of {@code prepared} what a replace would discard. */
  public ImportPreview previewReplace(PreparedImport prepared) {
    return toImportPreview(prepared, registry.getReplacer().previewReplace(prepared));
  }

  /**
   * Replaces every record, and returns the backup file if they were a user's.
   *
   * @param review is called with other writers locked out, and may throw to cancel
   */
  public Optional<Path> replaceRecords(PreparedImport prepared, Consumer<ImportPreview> review) {
    Optional<Path> backup =
        registry
            .getReplacer()
            .replaceRecords(prepared, preview -> review.accept(toImportPreview(prepared, preview)));
    incidents.loadIfEmpty(IncidentBackupService.findArchive(prepared));
    return backup;
  }

  /**
   * Writes the differences, and returns the backup file if a user's records changed.
   *
   * @param position the registry's position before {@code prepared} was read
   */
  public Optional<Path> refreshRecords(PreparedImport prepared, ReplicationPosition position) {
    Optional<Path> backup = Optional.empty();
    RefreshSummary summary = requireNonNull(prepared.getReport().refresh());
    if (!hasUserRecords()) {
      registry.importIfEmpty(prepared);
    } else if (summary.changesRecords()
        || !prepared.provenance().equals(registry.readRecords().provenance())) {
      backup = registry.getReplacer().refreshRecords(prepared, position);
    }
    incidents.loadIfEmpty(IncidentBackupService.findArchive(prepared));
    return backup;
  }

  private boolean hasUserRecords() {
    return registry.readContents() == RegistryContents.DATA;
  }

  /** The unedited demo counts as empty, so that none of its values or history is retained. */
  private RecordStream readUserRecords() {
    return hasUserRecords() ? registry.readRecords() : RecordStream.createEmpty();
  }

  public void mergeRecords(PreparedImport prepared, UnaryOperator<RecordStream> progressTracker) {
    registry.mergeRecords(progressTracker.apply(prepared));
    incidents.loadIfEmpty(IncidentBackupService.findArchive(prepared));
  }

  private static ImportPreview toImportPreview(PreparedImport prepared, Replacer.Preview preview) {
    return new ImportPreview(
        prepared.getReport().withReplaceSummary(preview.summary()), preview.position());
  }
}

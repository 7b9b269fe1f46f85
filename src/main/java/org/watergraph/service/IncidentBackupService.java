package org.watergraph.service;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.watergraph.incident.LogEntry;
import org.watergraph.ingest.PreparedImport;
import org.watergraph.ingest.export.NetworkExporter;
import org.watergraph.ingest.report.ImportIssue;
import org.watergraph.operations.IncidentArchive;
import org.watergraph.operations.IncidentRepository;
import org.watergraph.operations.OperationsDatabase;
import org.watergraph.trace.Element;

/** The part that incidents play in an export, an import and a restore. */
public final class IncidentBackupService implements AutoCloseable {
  private final @Nullable OperationsDatabase database;

  /** With a null {@code database} there are no incidents, and none can be restored. */
  public IncidentBackupService(@Nullable OperationsDatabase database) {
    this.database = database;
  }

  /** Returns the content of an export's incidents file, or null if there are no incidents. */
  public @Nullable String exportIncidents() {
    if (database == null || !database.exists()) {
      return null;
    }
    IncidentArchive archive;
    // Db2 has no snapshot across statements, so a read that overlapped a write is repeated.
    do {
      archive = database.executeRead(IncidentRepository::readArchive);
    } while (archive.dataVersion() != database.executeRead(IncidentRepository::getDataVersion));
    return archive.countIncidents() == 0 ? null : archive.toJson();
  }

  /**
   * Replaces every incident, and returns the file that holds the previous ones, if there were any.
   */
  public Optional<Path> restoreIncidents(Path file, Path backupDirectory) throws IOException {
    IncidentArchive archive = IncidentArchive.parseArchive(Files.readAllBytes(file));
    if (database == null) {
      throw FieldStateService.createNotConfiguredException();
    }
    return database.executeWrite(
        repository -> {
          IncidentArchive previous = repository.readArchive();
          Optional<Path> backup =
              previous.countIncidents() == 0
                  ? Optional.empty()
                  : Optional.of(writeBackup(previous, backupDirectory));
          repository.replaceWithArchive(archive);
          return backup;
        });
  }

  /** Returns the warnings of an import about incidents. Throws if its incidents file is damaged. */
  List<ImportIssue> reviewImport(PreparedImport prepared) {
    List<ImportIssue> warnings = new ArrayList<>();
    boolean hasIncidents =
        database != null
            && database.exists()
            && database.executeRead(IncidentRepository::hasIncidents);
    if (findArchive(prepared) != null && (database == null || hasIncidents)) {
      warnings.add(
          ImportIssue.Kind.FIELD_STATE.createIssue(
              "the incidents in %s are not loaded, since %s"
                  .formatted(
                      NetworkExporter.INCIDENTS_FILE,
                      database == null
                          ? "WATERGRAPH_OPERATIONS_URL is not set"
                          : "an import never replaces incidents; the restore command does")));
    }
    if (database != null && hasIncidents) {
      for (LogEntry entry :
          database
              .executeRead(IncidentRepository::findLiveLog)
              .getFieldState()
              .lastEntries()
              .values()) {
        String id = entry.element().id();
        if ((entry.element().kind() == Element.Kind.ASSET
                ? prepared.findAsset(id)
                : prepared.findPipe(id))
            == null) {
          String message =
              "\"%s\" is not in the imported network, but %s logged \"%s\" on it at %s in incident %d"
                  .formatted(
                      id,
                      entry.author().name(),
                      entry.action().getExternalName(),
                      entry.at(),
                      entry.incidentId());
          warnings.add(ImportIssue.Kind.FIELD_STATE.createIssue(message).withId(id));
        }
      }
    }
    return warnings;
  }

  static @Nullable IncidentArchive findArchive(PreparedImport prepared) {
    byte[] json = prepared.getIncidentsFile();
    return json == null ? null : IncidentArchive.parseArchive(json);
  }

  /** Loads an export's incidents into a database that has none. */
  void loadIfEmpty(@Nullable IncidentArchive archive) {
    if (archive != null && database != null) {
      database.executeWrite(
          repository -> {
            if (!repository.hasIncidents()) {
              repository.replaceWithArchive(archive);
            }
            return archive;
          });
    }
  }

  private static Path writeBackup(IncidentArchive archive, Path directory) {
    try {
      Path file =
          Files.createDirectories(directory)
              .resolve("incidents-" + System.currentTimeMillis() + ".jsonl");
      return Files.writeString(
          file, archive.toJson(), StandardOpenOption.CREATE_NEW, StandardOpenOption.SYNC);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    if (database != null) {
      database.close();
    }
  }
}

package org.watergraph.registry.load;

import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.util.FileSystemUtils;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.model.IndexedRecords;
import org.watergraph.model.RecordStream;
import org.watergraph.model.ReplaceSummary;
import org.watergraph.registry.jdbc.ChangeLog;
import org.watergraph.registry.jdbc.RegistryDatabase;
import org.watergraph.registry.schema.RegistryState;
import org.watergraph.replication.ReplicationPosition;

/** Overwrites a user's records, after reporting what is discarded and writing a backup. */
public final class Replacer {
  private final RegistryDatabase database;
  private final RegistryImporter importer;
  private final RegistryLoader loader;
  private final Backups backups;

  /**
   * The effect of a replace on the registry at one position.
   *
   * @param summary null if the registry is empty or holds the unedited demo
   */
  public record Preview(ReplicationPosition position, @Nullable ReplaceSummary summary) {}

  public Replacer(
      RegistryDatabase database,
      RegistryImporter importer,
      RegistryLoader loader,
      Backups backups) {
    this.database = database;
    this.importer = importer;
    this.loader = loader;
    this.backups = backups;
  }

  /** Changes no record. */
  public Preview previewReplace(IndexedRecords incoming) {
    ChangeLog.GRAPH_CHANGE.assignBatches(database);
    return database.callInTransaction(jdbc -> readPreview(jdbc, incoming));
  }

  /**
   * Replaces every record, all or nothing. If {@code incoming} has no history, the stored history
   * of its assets is kept, unless it is the demo's.
   *
   * @param review is called with other writers locked out, before any change. It may throw to
   *     cancel.
   * @return the backup file, unless the registry held no user's data
   */
  public Optional<Path> replaceRecords(IndexedRecords incoming, Consumer<Preview> review) {
    return runLocked(
        jdbc -> {
          Preview preview = readPreview(jdbc, incoming);
          review.accept(preview);
          boolean keepHistory = preview.summary() != null && !incoming.hasHistory();
          return runWithBackup(
              jdbc,
              () -> {
                loader.replaceRecords(jdbc, incoming, keepHistory);
                RegistryState.beginGeneration(jdbc, incoming.provenance());
              });
        });
  }

  /**
   * Writes a backup and then applies {@link RecordStream#writeChangesTo}, all or nothing.
   *
   * @param expected the registry's position before the changes were computed
   * @return the backup file, unless the registry held no user's data
   */
  public Optional<Path> refreshRecords(RecordStream changes, ReplicationPosition expected) {
    return runLocked(
        jdbc -> {
          RegistryState state = RegistryState.readState(jdbc);
          if (!database.readReplicationState(jdbc).position().isSameGeneration(expected)) {
            throw new InvalidRequestException(
                InvalidRequestException.Kind.CONFLICT,
                "Nothing was refreshed: another import replaced the registry meanwhile. Run it again.");
          }
          return runWithBackup(
              jdbc,
              () -> {
                if (!loader.mergeRecords(jdbc, database.getDialect(), changes)
                    || !changes.provenance().equals(state.provenance())) {
                  RegistryState.beginGeneration(jdbc, changes.provenance());
                }
              });
        });
  }

  /**
   * Replaces every record with the rows of the backup {@code file}, all or nothing.
   *
   * @return the backup of what was overwritten, unless the registry held no user's data
   */
  public Optional<Path> restoreBackup(Path file) {
    return backups.readBackup(
        file,
        source ->
            runLocked(
                jdbc ->
                    runWithBackup(
                        jdbc,
                        () -> {
                          loader.copyFrom(jdbc, source);
                          RegistryState.beginGeneration(
                              jdbc, RegistryState.readState(source).provenance());
                        })));
  }

  private Preview readPreview(JdbcTemplate jdbc, IndexedRecords incoming) {
    return new Preview(
        database.readReplicationState(jdbc).position(),
        importer.readContents(jdbc) == RegistryContents.DATA
            ? ReplaceScan.summarizeLosses(database, jdbc, incoming)
            : null);
  }

  /** A row committed between the backup and the replace would be in neither, so writers wait. */
  private Optional<Path> runLocked(Function<JdbcTemplate, Optional<Path>> work) {
    AtomicReference<Optional<Path>> backup = new AtomicReference<>(Optional.empty());
    importer.runWithImportLock(
        jdbc -> {
          database.ensureRepeatableRead(jdbc);
          backup.set(work.apply(jdbc));
        });
    return Objects.requireNonNull(backup.get());
  }

  private Optional<Path> runWithBackup(JdbcTemplate jdbc, Runnable overwrite) {
    Optional<Path> backup =
        importer.readContents(jdbc) == RegistryContents.DATA
            ? Optional.of(backups.createBackup(jdbc))
            : Optional.empty();
    try {
      overwrite.run();
    } catch (RuntimeException e) {
      // The transaction rolls back, and retries must not fill the disk with identical backups.
      backup.ifPresent(file -> FileSystemUtils.deleteRecursively(file.toFile()));
      throw e;
    }
    return backup;
  }
}

package org.watergraph.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.watergraph.ingest.report.ImportReport;
import org.watergraph.ingest.report.RefreshSummary;
import org.watergraph.registry.ExternalSqlClient;
import org.watergraph.registry.RecordLists;
import org.watergraph.registry.Registry;
import org.watergraph.replication.ReplicationPosition;
import org.watergraph.service.ImportService;
import org.watergraph.service.IncidentBackupService;

/**
 * A SQLite registry to import and merge files into. Options are JSON, as for {@link TestDirectory}.
 */
final class MergeFixture implements AutoCloseable {
  private static final ImportReport.Count ZERO = new ImportReport.Count(0, 0);

  final ExternalSqlClient sql;
  private final Registry registry;

  MergeFixture(Path dataDirectory) {
    registry = Registry.openEmbedded(dataDirectory);
    sql = ExternalSqlClient.forDirectory(dataDirectory);
  }

  void importFiles(TestDirectory files, String options) {
    registry.replaceRecords(files.readFiles(options).getRecords());
  }

  ImportReport mergeFiles(TestDirectory files, String options) {
    try (PreparedImport read =
        PreparedImport.readFiles(
            List.of(files.path()),
            TestDirectory.parseOptions(options),
            registry.readRecords(),
            step -> {})) {
      registry.mergeRecords(read);
      return read.getReport();
    }
  }

  RefreshSummary refreshFiles(TestDirectory files, String options) {
    ImportService service = new ImportService(registry, new IncidentBackupService(null));
    ImportService.Request request =
        new ImportService.Request(
            List.of(files.path()), TestDirectory.parseOptions(options), ImportService.Mode.REFRESH);
    ReplicationPosition position = readPosition();
    try (PreparedImport prepared = service.readFiles(request, step -> {})) {
      prepared.requireValid();
      service.refreshRecords(prepared, position);
      return prepared.getReport().refresh();
    }
  }

  ReplicationPosition readPosition() {
    return registry.getChangeFeed().readHeadPosition();
  }

  TestDirectory.ImportResult readRegistry() {
    return new TestDirectory.ImportResult(null, RecordLists.copyOf(registry.readRecords()), "");
  }

  void assertMergeChangesNothing(TestDirectory files, String options, String description) {
    RecordLists before = readRegistry().getRecords();
    ReplicationPosition head = registry.getChangeFeed().readHeadPosition();
    ImportReport report = mergeFiles(files, options);
    RecordLists after = readRegistry().getRecords();
    assertThat(subtractElements(after.pipes(), before.pipes()))
        .as(description)
        .isEqualTo(subtractElements(before.pipes(), after.pipes()));
    assertThat(after).as(description).isEqualTo(before);
    assertThat(report.merge())
        .as(description)
        .isEqualTo(new ImportReport.Changes(ZERO, ZERO, ZERO, 0, 0));
    assertThat(registry.getChangeFeed().readHeadPosition()).as(description).isEqualTo(head);
  }

  private static <T> List<T> subtractElements(List<T> all, List<T> excluded) {
    return all.stream().filter(element -> !excluded.contains(element)).toList();
  }

  @Override
  public void close() {
    registry.close();
  }
}

package org.watergraph.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.watergraph.incident.Action.CLOSE;
import static org.watergraph.incident.Action.OPEN;
import static org.watergraph.incident.Action.STUCK;
import static org.watergraph.service.IncidentFixture.toInstant;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import org.watergraph.graph.GraphSnapshot;
import org.watergraph.graph.TestNetwork;
import org.watergraph.incident.FloodingException;
import org.watergraph.incident.Incident;
import org.watergraph.incident.InterferenceDetector;
import org.watergraph.incident.Interruption;
import org.watergraph.incident.InterruptionReport;
import org.watergraph.incident.LogEntry;
import org.watergraph.incident.Operation;
import org.watergraph.model.Pipe;
import org.watergraph.operations.OperationsDatabase;
import org.watergraph.trace.ElementId;

@ParameterizedClass
@ValueSource(strings = {"sqlite", "derby"})
class IncidentServiceTest {
  private static final String CHAIN = "source - V1 - c1 - V2 - c2 - V3 - c3";
  private static final String RING = "source - V1 - c1 - V2 - c2 - V3 - c3 - V4 - source";

  private final String url;
  private IncidentFixture fixture;

  IncidentServiceTest(String database) throws IOException {
    System.setProperty("derby.stream.error.file", "target/derby.log");
    url =
        database.equals("sqlite")
            ? OperationsDatabase.toSqliteUrl(
                Files.createTempFile(Path.of("target"), "operations", ".db"))
            : "jdbc:derby:memory:" + UUID.randomUUID() + ";create=true";
  }

  private void startWith(String network) {
    fixture = new IncidentFixture(url, TestNetwork.parse(network));
  }

  @AfterEach
  void closeFixture() {
    fixture.close();
  }

  @Test
  void widensPlanAroundStuckValveWithoutRenumbering() {
    startWith(CHAIN);
    long id = fixture.createIncident("c2");
    assertThat(fixture.describeSteps(id))
        .containsExactly("1 ISOLATE V2 PENDING", "2 REOPEN V2 PENDING");
    assertThat(fixture.logOperation(id, STUCK, "V2").incident().plan().out().customers())
        .isEqualTo(3);
    assertThat(fixture.describeSteps(id))
        .containsExactly(
            "1 ISOLATE V2 STUCK",
            "2 REOPEN V2 DROPPED",
            "3 ISOLATE V1 PENDING",
            "4 REOPEN V1 PENDING");
    fixture.logOperation(id, CLOSE, "V2");
    assertThat(fixture.describeSteps(id))
        .containsExactly(
            "1 ISOLATE V2 DONE",
            "2 REOPEN V2 PENDING",
            "3 ISOLATE V1 DROPPED",
            "4 REOPEN V1 DROPPED");
  }

  @Test
  void keepsSummaryWhenValveClosesOrDoesNotReopen() {
    startWith(CHAIN);
    long id = fixture.createIncident("c2");
    assertThat(fixture.logOperation(id, CLOSE, "V2").incident().plan().out().customers())
        .isEqualTo(2);
    assertThat(fixture.logOperation(id, STUCK, "V2").incident().plan().out().customers())
        .isEqualTo(2);
    assertThat(fixture.describeSteps(id)).containsExactly("1 ISOLATE V2 DONE", "2 REOPEN V2 STUCK");
    assertThat(fixture.fieldStates.getSnapshot().overrides().assets())
        .isEqualTo(Map.of("V2", true));
  }

  @Test
  void rejectsCompletionUntilEveryValveIsBackOrLeft() {
    startWith("source - V1 - c1 - V2 - c2 - V3! - source");
    long id = fixture.createIncident("c1", "V3");
    fixture.logOperation(id, CLOSE, "V1");
    fixture.logOperation(id, CLOSE, "V2");
    fixture.logOperation(id, OPEN, "V3");
    assertThat(fixture.describeSteps(id))
        .contains("3 OPEN_BACK_FEED V3 DONE", "6 CLOSE_BACK_FEED V3 PENDING");
    fixture.logOperation(id, OPEN, "V1");
    assertThatThrownBy(() -> fixture.completeIncident(id, "V2"))
        .hasMessageContaining("'V3' is still open");
    fixture.logOperation(id, CLOSE, "V3");
    assertThat(fixture.completeIncident(id, "V2").state()).isEqualTo(Incident.State.COMPLETED);
    assertThat(fixture.fieldStates.getSnapshot().overrides().assets())
        .isEqualTo(Map.of("V2", true));
  }

  @Test
  void judgesCloseAsIfOtherCrewsValvesWereOpen() {
    startWith(CHAIN);
    fixture.logOperation(fixture.createIncident("c1"), CLOSE, "V1");
    assertThat(fixture.describeSteps(fixture.createIncident("c3")))
        .startsWith("1 ISOLATE V3 PENDING");
  }

  @Test
  void rejectsOpeningThatFloodsAnotherWorkZone() {
    startWith(CHAIN);
    long first = fixture.createIncident("c1");
    fixture.logOperation(first, CLOSE, "V1");
    long second = fixture.createIncident("c3");
    assertThatThrownBy(() -> fixture.logOperation(first, OPEN, "V1"))
        .hasMessageContaining("incident " + second);
    fixture.logOperation(second, CLOSE, "V3");
    assertThat(fixture.logOperation(first, OPEN, "V1").log()).hasSize(2);
    assertThatThrownBy(() -> fixture.logOperation(first, OPEN, "V3"))
        .isInstanceOf(FloodingException.class);
    assertThat(fixture.logForced(first, OPEN, ElementId.ofAsset("V3"), 2 * 24 * 60).log())
        .hasSize(3);
    assertThat(fixture.describeSteps(second)).startsWith("1 ISOLATE V3 PENDING");
  }

  @Test
  void reportsConflictsOnlyWithConcurrentIncidents() {
    startWith(RING);
    Instant tomorrow = fixture.now.plus(Duration.ofDays(1));
    long first = fixture.createIncident("c1", tomorrow, tomorrow.plusSeconds(7200));
    long overlapping =
        fixture.createIncident("c3", tomorrow.plusSeconds(3600), tomorrow.plusSeconds(9000));
    fixture.createIncident("c3", tomorrow.plusSeconds(7200), tomorrow.plusSeconds(9000));
    assertThat(fixture.incidents.getIncident(first).state()).isEqualTo(Incident.State.PLANNED);
    assertThat(fixture.incidents.getIncident(first).conflicts())
        .containsExactly(new InterferenceDetector.Conflict(overlapping, "Break at c3", 1));
  }

  @Test
  void logsNothingForInvalidOrRepeatedOperations() {
    startWith(CHAIN);
    long id = fixture.createIncident("c2");
    Operation keyed = new Operation(CLOSE, ElementId.ofAsset("V2"), null, null, null, "k", false);
    fixture.logOperation(id, keyed);
    fixture.logOperation(id, keyed);
    assertThatThrownBy(() -> fixture.logOperation(id, CLOSE, "V9")).hasMessageContaining("V9");
    assertThatThrownBy(() -> fixture.logOperation(id, STUCK, "c1"))
        .hasMessageContaining("not a Valve");
    assertThatThrownBy(() -> fixture.voidEntry(id, 2)).hasMessageStartingWith("entry:");
    assertThatThrownBy(() -> fixture.logForced(id, OPEN, ElementId.ofAsset("V2"), 99_999))
        .hasMessageContaining("future");
    fixture.completeIncident(id, "V2");
    assertThatThrownBy(() -> fixture.logOperation(id, OPEN, "V2"))
        .hasMessageContaining("is completed");
    assertThat(fixture.logOperation(id, keyed).log()).hasSize(1);
  }

  @Test
  void keepsCompletedReportWhenNetworkChanges() {
    startWith(CHAIN);
    long id = fixture.createIncident("c2");
    fixture.logForced(id, OPEN, ElementId.ofAsset("V2"), 250);
    fixture.logForced(id, CLOSE, ElementId.ofAsset("V2"), 10);
    fixture.logForced(id, CLOSE, ElementId.ofAsset("V1"), 20);
    fixture.voidEntry(id, 3);
    fixture.completeIncident(id);
    fixture.store.seedGraph(TestNetwork.parse("source - c9"));
    InterruptionReport report = fixture.reports.reportIncident(id).report();
    assertThat(report.interruptions())
        .containsExactlyInAnyOrder(
            new Interruption("c2", 1, toInstant(10), toInstant(250), toInstant(250)),
            new Interruption("c3", 1, toInstant(10), toInstant(250), toInstant(250)));
    assertThat(report.propertyMinutes()).isEqualTo(480);
    assertThat(report.propertiesOverHours()).isEqualTo(Map.of(3, 2L, 6, 0L, 12, 0L, 24, 0L));
    assertThat(
            fixture.reports.reportPeriod(toInstant(240), toInstant(999)).report().propertyMinutes())
        .isEqualTo(20);
    assertThat(fixture.reports.reportPeriod(toInstant(250), toInstant(999)).incidents()).isEmpty();
  }

  @Test
  void letsCrewRestoreValvesAfterImportRemovesTheBreak() {
    startWith(CHAIN);
    long id = fixture.createIncident("c2");
    fixture.logOperation(id, CLOSE, "V2");
    fixture.store.seedGraph(TestNetwork.parse("source - c9"));
    assertThat(fixture.logOperation(id, OPEN, "V2").incident().planError()).contains("c2");
    assertThat(fixture.completeIncident(id).state()).isEqualTo(Incident.State.COMPLETED);
  }

  @Test
  void restoresArchiveAndKeepsWhatItReplaces(@TempDir Path directory) throws IOException {
    startWith(CHAIN);
    long id = fixture.createIncident("c2");
    fixture.logForced(id, CLOSE, ElementId.ofAsset("V2"), 10);
    fixture.completeIncident(id, "V2");
    InterruptionReport report = fixture.reports.reportIncident(id).report();
    try (IncidentBackupService backups =
        new IncidentBackupService(new OperationsDatabase(url, null, null))) {
      Path archive =
          Files.writeString(directory.resolve("incidents.jsonl"), backups.exportIncidents());
      fixture.logOperation(fixture.createIncident("c1"), OPEN, "V2");
      Path replaced = backups.restoreIncidents(archive, directory).orElseThrow();
      assertThat(fixture.fieldStates.refreshSnapshot().overrides().assets())
          .isEqualTo(Map.of("V2", true));
      assertThat(fixture.reports.reportIncident(id).report()).isEqualTo(report);
      backups.restoreIncidents(replaced, directory.resolve("again"));
      assertThat(fixture.fieldStates.refreshSnapshot().overrides().assets()).isEmpty();
      assertThatThrownBy(
              () ->
                  backups.restoreIncidents(
                      Files.writeString(archive, "{\"schema_version\": 1, "), directory))
          .hasMessageContaining("damaged");
    }
  }

  @Test
  void keepsPipeClosedAfterImportSplitsIt() {
    fixture =
        new IncidentFixture(
            url, TestNetwork.parse("source; c1").add(new Pipe("M", "source", "c1", true)));
    fixture.logForced(fixture.createIncident("c1"), CLOSE, ElementId.ofPipe("M"), 10);
    fixture.store.seedGraph(
        TestNetwork.parse("source; V1; c1")
            .add(new Pipe("M:1", "source", "V1", true))
            .add(new Pipe("M:2", "V1", "c1", true)));
    GraphSnapshot graph =
        new FieldStateGraphStore(fixture.store, fixture.fieldStates).getSnapshot();
    assertThat(graph.isPipeClosed(graph.findPipe("M:2"))).isTrue();
  }

  @Test
  void countsConcurrentOperationsOfTwoInstances() {
    startWith(CHAIN);
    long id = fixture.createIncident("c2");
    try (IncidentFixture other = new IncidentFixture(url, TestNetwork.parse(CHAIN))) {
      IntStream.range(0, 20)
          .parallel()
          .forEach(i -> (i % 2 == 0 ? fixture : other).logOperation(id, CLOSE, "V" + (1 + i % 3)));
      assertThat(other.incidents.getIncident(id).log())
          .extracting(LogEntry::number)
          .isEqualTo(IntStream.rangeClosed(1, 20).boxed().toList());
      assertThat(other.fieldStates.getSnapshot().overrides().assets())
          .containsOnlyKeys("V1", "V2", "V3");
    }
  }
}

package org.watergraph.bench;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.springframework.util.FileSystemUtils;
import org.watergraph.generate.NetworkGenerator;
import org.watergraph.graph.GraphSnapshot;
import org.watergraph.graph.GraphView;
import org.watergraph.incident.Action;
import org.watergraph.incident.Author;
import org.watergraph.incident.Incident;
import org.watergraph.incident.IncidentInterruptions;
import org.watergraph.incident.IncidentPlanner;
import org.watergraph.incident.InterruptionCalculator;
import org.watergraph.incident.LogEntry;
import org.watergraph.incident.OperationLog;
import org.watergraph.incident.Step;
import org.watergraph.operations.IncidentRepository;
import org.watergraph.operations.OperationsDatabase;
import org.watergraph.trace.ElementId;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Times a year of incidents on a generated network, over HTTP. Arguments: ASSETS INCIDENTS. */
public final class IncidentSpeed {
  private static final Instant YEAR_START = Instant.parse("2025-01-01T00:00:00Z");

  private IncidentSpeed() {}

  public static void main(String[] args) throws Exception {
    int incidentCount = Integer.parseInt(args[1]);
    Path directory = Files.createTempDirectory("incident-speed");
    JarLauncher launcher = new JarLauncher(directory.resolve("data"), List.of("-Xmx1g"));
    try {
      launcher.runCommand(
          "generate", "--assets", args[0], "--seed", "1", directory.resolve("files").toString());
      launcher.runCommand("import", directory.resolve("files").toString());
      Random random = new Random(1);
      int assetCount = Integer.parseInt(args[0]);
      GraphSnapshot graph = new QuerySampler(new NetworkGenerator(assetCount, 1)).graph;
      try (OperationsDatabase database =
          OperationsDatabase.openEmbedded(launcher.dataDirectory())) {
        database.executeWrite(
            repository -> {
              for (int id = 1; id <= incidentCount; id++) {
                Instant start =
                    YEAR_START.plus(Duration.ofDays(365).multipliedBy(id).dividedBy(incidentCount));
                storeIncident(
                    repository, graph, id, "L-" + (1 + random.nextInt(assetCount)), start);
              }
              return incidentCount;
            });
      }
      try (JarLauncher.Server server = launcher.startServer();
          MinimalHttpClient client = new MinimalHttpClient(server.port())) {
        DoubleArrayList operationTimes = new DoubleArrayList();
        for (int i = 0; i < 20; i++) {
          runIncident(
              client,
              "L-" + (1 + random.nextInt(assetCount)),
              YEAR_START.plus(Duration.ofDays(366 + i)),
              operationTimes);
        }
        System.out.println("| Work | ms |\n|---|--:|");
        printRow("an operation, median", Stopwatch.getPercentile(operationTimes, 50));
        printRow("an operation, 99th percentile", Stopwatch.getPercentile(operationTimes, 99));
        for (String target :
            List.of(
                "/api/incidents",
                "/api/reports/interruptions",
                "/api/reports/interruptions?limit=100")) {
          printRow(
              target + ", first",
              Stopwatch.measureOnce(
                  () -> client.sendRequest(new MinimalHttpClient.Request(target))));
          printRow(
              target,
              Stopwatch.measureMedian(
                  List.of(new MinimalHttpClient.Request(target)), 3, client::sendRequest));
        }
        System.out.println(
            "Interruptions: " + JsonMapper.shared().readTree(client.getBodyText()).get("count"));
      }
    } finally {
      FileSystemUtils.deleteRecursively(directory);
    }
  }

  /** Stores a completed incident directly, which is far faster than one request for each valve. */
  private static void storeIncident(
      IncidentRepository repository, GraphView graph, long id, String pipe, Instant start) {
    Author author = new Author("crew", true);
    Instant end = start.plusSeconds(2400);
    Incident incident =
        new IncidentPlanner(graph, OperationLog.fromEntries(List.of()))
            .createIncident(
                id,
                new Incident.Definition(
                    pipe,
                    List.of(ElementId.ofPipe(pipe)),
                    List.of(),
                    List.of(),
                    null,
                    null,
                    start,
                    author));
    List<LogEntry> entries = new ArrayList<>();
    for (Step step : incident.steps()) {
      Action action = step.phase().getAction();
      entries.add(
          new LogEntry(
              0,
              id,
              step.number(),
              action == Action.CLOSE ? start : end,
              author,
              step.element(),
              action,
              false,
              0,
              null,
              null));
    }
    entries.forEach(repository::appendEntry);
    repository.saveInterruptions(
        new IncidentInterruptions(
            incident,
            InterruptionCalculator.computeInterruptions(
                graph, OperationLog.fromEntries(entries), id, end)));
    repository.saveIncident(
        incident.withClosure(new Incident.Closure(false, end, author, List.of())));
  }

  /** Closes every valve of the plan, reopens each 40 minutes later, and completes the incident. */
  private static void runIncident(
      MinimalHttpClient client, String pipe, Instant start, DoubleArrayList operationTimes)
      throws Exception {
    client.sendRequest(
        new MinimalHttpClient.Request("/api/incidents", "{\"pipes\": [\"" + pipe + "\"]}"));
    JsonNode incident = JsonMapper.shared().readTree(client.getBodyText());
    String path = "/api/incidents/" + incident.get("id").asLong();
    for (JsonNode step : incident.get("steps")) {
      String action = step.get("action").asString();
      String body =
          "{\"id\": %s, \"action\": \"%s\", \"at\": \"%s\"}"
              .formatted(
                  step.get("id"), action, start.plusSeconds(action.equals("open") ? 2400 : 0));
      operationTimes.add(
          Stopwatch.measureOnce(
              () -> client.sendRequest(new MinimalHttpClient.Request(path + "/operations", body))));
    }
    client.sendRequest(new MinimalHttpClient.Request(path + "/complete", "{}"));
  }

  private static void printRow(String work, double milliseconds) {
    System.out.printf("| %s | %s |%n", work, Stopwatch.formatNumber(milliseconds));
  }
}

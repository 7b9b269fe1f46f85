package org.watergraph.cli;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.graph.GraphStore;
import org.watergraph.registry.Registry;
import org.watergraph.replication.GraphProjection;
import org.watergraph.store.ClusterStore;
import org.watergraph.store.StoreConfiguration;
import org.watergraph.sync.GraphVerifier;
import org.watergraph.sync.RemoteGraph;
import org.watergraph.sync.VerificationResult;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "verify",
    description =
        "Compares the cluster's graph, or a running server's, with the registry. Exits 1 on drift.")
final class VerifyCommand implements Callable<Integer> {
  private static final Duration CATCH_UP_TIMEOUT = Duration.ofSeconds(5);
  private static final int MAX_PRINTED_FINDINGS = 100;

  @Mixin private DataOption data = new DataOption();

  @Option(names = "--url", description = "A running server, such as http://localhost:8200.")
  private @Nullable String url;

  @Option(
      names = "--token",
      defaultValue = "${env:WATERGRAPH_TOKEN}",
      description = "That server's token, if it has a login (default: WATERGRAPH_TOKEN).")
  private @Nullable String token;

  @Option(
      names = "--all",
      description = "Lists every finding, not just the first " + MAX_PRINTED_FINDINGS + ".")
  private boolean printAll;

  @Override
  public Integer call() throws InterruptedException {
    String server = url;
    boolean isConsistent =
        server != null ? verifyGraph(() -> new RemoteGraph(server, token)) : verifyCluster();
    return isConsistent ? 0 : 1;
  }

  private boolean verifyCluster() throws InterruptedException {
    try (var context = new AnnotationConfigApplicationContext()) {
      context.setEnvironment(data.loadEnvironment());
      context.register(StoreConfiguration.class);
      context.refresh();
      if (!(context.getBean(GraphStore.class) instanceof ClusterStore cluster)) {
        throw InvalidRequestException.forBadInput(
            "The memory store lives in a running server. Name it with --url.");
      }
      boolean matchesRegistry = verifyGraph(() -> cluster.openAudit().getProjection());
      return cluster.openAudit().checkConsistency(System.out::println) && matchesRegistry;
    }
  }

  private boolean verifyGraph(Supplier<GraphProjection> graph) throws InterruptedException {
    try (Registry registry = data.openExistingRegistry()) {
      VerificationResult result =
          GraphVerifier.verifyGraph(registry.getChangeFeed(), graph, CATCH_UP_TIMEOUT);
      printFindings("Note", result.notes());
      printFindings("Drift", result.drift());
      System.out.printf(
          Locale.ROOT,
          "%s the registry's %,d assets and %,d pipes.%n",
          result.drift().isEmpty() ? "The graph agrees with" : "The graph does not agree with",
          result.assetCount(),
          result.pipeCount());
      return result.drift().isEmpty();
    }
  }

  private void printFindings(String label, List<String> findings) {
    int printedCount = printAll ? findings.size() : Math.min(MAX_PRINTED_FINDINGS, findings.size());
    for (String finding : findings.subList(0, printedCount)) {
      System.out.println(label + ": " + finding.replaceAll("\\p{Cc}", " "));
    }
    if (printedCount < findings.size()) {
      System.out.printf(
          Locale.ROOT,
          "%s: and %,d more, which --all lists%n",
          label,
          findings.size() - printedCount);
    }
  }
}

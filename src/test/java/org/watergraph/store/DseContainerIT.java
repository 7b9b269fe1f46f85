package org.watergraph.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.junit.jupiter.Container;
import org.testcontainers.junit.jupiter.Testcontainers;
import org.watergraph.generate.NetworkGenerator;
import org.watergraph.graph.GraphStore;
import org.watergraph.graph.TestNetwork;
import org.watergraph.store.cassandra.CassandraStore;
import org.watergraph.store.cassandra.ClusterSettings;

/** Runs the store contract on DSE, and compares native Gremlin with WaterGraph's results. */
@EnabledIfEnvironmentVariable(
    named = "DS_LICENSE",
    matches = "accept",
    disabledReason = "DSE needs a container engine, and DS_LICENSE=accept for its licence")
@Testcontainers(disabledWithoutDocker = true)
class DseContainerIT extends StoreContract {
  private static final int CQL_PORT = 9042;

  @Container
  private static final GenericContainer<?> DSE =
      new GenericContainer<>("datastax/dse-server:6.9.18")
          .withEnv("DS_LICENSE", "accept")
          .withEnv("JVM_EXTRA_OPTS", "-Xms3g -Xmx3g")
          .withCommand("-g", "-s")
          .withExposedPorts(CQL_PORT)
          .waitingFor(Wait.forLogMessage(".*DSE startup complete.*\\n", 1))
          .withStartupTimeout(Duration.ofMinutes(10));

  private static final ClusterStore STORE =
      new ClusterStore(
          new CassandraStore(
              () ->
                  LocalCassandra.openSession(
                      new InetSocketAddress(DSE.getHost(), DSE.getMappedPort(CQL_PORT))),
              new ClusterSettings("pr_water", true, 5, true, "", 16, Duration.ofSeconds(30))),
          0,
          0);

  @Override
  protected GraphStore getStore() {
    return STORE;
  }

  @AfterAll
  static void closeStore() {
    STORE.close();
  }

  @Test
  void agreesWithNativeGremlin() {
    ClusterStoreExtension.getClusterReplica(STORE)
        .seedGraph(TestNetwork.fromGenerator(new NetworkGenerator(1000, 1)));

    // The search index commits a few seconds after a write.
    await()
        .atMost(Duration.ofMinutes(2))
        .untilAsserted(
            () -> {
              List<String> report = new ArrayList<>();
              assertThat(STORE.openAudit().checkConsistency(report::add)).as("%s", report).isTrue();
            });
  }
}

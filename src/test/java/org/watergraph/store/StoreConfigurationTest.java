package org.watergraph.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.datastax.oss.driver.api.core.config.DefaultDriverOption;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.test.context.ConfigDataApplicationContextInitializer;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.mock.env.MockEnvironment;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.graph.GraphStore;

class StoreConfigurationTest {
  private final ApplicationContextRunner runner =
      new ApplicationContextRunner()
          .withInitializer(new ConfigDataApplicationContextInitializer())
          .withUserConfiguration(StoreConfiguration.class);

  @Test
  void createsNoDriverBeansForMemoryStore() {
    runner.run(
        context -> {
          assertThat(context.getBean(GraphStore.class).getName()).isEqualTo("memory");
          assertThat(context)
              .doesNotHaveBean(HealthIndicator.class)
              .doesNotHaveBean(DriverConfigLoader.class);
        });
  }

  @Test
  void configuresClusterLazilyWithLocalQuorum() {
    runner
        .withPropertyValues("watergraph.store=DSE", "watergraph.mirror=false")
        .run(
            context -> {
              GraphStore store = context.getBean(GraphStore.class);
              assertThat(store.getName()).isEqualTo("dse");
              assertThat(store.getReplicas()).hasSize(1);
              assertThat(store.isReady()).isFalse();
              assertThat(getConsistencyLevel(context.getBean(DriverConfigLoader.class)))
                  .isEqualTo("LOCAL_QUORUM");
            });
  }

  @Test
  void overridesDriverDefaultsWithSpringProperties() {
    runner
        .withPropertyValues(
            "watergraph.store=cassandra", "spring.cassandra.request.consistency=quorum")
        .run(
            context ->
                assertThat(getConsistencyLevel(context.getBean(DriverConfigLoader.class)))
                    .isEqualTo("QUORUM"));
  }

  @ParameterizedTest
  @CsvSource({
    "watergraph.store, mongo, WATERGRAPH_STORE",
    "watergraph.precision, 13, GEOHASH_PRECISION",
    "watergraph.precision, five, GEOHASH_PRECISION",
    "watergraph.mirror, maybe, WATERGRAPH_MIRROR",
    "watergraph.reseed, 2, RESEED",
    "watergraph.cluster.parallelism, 0, WATERGRAPH_CLUSTER_PARALLELISM",
    "watergraph.cluster.replication, 3, WATERGRAPH_CLUSTER_REPLICATION",
    "spring.cassandra.keyspace-name, a; drop, SPRING_CASSANDRA_KEYSPACE_NAME"
  })
  void namesInvalidSetting(String key, String value, String name) {
    assertThatThrownBy(
            () -> StoreSettings.fromEnvironment(new MockEnvironment().withProperty(key, value)))
        .isInstanceOf(InvalidRequestException.class)
        .hasMessageContainingAll(name, value);
  }

  private static String getConsistencyLevel(DriverConfigLoader driver) {
    return driver
        .getInitialConfig()
        .getDefaultProfile()
        .getString(DefaultDriverOption.REQUEST_CONSISTENCY);
  }
}

package org.watergraph.store;

import com.datastax.oss.driver.api.core.CqlSessionBuilder;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.ssl.SslAutoConfiguration;
import org.springframework.boot.cassandra.autoconfigure.CassandraAutoConfiguration;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.Environment;
import org.springframework.core.type.AnnotatedTypeMetadata;
import org.watergraph.graph.GraphStore;
import org.watergraph.store.cassandra.CassandraStore;
import org.watergraph.store.memory.MemoryStore;

/** Provides the configured {@link GraphStore}. The driver is loaded only for a cluster. */
@Configuration(proxyBeanMethods = false)
public class StoreConfiguration {
  /** The name of the store that holds the registry's statuses, with no field state applied. */
  public static final String REGISTRY_STORE = "registryStore";

  @Bean(REGISTRY_STORE)
  @ConditionalOnMissingBean(name = REGISTRY_STORE)
  GraphStore memoryStore(Environment environment) {
    return new MemoryStore(StoreSettings.fromEnvironment(environment).precision());
  }

  @Configuration(proxyBeanMethods = false)
  @Conditional(OnClusterCondition.class)
  @Import({SslAutoConfiguration.class, CassandraAutoConfiguration.class})
  static class ClusterConfiguration {
    @Bean(REGISTRY_STORE)
    ClusterStore clusterStore(Environment environment, ObjectProvider<CqlSessionBuilder> builders) {
      StoreSettings settings = StoreSettings.fromEnvironment(environment);
      // Statements name their keyspace, which need not exist yet.
      CassandraStore cluster =
          new CassandraStore(
              () -> builders.getObject().withKeyspace((String) null).build(), settings.cluster());
      return new ClusterStore(cluster, settings.mirrorBytes(), settings.rowBudget());
    }

    @Bean
    HealthIndicator clusterHealthIndicator(ClusterStore store) {
      return store::checkHealth;
    }
  }

  static final class OnClusterCondition implements Condition {
    @Override
    public boolean matches(ConditionContext context, AnnotatedTypeMetadata annotated) {
      return !StoreSettings.fromEnvironment(context.getEnvironment()).name().equals("memory");
    }
  }
}

package org.watergraph;

import java.time.Duration;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.web.server.WebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import org.springframework.validation.Validator;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.watergraph.graph.GraphStore;
import org.watergraph.ingest.DemoNetwork;
import org.watergraph.ingest.PreparedImport;
import org.watergraph.registry.Registry;
import org.watergraph.registry.schema.RegistryProperties;
import org.watergraph.registry.schema.RegistrySettings;
import org.watergraph.store.StoreConfiguration;
import org.watergraph.sync.ReplicationService;

/** Wires the registry to the graph store. */
@Configuration(proxyBeanMethods = false)
class ApplicationConfiguration {

  @Bean
  Registry registry(Environment environment) {
    return new Registry(RegistrySettings.fromEnvironment(environment));
  }

  @Bean
  ReplicationService replicationService(
      Registry registry,
      @Qualifier(StoreConfiguration.REGISTRY_STORE) GraphStore store,
      RegistryProperties properties) {
    Runnable initializer = () -> importDemoIfEmpty(registry);
    if (registry.isFile()) {
      // A database server may become available later, but a file error must fail the startup.
      initializer.run();
    }
    Duration retention = properties.registry().retention();
    return new ReplicationService(
        registry.getChangeFeed(), store.getReplicas(), retention, initializer);
  }

  private static void importDemoIfEmpty(Registry registry) {
    if (registry.needsDemo()) {
      try (PreparedImport demo = DemoNetwork.readRecords()) {
        registry.importDemoIfEmpty(demo);
      }
    }
  }

  /** Creates {@code replication} before the web layer, so that the seed runs concurrently. */
  @Bean
  WebServerFactoryCustomizer<WebServerFactory> earlyReplicationStarter(
      ReplicationService replication) {
    return factory -> {};
  }

  /** Controllers check their own input. Without this, Spring would start Hibernate Validator. */
  @Bean
  WebMvcConfigurer noBeanValidation() {
    return new WebMvcConfigurer() {
      @Override
      public Validator getValidator() {
        return Validator.forInstanceOf(Object.class, (target, errors) -> {});
      }
    };
  }

  /** Reports readiness. */
  @Bean
  HealthIndicator graphHealthIndicator(GraphStore store) {
    return () -> (store.isReady() ? Health.up() : Health.outOfService()).build();
  }

  /** Reports DOWN while a permanent failure may block replication. */
  @Bean
  HealthIndicator syncHealthIndicator(ReplicationService replication) {
    return () ->
        (replication.getPermanentFailure().isEmpty() ? Health.up() : Health.down()).build();
  }

  @Bean
  HealthIndicator registryHealthIndicator(ReplicationService replication) {
    return () -> (replication.isRegistryAvailable() ? Health.up() : Health.down()).build();
  }
}

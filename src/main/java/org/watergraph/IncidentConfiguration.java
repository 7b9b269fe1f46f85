package org.watergraph;

import java.time.Clock;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Primary;
import org.springframework.core.env.Environment;
import org.watergraph.graph.GraphStore;
import org.watergraph.operations.OperationsProperties;
import org.watergraph.service.FieldPositionService;
import org.watergraph.service.FieldStateGraphStore;
import org.watergraph.service.FieldStateService;
import org.watergraph.service.IncidentBackupService;
import org.watergraph.service.IncidentService;
import org.watergraph.service.InterruptionService;
import org.watergraph.store.StoreConfiguration;
import org.watergraph.sync.ReplicationService;

/** Applies field state to the graph store, and wires the incident services to the store beneath. */
@Configuration(proxyBeanMethods = false)
class IncidentConfiguration {
  /** Follows the registry, whose creation makes the data directory. */
  @Bean
  FieldStateService fieldStateService(Environment environment, ReplicationService replication) {
    return new FieldStateService(OperationsProperties.openDatabase(environment));
  }

  @Bean
  IncidentBackupService incidentBackupService(Environment environment) {
    return new IncidentBackupService(OperationsProperties.openDatabase(environment));
  }

  /** The store that every query uses. */
  @Bean
  @Primary
  FieldStateGraphStore fieldStateGraphStore(
      @Qualifier(StoreConfiguration.REGISTRY_STORE) GraphStore store,
      FieldStateService fieldStates) {
    return new FieldStateGraphStore(store, fieldStates);
  }

  @Bean
  IncidentService incidentService(FieldStateGraphStore store, FieldStateService fieldStates) {
    return new IncidentService(store.getRegistryStore(), fieldStates, Clock.systemUTC());
  }

  @Bean
  InterruptionService interruptionService(
      FieldStateGraphStore store, FieldStateService fieldStates) {
    return new InterruptionService(store.getRegistryStore(), fieldStates, Clock.systemUTC());
  }

  @Bean
  FieldPositionService fieldPositionService(
      FieldStateGraphStore store, FieldStateService fieldStates) {
    return new FieldPositionService(store.getRegistryStore(), fieldStates);
  }

  /** Reports DOWN while field state cannot be refreshed, since queries may then miss a closure. */
  @Bean
  HealthIndicator operationsHealthIndicator(FieldStateService fieldStates) {
    return () -> (fieldStates.getFailure() == null ? Health.up() : Health.down()).build();
  }
}

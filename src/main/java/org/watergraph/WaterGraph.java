package org.watergraph;

import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.autoconfigure.aop.AopAutoConfiguration;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration;
import org.springframework.boot.jdbc.autoconfigure.DataSourceTransactionManagerAutoConfiguration;
import org.springframework.boot.persistence.autoconfigure.PersistenceExceptionTranslationAutoConfiguration;
import org.springframework.boot.transaction.autoconfigure.TransactionAutoConfiguration;
import org.springframework.boot.validation.autoconfigure.ValidationAutoConfiguration;
import org.watergraph.cli.RootCommand;
import org.watergraph.operations.OperationsProperties;
import org.watergraph.registry.schema.RegistryProperties;
import org.watergraph.store.StoreProperties;
import org.watergraph.web.gremlin.GremlinSettings;
import org.watergraph.web.limits.RequestLimits;
import org.watergraph.web.page.TileSettings;
import org.watergraph.web.records.EventSettings;
import org.watergraph.web.security.AccessSettings;

/**
 * The application entry point. The registry manages its own connections and transactions, because
 * commands use it without Spring. The other excluded auto-configurations are unused and would slow
 * every start. The settings records are listed, not scanned, so that commands can read the list.
 */
@SpringBootApplication(
    exclude = {
      DataSourceAutoConfiguration.class,
      DataSourceTransactionManagerAutoConfiguration.class,
      TransactionAutoConfiguration.class,
      PersistenceExceptionTranslationAutoConfiguration.class,
      AopAutoConfiguration.class,
      ValidationAutoConfiguration.class
    },
    excludeName =
        "org.springframework.boot.actuate.autoconfigure.endpoint.jackson.Jackson2EndpointAutoConfiguration",
    proxyBeanMethods = false)
@EnableConfigurationProperties({
  AccessSettings.class,
  EventSettings.class,
  GremlinSettings.class,
  OperationsProperties.class,
  RegistryProperties.class,
  RequestLimits.class,
  StoreProperties.class,
  TileSettings.class
})
public class WaterGraph {
  public static void main(String[] args) {
    // Background pre-initialization would compete with the seed for CPU.
    System.setProperty("spring.backgroundpreinitializer.ignore", "true");
    System.exit(RootCommand.executeCommand(WaterGraph.class, args));
  }
}

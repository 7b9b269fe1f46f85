package org.watergraph.web.metrics;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.function.ToDoubleFunction;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.micrometer.observation.autoconfigure.ObservationAutoConfiguration;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.boot.webmvc.autoconfigure.WebMvcObservationAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.watergraph.common.ServiceUnavailableException;
import org.watergraph.graph.GraphStore;
import org.watergraph.graph.GraphSummary;
import org.watergraph.graph.GraphView;
import org.watergraph.sync.ReplicationService;

/** Excludes Spring's request observation, which takes longer than a small query. */
@Configuration(proxyBeanMethods = false)
@ImportAutoConfiguration(
    exclude = {ObservationAutoConfiguration.class, WebMvcObservationAutoConfiguration.class})
class MetricsConfiguration {

  /** Tomcat is created before the meter registry is configured. */
  @Bean
  WebServerFactoryCustomizer<TomcatServletWebServerFactory> tomcatLatencyCustomizer(
      ObjectProvider<MeterRegistry> meters) {
    return tomcat -> tomcat.addEngineValves(new LatencyValve(meters::getObject));
  }

  @Bean
  MeterBinder graphMeters(GraphStore store, ReplicationService replication) {
    return meters -> {
      Gauge.builder("watergraph.sync.lag", () -> replication.getLag().toMillis() / 1000.0)
          .baseUnit("seconds")
          .register(meters);
      Gauge.builder("watergraph.registry.up", () -> replication.isRegistryAvailable() ? 1 : 0)
          .register(meters);
      Gauge.builder("watergraph.graph.ready", () -> store.isReady() ? 1 : 0).register(meters);
      Gauge.builder("watergraph.graph.assets", () -> readGauge(store, GraphSummary::assets))
          .register(meters);
      Gauge.builder("watergraph.graph.pipes", () -> readGauge(store, GraphSummary::pipes))
          .register(meters);
      Gauge.builder("watergraph.graph.version", () -> readGauge(store, GraphSummary::version))
          .register(meters);
    };
  }

  private static double readGauge(GraphStore store, ToDoubleFunction<GraphSummary> metric) {
    try {
      return metric.applyAsDouble(store.executeQuery(GraphView::getSummary));
    } catch (ServiceUnavailableException e) {
      return Double.NaN;
    }
  }
}

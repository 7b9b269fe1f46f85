package org.watergraph.web.limits;

import org.apache.catalina.core.StandardHost;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.boot.web.server.autoconfigure.ServerProperties;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.boot.webmvc.autoconfigure.error.ErrorMvcAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.filter.RequestContextFilter;

/** Applies the limits to Tomcat. Its other limits are in {@code settings/operations.yaml}. */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties(RequestLimits.class)
@ImportAutoConfiguration(exclude = ErrorMvcAutoConfiguration.class)
class LimitsConfiguration {

  @Bean
  AdmissionController admissionController(RequestLimits limits) {
    return new AdmissionController(limits);
  }

  /** Runs after authentication, so that an unauthenticated body reserves no heap. */
  @Bean
  LimitsFilter limitsFilter(RequestLimits limits) {
    return new LimitsFilter(limits);
  }

  @Bean
  WebServerFactoryCustomizer<TomcatServletWebServerFactory> tomcatLimitsCustomizer(
      AdmissionController admissionController, ServerProperties server) {
    return tomcat -> {
      tomcat.addContextValves(new DeadlineValve(admissionController));
      // curl -d sends every body with a form content type, but no endpoint takes a form.
      tomcat.addConnectorCustomizers(connector -> connector.setParseBodyMethods(""));
      // With the default of 8 KB, a large response spends a fifth of its time in system calls.
      tomcat.addConnectorCustomizers(
          connector -> connector.setProperty("socket.appWriteBufSize", "32768"));
      tomcat.addContextCustomizers(
          context -> {
            StandardHost host = (StandardHost) context.getParent();
            host.setErrorReportValveClass(ProblemValve.class.getName());
            host.getPipeline()
                .addValve(new ProblemValve(server.getMaxHttpRequestHeaderSize().toBytes()));
          });
    };
  }

  /** Spring Boot would run this filter on every request, though nothing here needs it. */
  @Bean
  FilterRegistrationBean<RequestContextFilter> disabledRequestContextFilter() {
    var registration = new FilterRegistrationBean<>(new RequestContextFilter());
    registration.setEnabled(false);
    return registration;
  }
}

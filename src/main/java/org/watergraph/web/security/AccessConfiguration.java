package org.watergraph.web.security;

import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springdoc.core.utils.SpringDocUtils;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.security.autoconfigure.UserDetailsServiceAutoConfiguration;
import org.springframework.boot.security.autoconfigure.actuate.web.servlet.ManagementWebSecurityAutoConfiguration;
import org.springframework.boot.security.autoconfigure.web.servlet.ServletWebSecurityAutoConfiguration;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.Ordered;
import org.springframework.core.env.Environment;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.watergraph.service.AuthenticatedUser;
import org.watergraph.web.page.TileSettings;

/**
 * Registers {@link CrossSiteFilter} as the first filter, and disables Spring Boot's default login.
 */
@Configuration(proxyBeanMethods = false)
@ImportAutoConfiguration(
    exclude = {
      ServletWebSecurityAutoConfiguration.class,
      ManagementWebSecurityAutoConfiguration.class,
      UserDetailsServiceAutoConfiguration.class
    })
class AccessConfiguration {
  private static final Logger LOG = LoggerFactory.getLogger(AccessConfiguration.class);

  @Bean
  AccessPolicy accessPolicy(Environment environment) {
    AccessPolicy policy = AccessPolicy.fromEnvironment(environment);
    if (!policy.needsLogin() && !(policy.loopback() && policy.hosts().isEmpty())) {
      LOG.warn("There is no login: whoever reaches this server can read and replace the network");
    }
    policy.secrets().stream()
        .filter(Secret::isGuessable)
        .forEach(secret -> LOG.warn("{} is short enough to be guessed", secret));
    return policy;
  }

  /** A generated password is printed to the console only, never to a log file. */
  @Bean
  CredentialAuthenticator credentialAuthenticator(AccessPolicy policy) {
    return new CredentialAuthenticator(policy, System.out::println);
  }

  @Bean
  WebMvcConfigurer authenticatedUserConfigurer(AccessPolicy policy) {
    SpringDocUtils.getConfig().addRequestWrapperToIgnore(AuthenticatedUser.class);
    return new WebMvcConfigurer() {
      @Override
      public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
        resolvers.add(new AuthenticatedUserResolver(policy.needsLogin()));
      }
    };
  }

  @Bean
  FilterRegistrationBean<CrossSiteFilter> crossSiteFilter(AccessPolicy policy, TileSettings tiles) {
    var registration =
        new FilterRegistrationBean<>(new CrossSiteFilter(policy, tiles.findOrigin()));
    registration.setOrder(Ordered.HIGHEST_PRECEDENCE);
    return registration;
  }
}

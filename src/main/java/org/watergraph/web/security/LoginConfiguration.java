package org.watergraph.web.security;

import jakarta.servlet.http.HttpServletRequest;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.type.AnnotatedTypeMetadata;
import org.springframework.http.HttpMethod;
import org.springframework.security.authentication.AuthenticationManagerResolver;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.authorization.AuthorizationDecision;
import org.springframework.security.config.ObjectPostProcessor;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configuration.EnableWebSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.authority.AuthorityUtils;
import org.springframework.security.oauth2.client.web.HttpSessionOAuth2AuthorizedClientRepository;
import org.springframework.security.oauth2.client.web.OAuth2AuthorizationRequestRedirectFilter;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.authentication.AuthenticationFilter;
import org.springframework.security.web.authentication.www.BasicAuthenticationConverter;
import org.springframework.security.web.authentication.www.BasicAuthenticationFilter;
import org.springframework.web.servlet.config.annotation.ViewControllerRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/**
 * Configures Spring Security. It is not loaded when no login is required, because it adds latency.
 */
@Configuration(proxyBeanMethods = false)
@Conditional(LoginConfiguration.LoginRequiredCondition.class)
@EnableWebSecurity
class LoginConfiguration implements WebMvcConfigurer {
  private static final String BEARER_PREFIX = "Bearer ";
  private static final BasicAuthenticationConverter BASIC_CONVERTER =
      new BasicAuthenticationConverter();

  /** The sign-in page and the static files that it loads. */
  private static final String[] LOGIN_PAGE_PATHS = {
    AuthFailureHandler.LOGIN_PATH,
    SessionController.METHODS_PATH,
    "/app/login.js",
    "/ui/dom.js",
    "/i18n/**",
    "/styles/**",
    "/vendor/inter/**",
    "/icon.svg"
  };

  static final class LoginRequiredCondition implements Condition {
    @Override
    public boolean matches(ConditionContext context, AnnotatedTypeMetadata type) {
      return AccessPolicy.fromEnvironment(context.getEnvironment()).needsLogin();
    }
  }

  @Bean
  SecurityFilterChain securityFilterChain(
      HttpSecurity http, AccessPolicy policy, CredentialAuthenticator authenticator) {
    OpenIdProvider openId = policy.openId();
    AuthFailureHandler failureHandler = new AuthFailureHandler(openId);
    // CrossSiteFilter replaces the CSRF and header filters.
    http.csrf(AbstractHttpConfigurer::disable)
        .headers(AbstractHttpConfigurer::disable)
        .logout(AbstractHttpConfigurer::disable)
        .requestCache(AbstractHttpConfigurer::disable)
        .addFilterAt(
            createAuthenticationFilter(authenticator, failureHandler),
            BasicAuthenticationFilter.class)
        .exceptionHandling(
            failures ->
                failures
                    .authenticationEntryPoint(failureHandler)
                    .accessDeniedHandler(failureHandler))
        .authorizeHttpRequests(
            paths ->
                paths
                    .requestMatchers(AccessPolicy.PROBE_PATHS.toArray(String[]::new))
                    .permitAll()
                    .requestMatchers(HttpMethod.GET, LOGIN_PAGE_PATHS)
                    .permitAll()
                    .requestMatchers(HttpMethod.DELETE, SessionController.SESSION_PATH)
                    .permitAll()
                    .anyRequest()
                    .access((user, context) -> authorizeRequest(user.get(), context.getRequest())));
    if (openId != null) {
      configureIssuerLogin(http, openId, failureHandler);
    }
    return http.build();
  }

  @Override
  public void addViewControllers(ViewControllerRegistry views) {
    views.addViewController(AuthFailureHandler.LOGIN_PATH).setViewName("forward:/login.html");
  }

  private static AuthorizationDecision authorizeRequest(
      Authentication user, HttpServletRequest request) {
    return new AuthorizationDecision(
        AuthorityUtils.authorityListToSet(user.getAuthorities())
            .contains(AccessPolicy.getRequiredPermission(request).name()));
  }

  private static AuthenticationFilter createAuthenticationFilter(
      CredentialAuthenticator authenticator, AuthFailureHandler failureHandler) {
    CredentialVerifier verifier = new CredentialVerifier(authenticator);
    AuthenticationManagerResolver<HttpServletRequest> resolver =
        request -> credential -> verifier.authenticateRequest(request, credential);
    AuthenticationFilter filter =
        new AuthenticationFilter(resolver, LoginConfiguration::extractCredential);
    filter.setSuccessHandler(CredentialVerifier::setDeviceCookie);
    filter.setFailureHandler(failureHandler);
    return filter;
  }

  private static @Nullable Authentication extractCredential(HttpServletRequest request) {
    String header = request.getHeader("Authorization");
    return header != null && header.regionMatches(true, 0, BEARER_PREFIX, 0, BEARER_PREFIX.length())
        ? UsernamePasswordAuthenticationToken.unauthenticated(
            "client", header.substring(BEARER_PREFIX.length()).strip())
        : BASIC_CONVERTER.convert(request);
  }

  /** The sign-in page keeps the requested URL, because only a browser knows its fragment. */
  private static void configureIssuerLogin(
      HttpSecurity http, OpenIdProvider openId, AuthFailureHandler failureHandler) {
    http.oauth2Login(
        login ->
            login
                .loginPage(AuthFailureHandler.ISSUER_LOGIN_PATH)
                .clientRegistrationRepository(
                    id ->
                        id.equals(OpenIdProvider.REGISTRATION_ID)
                            ? openId.getClientRegistration()
                            : null)
                .authorizedClientRepository(new HttpSessionOAuth2AuthorizedClientRepository())
                .userInfoEndpoint(users -> users.oidcUserService(openId::loadUser))
                .successHandler(
                    (request, response, user) -> {
                      SessionController.extendSession(request.getSession());
                      response.sendRedirect(
                          request.getContextPath()
                              + AuthFailureHandler.LOGIN_PATH
                              + "?state=signed-in");
                    })
                .failureHandler(failureHandler)
                .withObjectPostProcessor(createFailureHandlerSetter(failureHandler)));
  }

  /** By default, the redirect filter responds with 500 while the issuer is unavailable. */
  private static ObjectPostProcessor<OAuth2AuthorizationRequestRedirectFilter>
      createFailureHandlerSetter(AuthFailureHandler failureHandler) {
    return new ObjectPostProcessor<OAuth2AuthorizationRequestRedirectFilter>() {
      @Override
      public <F extends OAuth2AuthorizationRequestRedirectFilter> F postProcess(F filter) {
        filter.setAuthenticationFailureHandler(failureHandler);
        return filter;
      }
    };
  }
}

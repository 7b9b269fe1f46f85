package org.watergraph.web.security;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.security.core.Authentication;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.watergraph.service.AuthenticatedUser;

/** Supplies a controller's {@link AuthenticatedUser} parameter. */
record AuthenticatedUserResolver(boolean needsLogin) implements HandlerMethodArgumentResolver {
  @Override
  public boolean supportsParameter(MethodParameter parameter) {
    return parameter.getParameterType() == AuthenticatedUser.class;
  }

  @Override
  public AuthenticatedUser resolveArgument(
      MethodParameter parameter,
      @Nullable ModelAndViewContainer container,
      NativeWebRequest request,
      @Nullable WebDataBinderFactory binderFactory) {
    if (!needsLogin) {
      return AuthenticatedUser.ANONYMOUS;
    }
    Authentication authentication =
        (Authentication) Objects.requireNonNull(request.getUserPrincipal());
    return authentication.getPrincipal() instanceof OpenIdUser principal
        ? principal.getUser()
        : (AuthenticatedUser) Objects.requireNonNull(authentication.getPrincipal());
  }
}

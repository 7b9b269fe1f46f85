package org.watergraph.web;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.security.authentication.AuthenticationServiceException;
import org.springframework.security.authentication.BadCredentialsException;
import org.springframework.security.core.AuthenticationException;
import org.springframework.security.oauth2.core.OAuth2AuthenticationException;
import org.springframework.web.ErrorResponse;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.common.ServiceUnavailableException;
import org.watergraph.gremlin.InvalidQueryException;
import org.watergraph.incident.FloodingException;
import org.watergraph.simulation.SimulationException;
import org.watergraph.trace.NoSupplyException;

/** The mapping from an exception to an RFC 9457 problem, for controllers, filters and Tomcat. */
public final class ProblemMapper {
  private ProblemMapper() {}

  /** An unexpected exception maps to 500 without its message, which may quote a secret. */
  public static ProblemDetail toProblem(@Nullable Throwable exception) {
    return switch (exception) {
      case InvalidRequestException e -> mapInvalidRequest(e);
      case ServiceUnavailableException e ->
          createProblem(HttpStatus.SERVICE_UNAVAILABLE, e.getMessage());
      case OutOfMemoryError e ->
          createProblem(HttpStatus.SERVICE_UNAVAILABLE, "The server has too little heap for this");
      case InvalidParameterException e ->
          createProblem(
              HttpStatus.valueOf(e.getErrorCode()),
              "query: is not name=value pairs in percent-encoded UTF-8");
      case ErrorResponse e -> e.getBody();
      case AuthenticationException e -> mapAuthenticationFailure(e);
      case null, default ->
          createProblem(HttpStatus.INTERNAL_SERVER_ERROR, "The server failed. Its log says why.");
    };
  }

  /** Sets the status and headers for {@code problem}, and removes any download file name. */
  public static void setHeaders(ProblemDetail problem, HttpServletResponse response) {
    response.setStatus(problem.getStatus());
    response.setHeader(HttpHeaders.CONTENT_DISPOSITION, null);
    if (problem.getStatus() == HttpStatus.SERVICE_UNAVAILABLE.value()) {
      response.setHeader(HttpHeaders.RETRY_AFTER, "1");
    }
  }

  private static ProblemDetail mapInvalidRequest(InvalidRequestException exception) {
    HttpStatus status =
        switch (exception.getKind()) {
          case BAD_INPUT -> HttpStatus.BAD_REQUEST;
          case UNKNOWN_ID -> HttpStatus.NOT_FOUND;
          case CONFLICT -> HttpStatus.CONFLICT;
          case TOO_LARGE -> HttpStatus.CONTENT_TOO_LARGE;
          case UNPROCESSABLE -> HttpStatus.UNPROCESSABLE_CONTENT;
        };
    ProblemDetail problem = createProblem(status, exception.getMessage());
    if (exception instanceof NoSupplyException) {
      problem.setProperty("code", "no_supply");
    } else if (exception instanceof SimulationException fault) {
      problem.setProperty("id", fault.getElementId());
      problem.setProperty("time_h", fault.getTimeH());
    } else if (exception instanceof InvalidQueryException invalidQuery) {
      problem.setProperty("diagnostic", invalidQuery.getDiagnostic());
    } else if (exception instanceof FloodingException flooding) {
      problem.setProperty("code", "flooding");
      problem.setProperty("incidents", flooding.getIncidentIds());
    }
    return problem;
  }

  private static ProblemDetail mapAuthenticationFailure(AuthenticationException exception) {
    if (exception instanceof AuthenticationServiceException
        || exception.getCause() instanceof AuthenticationServiceException
        || NestedExceptionUtils.getMostSpecificCause(exception) instanceof IOException) {
      return createProblem(HttpStatus.SERVICE_UNAVAILABLE, "The login service cannot be reached");
    }
    if (exception instanceof BadCredentialsException) {
      return createProblem(
          HttpStatus.UNAUTHORIZED, "Authorization: the token or password is wrong, or has expired");
    }
    String reason =
        exception instanceof OAuth2AuthenticationException e
            ? e.getError().getErrorCode()
            : "unknown";
    return createProblem(
        HttpStatus.UNAUTHORIZED, "The login failed (" + reason + "). Open the map to try again.");
  }

  private static ProblemDetail createProblem(HttpStatus status, @Nullable String detail) {
    return ProblemDetail.forStatusAndDetail(status, detail);
  }
}

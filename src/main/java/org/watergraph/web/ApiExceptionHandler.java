package org.watergraph.web;

import jakarta.servlet.http.HttpServletResponse;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.ProblemDetail;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.context.request.WebRequest;
import org.springframework.web.servlet.mvc.method.annotation.ResponseEntityExceptionHandler;
import org.springframework.web.servlet.resource.NoResourceFoundException;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.common.ServiceUnavailableException;

/** Responds to a controller's exception with its problem detail. */
@RestControllerAdvice
class ApiExceptionHandler extends ResponseEntityExceptionHandler {
  private static final Logger LOG = LoggerFactory.getLogger(ApiExceptionHandler.class);

  @ExceptionHandler
  ProblemDetail handleInvalidRequest(
      InvalidRequestException exception, HttpServletResponse response) {
    return prepareProblem(exception, response);
  }

  @ExceptionHandler
  ProblemDetail handleServiceUnavailable(
      ServiceUnavailableException exception, HttpServletResponse response) {
    LOG.debug("The request failed with 503", exception);
    return prepareProblem(exception, response);
  }

  /** Replaces Spring's message, which describes every unknown path as a missing static resource. */
  @Override
  protected @Nullable ResponseEntity<Object> handleNoResourceFoundException(
      NoResourceFoundException exception,
      HttpHeaders headers,
      HttpStatusCode status,
      WebRequest request) {
    exception
        .getBody()
        .setDetail(
            "There is nothing at /%s. /swagger-ui.html lists the API."
                .formatted(exception.getResourcePath()));
    return super.handleNoResourceFoundException(exception, headers, status, request);
  }

  private static ProblemDetail prepareProblem(
      RuntimeException cause, HttpServletResponse response) {
    if (response.isCommitted()) {
      // An unhandled exception makes the server close the connection, so that a truncated response
      // never looks complete.
      throw cause;
    }
    response.resetBuffer();
    ProblemDetail problem = ProblemMapper.toProblem(cause);
    ProblemMapper.setHeaders(problem, response);
    return problem;
  }
}

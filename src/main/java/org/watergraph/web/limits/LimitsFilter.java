package org.watergraph.web.limits;

import static java.nio.charset.StandardCharsets.US_ASCII;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.apache.coyote.CloseNowException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.ProblemDetail;
import org.springframework.util.StringUtils;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.common.ServiceUnavailableException;
import org.watergraph.web.ProblemMapper;

/** Limits the size of a request body, and marks a response that fails after it was committed. */
final class LimitsFilter extends HttpFilter {
  static final String IMPORT_PATH = "/api/import";

  private static final Logger LOG = LoggerFactory.getLogger(LimitsFilter.class);

  /**
   * Closing the connection is not enough: some clients keep the partial body, and under HTTP/1.0
   * every response ends that way. This suffix is invalid in both JSON and CSV.
   */
  private static final byte[] INCOMPLETE_MARKER =
      "\n\"INCOMPLETE: this answer failed part way. Ask again.\n".getBytes(US_ASCII);

  private final RequestBodyLimiter bodyLimiter;

  LimitsFilter(RequestLimits limits) {
    bodyLimiter = new RequestBodyLimiter(limits);
  }

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    try {
      receiveAndContinue(request, response, chain);
    } catch (ServletException | RuntimeException | OutOfMemoryError e) {
      Throwable cause = e instanceof ServletException && e.getCause() != null ? e.getCause() : e;
      if (cause instanceof RequestBodyLimiter.BodyReadException) {
        LOG.debug("A request body was truncated or stalled; Tomcat responds with 400 or 408", e);
        return;
      }
      if (response.isCommitted()) {
        throw abortResponse(request, response, cause);
      }
      response.resetBuffer();
      ProblemDetail problem = ProblemMapper.toProblem(cause);
      if (problem.getStatus() == HttpServletResponse.SC_INTERNAL_SERVER_ERROR) {
        throw e;
      }
      if (cause instanceof OutOfMemoryError) {
        LOG.warn("{} ran out of heap. Give Java more with -Xmx.", request.getRequestURI());
      }
      response.sendError(problem.getStatus(), problem.getDetail());
    }
  }

  private void receiveAndContinue(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    if (StringUtils.startsWithIgnoreCase(request.getContentType(), "multipart/")) {
      if (MultipartReader.receiveParts(request, response)) {
        chain.doFilter(request, response);
      }
    } else if (request.getContentLengthLong() > 0
        || request.getHeader("Transfer-Encoding") != null) {
      try (RequestBodyLimiter.Reservation reservation = bodyLimiter.admitBody(request)) {
        chain.doFilter(request, response);
      }
    } else {
      chain.doFilter(request, response);
    }
  }

  private static CloseNowException abortResponse(
      HttpServletRequest request, HttpServletResponse response, Throwable cause) {
    if (cause instanceof ServiceUnavailableException || cause instanceof InvalidRequestException) {
      LOG.info("Aborted the response to {}: {}", request.getRequestURI(), cause.getMessage());
    } else {
      LOG.error("Aborted the response to {}", request.getRequestURI(), cause);
    }
    try {
      response.getOutputStream().write(INCOMPLETE_MARKER);
    } catch (IOException e) {
      LOG.debug("The client disconnected", e);
    }
    // Tomcat flushes the response and closes the connection, without logging again.
    return new CloseNowException(cause);
  }
}

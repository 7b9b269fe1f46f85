package org.watergraph.web.limits;

import java.io.IOException;
import java.io.Writer;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ErrorReportValve;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ProblemDetail;
import org.springframework.util.StringUtils;
import org.watergraph.web.ProblemMapper;
import tools.jackson.databind.json.JsonMapper;

/** Writes an RFC 9457 problem for each error that has no body yet: a filter's, or Tomcat's own. */
final class ProblemValve extends ErrorReportValve {
  private record ProblemBody(@Nullable String title, int status, @Nullable String detail) {}

  private final long maxHeaderBytes;

  ProblemValve(long maxHeaderBytes) {
    this.maxHeaderBytes = maxHeaderBytes;
  }

  @Override
  protected void report(Request request, Response response, @Nullable Throwable failure) {
    if (response.getStatus() < 400 || response.getContentWritten() > 0) {
      return;
    }
    response.setErrorReported();
    ProblemDetail problem = describeError(response.getStatus(), response.getMessage(), failure);
    ProblemMapper.setHeaders(problem, response);
    response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
    response.setCharacterEncoding("UTF-8");
    try {
      Writer out = response.getReporter();
      if (out != null) {
        out.write(
            JsonMapper.shared()
                .writeValueAsString(
                    new ProblemBody(problem.getTitle(), problem.getStatus(), problem.getDetail())));
        response.finishResponse();
      }
    } catch (IOException e) {
      getContainer().getLogger().debug("The client disconnected", e);
    }
  }

  /** Never uses an exception's message, which may quote a header that contains a secret. */
  private ProblemDetail describeError(
      int code, @Nullable String message, @Nullable Throwable failure) {
    HttpStatus status = HttpStatus.valueOf(code);
    if (status == HttpStatus.INTERNAL_SERVER_ERROR) {
      return ProblemMapper.toProblem(failure);
    }
    if (failure instanceof IllegalArgumentException
        && String.valueOf(failure.getMessage()).endsWith("too large")) {
      return ProblemDetail.forStatusAndDetail(
          HttpStatus.CONTENT_TOO_LARGE,
          "The URL and headers are larger than the limit of " + maxHeaderBytes + " bytes");
    }

    if (failure == null && StringUtils.hasText(message)) {
      return ProblemDetail.forStatusAndDetail(status, message);
    }
    return ProblemDetail.forStatusAndDetail(
        status,
        switch (status) {
          case BAD_REQUEST ->
              "The request is cut short or is not valid HTTP. In a URL, spaces, quotes, brackets"
                  + " and the like must be percent-encoded.";
          case REQUEST_TIMEOUT -> RequestBodyLimiter.TIMEOUT_MESSAGE;
          default -> status.getReasonPhrase();
        });
  }
}

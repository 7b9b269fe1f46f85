package org.watergraph.web.limits;

import static jakarta.servlet.http.HttpServletResponse.SC_BAD_REQUEST;
import static jakarta.servlet.http.HttpServletResponse.SC_UNSUPPORTED_MEDIA_TYPE;

import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.file.FileSystemException;
import org.apache.tomcat.util.http.fileupload.impl.FileCountLimitExceededException;
import org.apache.tomcat.util.http.fileupload.impl.SizeException;
import org.springframework.core.NestedExceptionUtils;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.common.ServiceUnavailableException;

/** Makes Tomcat store an upload on disk, and reports the cause of a failure instead of a 500. */
final class MultipartReader {
  private MultipartReader() {}

  /** Returns false if an error response has been sent. */
  static boolean receiveParts(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    if (!request.getServletPath().equals(LimitsFilter.IMPORT_PATH)) {
      response.sendError(SC_UNSUPPORTED_MEDIA_TYPE, "Content-Type: only an import takes files");
      return false;
    }
    try {
      request.getParts();
      return true;
    } catch (IOException | ServletException | RuntimeException e) {
      Throwable cause = NestedExceptionUtils.getMostSpecificCause(e);
      if (cause instanceof SizeException size) {
        throw InvalidRequestException.forTooLarge(
            "files: are past the limit of " + size.getPermittedSize() + " bytes");
      }
      if (cause instanceof FileCountLimitExceededException count) {
        throw InvalidRequestException.forTooLarge(
            "files: give at most " + count.getLimit() + ", or zip them");
      }
      // Tomcat has already responded to a connection failure; format errors are subclasses.
      if (response.isCommitted()) {
        return false;
      }
      if (cause.getClass() == IOException.class || cause instanceof FileSystemException) {
        throw new ServiceUnavailableException(
            "The upload could not be stored: " + cause.getMessage(), e);
      }
      response.sendError(SC_BAD_REQUEST, "body: is not a multipart upload: " + cause.getMessage());
      return false;
    }
  }
}

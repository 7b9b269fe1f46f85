package org.watergraph.web.limits;

import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ValveBase;
import org.watergraph.common.Deadline;

/**
 * Opens a deadline around each request. It is a Tomcat valve, because a servlet can detect a
 * disconnected client only by writing to it.
 */
final class DeadlineValve extends ValveBase {
  private final AdmissionController admissionController;

  DeadlineValve(AdmissionController admissionController) {
    super(true);
    this.admissionController = admissionController;
  }

  @Override
  public void invoke(Request request, Response response) throws IOException, ServletException {
    ClientConnection connection = new ClientConnection(request.getCoyoteRequest());
    connection.attachTo(request);
    // Imports have no deadline: their duration depends on the files, and they run serially.
    if (request.getServletPath().startsWith(LimitsFilter.IMPORT_PATH)) {
      getNext().invoke(request, response);
    } else {
      try (Deadline deadline =
          admissionController.openDeadline(connection::isDisconnected, response::isCommitted)) {
        getNext().invoke(request, response);
      }
    }
    if (response.getStatus() == HttpServletResponse.SC_REQUEST_TIMEOUT) {
      connection.stopReading();
    }
  }
}

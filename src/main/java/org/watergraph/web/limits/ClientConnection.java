package org.watergraph.web.limits;

import jakarta.servlet.ServletRequest;
import org.apache.coyote.ActionCode;
import org.apache.coyote.Request;

/** Non-blocking access to the socket of a request, which only Tomcat's internal API provides. */
record ClientConnection(Request request) {
  private static final String ATTRIBUTE = ClientConnection.class.getName();

  static ClientConnection forRequest(ServletRequest request) {
    return (ClientConnection) request.getAttribute(ATTRIBUTE);
  }

  void attachTo(ServletRequest servletRequest) {
    servletRequest.setAttribute(ATTRIBUTE, this);
  }

  /** Returns whether a read would return immediately, with data or end of stream. */
  boolean isReadable() {
    return isReadable(true);
  }

  /**
   * A closed socket stays readable but yields no data. Real data, such as a pipelined request,
   * moves into Tomcat's buffer, so a second probe finds the socket empty or the buffer non-empty.
   */
  boolean isDisconnected() {
    boolean readable = isReadable(true);
    return readable && isReadable(true) && !isReadable(false);
  }

  /** Closes the connection after the response, instead of draining the rest of the body. */
  void stopReading() {
    request.action(ActionCode.DISABLE_SWALLOW_INPUT, null);
  }

  private boolean isReadable(boolean probeSocket) {
    request.action(ActionCode.AVAILABLE, probeSocket);
    return request.getAvailable() > 0;
  }
}

package org.watergraph.web.gremlin;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.springframework.web.socket.BinaryMessage;
import org.springframework.web.socket.CloseStatus;
import org.springframework.web.socket.WebSocketSession;
import org.springframework.web.socket.handler.BinaryWebSocketHandler;
import org.watergraph.gremlin.GremlinExecutor;
import org.watergraph.gremlin.GremlinLimits;

/**
 * The WebSocket endpoint for TinkerPop's drivers. A driver pipelines requests on one connection, so
 * each is handled on its own thread.
 */
final class DriverWebSocketHandler extends BinaryWebSocketHandler {
  private static final int MAX_CONNECTIONS = 64;

  /** At this many pending requests, a connection is not read until one completes. */
  private static final int MAX_IN_FLIGHT = 8;

  private final GremlinExecutor gremlin;
  private final Map<String, ConnectionState> connections = new ConcurrentHashMap<>();

  private record ConnectionState(
      ByteArrayOutputStream messageBuffer, Semaphore inFlight, Lock sendLock) {}

  DriverWebSocketHandler(GremlinExecutor gremlin) {
    this.gremlin = gremlin;
  }

  @Override
  public void afterConnectionEstablished(WebSocketSession session) throws IOException {
    connections.put(
        session.getId(),
        new ConnectionState(
            new ByteArrayOutputStream(), new Semaphore(MAX_IN_FLIGHT), new ReentrantLock()));
    if (connections.size() > MAX_CONNECTIONS) {
      session.close(
          CloseStatus.SERVICE_OVERLOAD.withReason(
              MAX_CONNECTIONS + " drivers are connected already"));
    }
  }

  @Override
  public void afterConnectionClosed(WebSocketSession session, CloseStatus status) {
    connections.remove(session.getId());
  }

  /** Otherwise the container would allocate a maximum-size buffer for each connection. */
  @Override
  public boolean supportsPartialMessages() {
    return true;
  }

  @Override
  protected void handleBinaryMessage(WebSocketSession session, BinaryMessage part)
      throws InterruptedException {
    ConnectionState connection = connections.get(session.getId());
    if (connection == null) {
      return;
    }
    // An oversized message is truncated, keeping the request id for the error response.
    if (connection.messageBuffer().size() <= GremlinLimits.MAX_REQUEST_BYTES) {
      byte[] bytes = new byte[part.getPayloadLength()];
      part.getPayload().get(bytes);
      connection.messageBuffer().writeBytes(bytes);
    }
    if (part.isLast()) {
      byte[] message = connection.messageBuffer().toByteArray();
      connection.messageBuffer().reset();
      connection.inFlight().acquire();
      Thread.startVirtualThread(
          () -> {
            try {
              new DriverExchange(gremlin, session, connection.sendLock()).handleRequest(message);
            } finally {
              connection.inFlight().release();
            }
          });
    }
  }
}

package org.watergraph.web.gremlin;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.locks.Lock;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.tinkerpop.gremlin.process.remote.traversal.DefaultRemoteTraverser;
import org.apache.tinkerpop.gremlin.process.traversal.Bytecode;
import org.apache.tinkerpop.gremlin.structure.util.reference.ReferenceFactory;
import org.apache.tinkerpop.gremlin.util.Tokens;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.apache.tinkerpop.gremlin.util.message.ResponseMessage;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.web.socket.BinaryMessage;
import org.springframework.web.socket.CloseStatus;
import org.springframework.web.socket.WebSocketSession;
import org.watergraph.common.Deadline;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.common.ServiceUnavailableException;
import org.watergraph.gremlin.GremlinExecutor;
import org.watergraph.gremlin.GremlinLimits;
import org.watergraph.gremlin.GremlinQuery;
import org.watergraph.gremlin.GremlinResult;
import org.watergraph.gremlin.QueryTimeoutException;

/** One request from a driver and its responses, in the protocol of Gremlin Server. */
final class DriverExchange {
  private static final Logger LOG = LoggerFactory.getLogger(DriverExchange.class);
  private static final int DEFAULT_BATCH_SIZE = 64;

  /** The largest response that the Java driver accepts by default. */
  private static final int MAX_RESPONSE_BYTES = 10 * 1024 * 1024;

  private final GremlinExecutor gremlin;
  private final WebSocketSession session;
  private final Lock sendLock;

  DriverExchange(GremlinExecutor gremlin, WebSocketSession session, Lock sendLock) {
    this.gremlin = gremlin;
    this.session = session;
    this.sendLock = sendLock;
  }

  /** A message is the length of a MIME type, that type, and the request in that format. */
  void handleRequest(byte[] message) {
    int start = message.length == 0 ? 0 : Math.min(message.length, 1 + (message[0] & 0xFF));
    String type = start == 0 ? "" : new String(message, 1, start - 1, StandardCharsets.UTF_8);
    WireFormat format = WireFormat.findByMimeType(type);
    try {
      if (format == null) {
        session.close(CloseStatus.NOT_ACCEPTABLE.withReason("Use GraphBinary or GraphSON 3"));
      } else {
        handleRequest(format, Arrays.copyOfRange(message, start, message.length));
      }
    } catch (IOException e) {
      LOG.debug("A driver disconnected", e);
    }
  }

  private void handleRequest(WireFormat format, byte[] body) throws IOException {
    // The query has its own timeout. This deadline only detects a closed connection.
    Duration connectionTimeout = gremlin.getLimits().timeout().multipliedBy(2);
    try (Deadline deadline = Deadline.openScope(connectionTimeout, () -> !session.isOpen())) {
      RequestMessage request = readRequest(format, body);
      if (request.getOp().equals(Tokens.OPS_CLOSE)) {
        sendResponse(format, ResponseMessage.build(request).code(ResponseStatusCode.NO_CONTENT));
      } else {
        gremlin.executeQuery(
            toQuery(request), getTimeout(request), result -> sendResults(format, request, result));
      }
    } catch (QueryTimeoutException e) {
      sendError(format, body, ResponseStatusCode.SERVER_ERROR_TIMEOUT, e);
    } catch (ServiceUnavailableException e) {
      sendError(format, body, ResponseStatusCode.SERVER_ERROR_TEMPORARY, e);
    } catch (InvalidRequestException e) {
      sendError(format, body, ResponseStatusCode.SERVER_ERROR_EVALUATION, e);
    } catch (RuntimeException e) {
      LOG.error("Could not answer a driver", e);
      sendError(
          format,
          body,
          ResponseStatusCode.SERVER_ERROR,
          new ServiceUnavailableException("The server failed"));
    }
  }

  private static RequestMessage readRequest(WireFormat format, byte[] body) {
    if (body.length > GremlinLimits.MAX_REQUEST_BYTES) {
      throw InvalidRequestException.forTooLarge(
          "The request is longer than " + GremlinLimits.MAX_REQUEST_BYTES / 1024 + " KB");
    }
    try {
      return format.readRequest(body);
    } catch (IOException | RuntimeException | AssertionError | StackOverflowError e) {
      throw InvalidRequestException.forBadInput("The request could not be read: " + e.getMessage());
    }
  }

  private static GremlinQuery toQuery(RequestMessage request) {
    Map<String, Object> bindings = new HashMap<>();
    if (request.getArgs().get(Tokens.ARGS_BINDINGS) instanceof Map<?, ?> sentBindings) {
      sentBindings.forEach((name, value) -> bindings.put(String.valueOf(name), value));
    }
    return switch (request.getArgs().get(Tokens.ARGS_GREMLIN)) {
      case String text -> new GremlinQuery.Script(text, bindings);
      case Bytecode bytecode -> new GremlinQuery.DriverBytecode(bytecode);
      case null, default ->
          throw InvalidRequestException.forBadInput("gremlin: must be a script or bytecode");
    };
  }

  private Duration getTimeout(RequestMessage request) {
    return request.getArgs().get(Tokens.ARGS_EVAL_TIMEOUT) instanceof Number millis
            && millis.longValue() > 0
        ? Duration.ofMillis(millis.longValue())
        : gremlin.getLimits().timeout();
  }

  private void sendResults(WireFormat format, RequestMessage request, GremlinResult result)
      throws IOException {
    List<@Nullable Object> values = result.values();
    if (values.isEmpty()) {
      sendResponse(format, ResponseMessage.build(request).code(ResponseStatusCode.NO_CONTENT));
    }
    Map<String, Object> options = request.getArgs();
    boolean referencesOnly =
        Tokens.MATERIALIZE_PROPERTIES_TOKENS.equals(
            options.get(Tokens.ARGS_MATERIALIZE_PROPERTIES));
    boolean traversers = options.get(Tokens.ARGS_GREMLIN) instanceof Bytecode;
    int batchSize =
        options.get(Tokens.ARGS_BATCH_SIZE) instanceof Number requestedSize
            ? Math.clamp(requestedSize.longValue(), 1, values.size() + 1)
            : DEFAULT_BATCH_SIZE;
    for (int from = 0; from < values.size(); from += batchSize) {
      int to = Math.min(values.size(), from + batchSize);
      List<@Nullable Object> batch = new ArrayList<>();
      for (Object value : values.subList(from, to)) {
        Object sent = referencesOnly ? ReferenceFactory.detach(value) : value;
        batch.add(traversers ? new DefaultRemoteTraverser<>(sent, 1) : sent);
      }
      ResponseStatusCode code =
          to < values.size() ? ResponseStatusCode.PARTIAL_CONTENT : ResponseStatusCode.SUCCESS;
      sendResponse(format, ResponseMessage.build(request).code(code).result(batch));
    }
  }

  private void sendError(
      WireFormat format, byte[] body, ResponseStatusCode code, RuntimeException cause)
      throws IOException {
    UUID id = format.findRequestId(body);
    if (id == null) {
      session.close(CloseStatus.BAD_DATA.withReason("The request has no id"));
    } else {
      sendResponse(format, ResponseMessage.build(id).code(code).statusMessage(cause.getMessage()));
    }
  }

  private void sendResponse(WireFormat format, ResponseMessage.Builder response)
      throws IOException {
    int maxBytes = (int) Math.min(MAX_RESPONSE_BYTES, gremlin.getLimits().memoryBytes() / 8);
    ByteBuf bytes = Unpooled.buffer(1024, maxBytes);
    try {
      format.writeResponse(response.create(), bytes);
    } catch (IOException | IndexOutOfBoundsException e) {
      throw ExceptionUtils.indexOfType(e, IndexOutOfBoundsException.class) >= 0
          ? InvalidRequestException.forTooLarge(
              "A batch of results passes %,d KB. Unfold long lists, or lower batchSize"
                  .formatted(maxBytes / 1024))
          : InvalidRequestException.forBadInput("A result cannot be sent: " + e.getMessage());
    }
    sendLock.lock();
    try {
      session.sendMessage(new BinaryMessage(bytes.nioBuffer()));
    } catch (IllegalStateException closed) {
      throw new IOException(closed);
    } finally {
      sendLock.unlock();
    }
  }
}

package org.watergraph.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * An HTTP connection to loopback on a raw socket, because an HTTP client cannot send a malformed
 * request.
 */
public final class RawHttpConnection implements AutoCloseable {
  private final Socket socket;

  /** {@code complete} is false if the connection closed before the end of the body. */
  public record Response(int status, Map<String, String> headers, String body, boolean complete) {
    public JsonNode parseJson() {
      return JsonMapper.shared().readTree(body);
    }

    public void assertProblem(int expectedStatus, String expectedDetail) {
      assertThat(status).as(body).isEqualTo(expectedStatus);
      assertThat(headers.get("Content-Type")).as(body).startsWith("application/problem+json");
      assertThat(parseJson().path("status").asInt()).isEqualTo(expectedStatus);
      assertThat(parseJson().path("detail").asString()).isNotBlank().contains(expectedDetail);
    }
  }

  public RawHttpConnection(int port) {
    try {
      socket = new Socket(InetAddress.getLoopbackAddress(), port);
      socket.setSoTimeout(60_000);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static Response get(int port, String target, String... headers) {
    try (RawHttpConnection connection = new RawHttpConnection(port)) {
      return connection.sendHeaders("GET " + target, headers).readResponse();
    }
  }

  public static Response post(int port, String target, String json, String... headers) {
    byte[] body = json.getBytes(UTF_8);
    String[] allHeaders = Arrays.copyOf(headers, headers.length + 2);
    allHeaders[headers.length] = "Content-Type: application/json";
    allHeaders[headers.length + 1] = "Content-Length: " + body.length;
    try (RawHttpConnection connection = new RawHttpConnection(port)) {
      return connection.sendHeaders("POST " + target, allHeaders).send(body).readResponse();
    }
  }

  /** Adds a Host header unless {@code headers} contains one. */
  public RawHttpConnection sendHeaders(String methodAndTarget, String... headers) {
    StringBuilder head = new StringBuilder(methodAndTarget).append(" HTTP/1.1\r\n");
    if (Arrays.stream(headers).noneMatch(header -> header.startsWith("Host:"))) {
      head.append("Host: 127.0.0.1:").append(socket.getPort()).append("\r\n");
    }
    Arrays.stream(headers).forEach(header -> head.append(header).append("\r\n"));
    return send(head + "\r\n");
  }

  public RawHttpConnection send(String text) {
    return send(text.getBytes(ISO_8859_1));
  }

  public RawHttpConnection send(byte[] bytes) {
    try {
      socket.getOutputStream().write(bytes);
    } catch (IOException closedByServer) {
      // The server rejected the request early; its response gives the reason.
    }
    return this;
  }

  /** Half-closes the socket to signal the end of the request. */
  public RawHttpConnection shutdownOutput() throws IOException {
    socket.shutdownOutput();
    return this;
  }

  /** Reads only the status and headers, for a response that may be unbounded. */
  public Response readHeaders() {
    return parseResponse(false);
  }

  public Response readResponse() {
    return parseResponse(true);
  }

  private Response parseResponse(boolean withBody) {
    try {
      InputStream in = new BufferedInputStream(socket.getInputStream());
      int status = Integer.parseInt(readLine(in).substring(9, 12));
      Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
      for (String header = readLine(in); !header.isEmpty(); header = readLine(in)) {
        String[] parts = header.split(": ?", 2);
        headers.merge(parts[0], parts[1], (first, second) -> first + ", " + second);
      }
      ByteArrayOutputStream body = new ByteArrayOutputStream();
      boolean complete = withBody && (status == 204 || readBody(in, headers, body));
      return new Response(status, headers, body.toString(UTF_8), complete);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean readBody(
      InputStream in, Map<String, String> headers, ByteArrayOutputStream body) throws IOException {
    try {
      if (headers.containsKey("Transfer-Encoding")) {
        for (int size = -1; size != 0; readLine(in)) {
          size = Integer.parseInt(readLine(in), 16);
          body.write(in.readNBytes(size));
        }
        return true;
      }
      String length = headers.get("Content-Length");
      body.write(length == null ? in.readAllBytes() : in.readNBytes(Integer.parseInt(length)));
      return length == null || body.size() == Integer.parseInt(length);
    } catch (EOFException | SocketException disconnected) {
      return false;
    }
  }

  private static String readLine(InputStream in) throws IOException {
    StringBuilder line = new StringBuilder();
    for (int next = in.read(); next != '\n'; next = in.read()) {
      if (next < 0) {
        throw new EOFException();
      }
      line.append((char) next);
    }
    return line.toString().stripTrailing();
  }

  @Override
  public void close() {
    try {
      socket.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

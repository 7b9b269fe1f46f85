package org.watergraph.bench;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * One HTTP/1.1 connection to loopback, with overhead comparable to a database driver's. The JDK's
 * client passes each request between threads, which takes longer than a small query.
 */
final class MinimalHttpClient implements AutoCloseable {
  /** A POST if {@code body} is not null, otherwise a GET. */
  record Request(String target, String body) {
    Request(String target) {
      this(target, null);
    }
  }

  private final Socket socket;
  private final InputStream in;
  private final byte[] buffer = new byte[8192];
  private byte[] body = new byte[1 << 16];
  private int bufferPosition;
  private int bufferLimit;
  private int bodySize;

  MinimalHttpClient(int port) throws IOException {
    socket = new Socket(InetAddress.getLoopbackAddress(), port);
    socket.setTcpNoDelay(true);
    in = socket.getInputStream();
  }

  /** Reads the complete response and returns its body size. Throws unless the status is 20x. */
  int sendRequest(Request request) {
    String start = " " + request.target + " HTTP/1.1\r\nHost: localhost\r\n";
    String text =
        request.body == null
            ? "GET" + start + "\r\n"
            : "POST"
                + start
                + "Content-Type: application/json\r\nContent-Length: "
                + request.body.length()
                + "\r\n\r\n"
                + request.body;
    try {
      socket.getOutputStream().write(text.getBytes(StandardCharsets.US_ASCII));
      String status = readLine();
      readResponse();
      if (!status.startsWith("HTTP/1.1 20")) {
        throw new IllegalStateException(request.target + ": " + status + getBodyText());
      }
      return bodySize;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the body of the last response. */
  String getBodyText() {
    return new String(body, 0, bodySize, StandardCharsets.UTF_8);
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }

  private void readResponse() throws IOException {
    int length = -1;
    for (String header = readLine(); !header.isEmpty(); header = readLine()) {
      if (header.regionMatches(true, 0, "Content-Length: ", 0, 16)) {
        length = Integer.parseInt(header.substring(16));
      }
    }
    bodySize = 0;
    if (length >= 0) {
      readBodyBytes(length);
      return;
    }
    for (int chunk = -1; chunk != 0; readLine()) {
      chunk = Integer.parseInt(readLine(), 16);
      readBodyBytes(chunk);
    }
  }

  private void readBodyBytes(int count) throws IOException {
    if (bodySize + count > body.length) {
      body = Arrays.copyOf(body, 2 * (bodySize + count));
    }
    int buffered = Math.min(count, bufferLimit - bufferPosition);
    System.arraycopy(buffer, bufferPosition, body, bodySize, buffered);
    bufferPosition += buffered;
    if (in.readNBytes(body, bodySize + buffered, count - buffered) < count - buffered) {
      throw new EOFException();
    }
    bodySize += count;
  }

  private String readLine() throws IOException {
    StringBuilder line = new StringBuilder();
    while (true) {
      if (bufferPosition == bufferLimit) {
        bufferPosition = 0;
        bufferLimit = in.read(buffer);
        if (bufferLimit < 0) {
          throw new EOFException();
        }
      }
      char next = (char) buffer[bufferPosition++];
      if (next == '\n') {
        return line.substring(0, line.length() - 1);
      }
      line.append(next);
    }
  }
}

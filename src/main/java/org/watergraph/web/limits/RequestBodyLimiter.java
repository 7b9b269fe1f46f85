package org.watergraph.web.limits;

import jakarta.servlet.ServletInputStream;
import jakarta.servlet.ServletRequest;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.springframework.http.HttpStatus;
import org.springframework.web.server.ResponseStatusException;
import org.watergraph.common.Deadline;
import org.watergraph.common.FifoSemaphore;
import org.watergraph.common.InvalidRequestException;

/**
 * Limits the size, arrival time and heap use of request bodies. A parsed body is many times larger
 * than its bytes. So a large body is parsed as it arrives only under a heap reservation, and a
 * small one, which needs no reservation, is received completely before it is parsed.
 */
public final class RequestBodyLimiter {
  /** Each slow body blocks a thread, so only this many get the full timeout. */
  static final int MAX_BLOCKING_READS = 128;

  static final String TIMEOUT_MESSAGE = "body: is too slow to arrive";

  private static final String BODY_ATTRIBUTE = RequestBodyLimiter.class.getName();
  private static final Duration OVERLOAD_TIMEOUT = Duration.ofMillis(250);
  private static final int MB = 1 << 20;
  private static final int MAX_SMALL_BODY_BYTES = 64 << 10;

  /** The maximum heap per byte of parsed JSON, and the maximum that the token limit allows. */
  private static final int TREE_EXPANSION_FACTOR = 24;

  private static final int MAX_TREE_MB = 32;

  private final long maxBodyBytes;
  private final Duration timeout;
  private final int heapBudgetMb = (int) (Runtime.getRuntime().maxMemory() / MB / 3);
  private final FifoSemaphore readPermits = new FifoSemaphore(MAX_BLOCKING_READS, 0, "slow bodies");
  private final FifoSemaphore heapPermits;

  /** The heap reservation of one body, to be closed once the response has been sent. */
  interface Reservation extends AutoCloseable {
    @Override
    void close();
  }

  /** The connection failed, and Tomcat has already set the response's status. */
  static final class BodyReadException extends RuntimeException {
    BodyReadException(IOException cause) {
      super(cause);
    }
  }

  RequestBodyLimiter(RequestLimits limits) {
    maxBodyBytes = limits.body().toBytes();
    timeout = limits.deadline();
    heapPermits = new FifoSemaphore(heapBudgetMb, limits.queue(), "large bodies");
  }

  /** Returns the body of {@code request}, which replaces the request's own input stream. */
  public static InputStream getBody(ServletRequest request) {
    return request.getAttribute(BODY_ATTRIBUTE) instanceof InputStream body
        ? body
        : InputStream.nullInputStream();
  }

  /** A chunked body has no declared length, and counts as small until it exceeds that size. */
  Reservation admitBody(ServletRequest request) throws IOException {
    long contentLength = request.getContentLengthLong();
    checkBodySize(contentLength);
    LimitedStream stream = new LimitedStream(request);
    byte[] prefix = contentLength <= MAX_SMALL_BODY_BYTES ? stream.readPrefix() : new byte[0];
    if (contentLength <= MAX_SMALL_BODY_BYTES && prefix.length <= MAX_SMALL_BODY_BYTES) {
      request.setAttribute(BODY_ATTRIBUTE, new ByteArrayInputStream(prefix));
      return () -> {};
    }
    request.setAttribute(
        BODY_ATTRIBUTE, new SequenceInputStream(new ByteArrayInputStream(prefix), stream));
    long maxLength = contentLength < 0 ? maxBodyBytes : contentLength;
    long treeMb = Math.min(TREE_EXPANSION_FACTOR * maxLength / MB, MAX_TREE_MB);
    int reservedMb = (int) Math.min(treeMb + maxLength / MB, heapBudgetMb);
    heapPermits.acquirePermits(reservedMb, Deadline::checkCurrent);
    return () -> heapPermits.releasePermits(reservedMb);
  }

  private void checkBodySize(long size) {
    if (size > maxBodyBytes) {
      throw InvalidRequestException.forTooLarge(
          "body: is larger than the limit of " + maxBodyBytes + " bytes");
    }
  }

  /** Throws only unchecked exceptions, which pass through a JSON parser unchanged. */
  private final class LimitedStream extends InputStream {
    private final long startNanos = System.nanoTime();
    private final ServletInputStream in;
    private final ClientConnection connection;
    private long byteCount;
    private boolean mayBlock = true;

    LimitedStream(ServletRequest request) throws IOException {
      in = request.getInputStream();
      connection = ClientConnection.forRequest(request);
    }

    byte[] readPrefix() throws IOException {
      mayBlock = readPermits.tryAcquirePermits(1);
      try {
        return readNBytes(MAX_SMALL_BODY_BYTES + 1);
      } finally {
        readPermits.releasePermits(mayBlock ? 1 : 0);
        mayBlock = true;
      }
    }

    @Override
    public int read() {
      byte[] buffer = new byte[1];
      return read(buffer, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(buffer[0]);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) {
      if (length == 0 || in.isFinished()) {
        return length == 0 ? 0 : -1;
      }
      try {
        while (!mayBlock && in.available() == 0 && !connection.isReadable()) {
          checkTimeout(OVERLOAD_TIMEOUT);
          LockSupport.parkNanos(OVERLOAD_TIMEOUT.toNanos() / 100);
        }
        checkTimeout(timeout);
        int count = in.read(buffer, offset, length);
        byteCount += Math.max(count, 0);
        checkBodySize(byteCount);
        return count;
      } catch (IOException e) {
        throw new BodyReadException(e);
      }
    }

    private void checkTimeout(Duration limit) {
      if (System.nanoTime() - startNanos > limit.toNanos()) {
        throw new ResponseStatusException(HttpStatus.REQUEST_TIMEOUT, TIMEOUT_MESSAGE);
      }
    }
  }
}

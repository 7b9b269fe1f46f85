package org.watergraph.store.cassandra;

import com.datastax.oss.driver.api.core.AllNodesFailedException;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.DriverException;
import com.datastax.oss.driver.api.core.auth.AuthenticationException;
import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.Statement;
import com.datastax.oss.driver.api.core.loadbalancing.NodeDistance;
import com.datastax.oss.driver.api.core.metadata.Node;
import com.datastax.oss.driver.api.core.servererrors.InvalidQueryException;
import com.datastax.oss.driver.api.core.servererrors.QueryValidationException;
import com.datastax.oss.driver.api.core.servererrors.ReadFailureException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.common.ServiceUnavailableException;

/**
 * A lazy, thread-safe connection to the cluster, retried on each use until it succeeds. Driver
 * exceptions are translated to {@link ServiceUnavailableException}.
 */
final class ClusterConnection implements AutoCloseable {
  /** The timeout of statements that no client is waiting for. */
  static final Duration BACKGROUND_TIMEOUT = Duration.ofSeconds(60);

  /** The interval for polling the progress of another instance. */
  static final Duration POLL_INTERVAL = Duration.ofMillis(20);

  private static final int MAX_READS_IN_FLIGHT = 16;

  /** The native protocol's code for that cause of a read failure. */
  private static final int READ_TOO_MANY_TOMBSTONES = 1;

  private final Supplier<CqlSession> sessionFactory;
  private final String keyspace;
  private final Map<String, PreparedStatement> preparedStatements = new ConcurrentHashMap<>();
  private volatile @Nullable CqlSession session;
  private volatile boolean unavailable;
  private volatile boolean tombstoneFailure;

  ClusterConnection(Supplier<CqlSession> sessionFactory, String keyspace) {
    this.sessionFactory = sessionFactory;
    this.keyspace = keyspace;
  }

  String getKeyspace() {
    return keyspace;
  }

  /** Returns whether the last request failed to get a response. */
  boolean isUnavailable() {
    return unavailable;
  }

  /** Returns whether a read exceeded the tombstone limit since {@link #clearTombstoneFailure}. */
  boolean hasTombstoneFailure() {
    return tombstoneFailure;
  }

  void clearTombstoneFailure() {
    tombstoneFailure = false;
  }

  CqlSession getSession() {
    CqlSession current = session;
    return current != null ? current : connectOnce();
  }

  PreparedStatement prepareStatement(String cql) {
    PreparedStatement statement = preparedStatements.get(cql);
    if (statement == null) {
      statement = awaitResponse(getSession().prepareAsync(cql));
      preparedStatements.put(cql, statement);
    }
    return statement;
  }

  /** Runs a statement whose result fits in one page. */
  AsyncResultSet executeStatement(Statement<?> statement) {
    return awaitResponse(getSession().executeAsync(statement));
  }

  /** Runs queries with bounded concurrency, and passes every row on the calling thread. */
  void readAllPages(List<? extends Statement<?>> queries, Consumer<Row> consumer) {
    Deque<CompletionStage<AsyncResultSet>> pending = new ArrayDeque<>();
    Iterator<? extends Statement<?>> remaining = queries.iterator();
    while (remaining.hasNext() || !pending.isEmpty()) {
      while (remaining.hasNext() && pending.size() < MAX_READS_IN_FLIGHT) {
        pending.add(getSession().executeAsync(remaining.next()));
      }
      AsyncResultSet page = awaitResponse(pending.remove());
      if (page.hasMorePages()) {
        pending.add(page.fetchNextPage());
      }
      page.currentPage().forEach(consumer);
    }
  }

  /** Reads a complete table or view. */
  void scanTable(String select, Consumer<Row> consumer) {
    readAllPages(List.of(prepareStatement(select).bind().setTimeout(BACKGROUND_TIMEOUT)), consumer);
  }

  /** Returns the nodes of the driver's local data centre. */
  static List<Node> getLocalNodes(CqlSession session) {
    return session.getMetadata().getNodes().values().stream()
        .filter(node -> node.getDistance() == NodeDistance.LOCAL)
        .toList();
  }

  /** Retries {@code request} while the cluster rejects it as invalid (code 2200). */
  static <T> T retryWhileInvalid(Duration timeout, Supplier<T> request) {
    Instant deadline = Instant.now().plus(timeout);
    while (true) {
      try {
        return request.get();
      } catch (ServiceUnavailableException e) {
        if (!(e.getCause() instanceof InvalidQueryException) || Instant.now().isAfter(deadline)) {
          throw e;
        }
        sleepFor(Duration.ofMillis(500));
      }
    }
  }

  /** Polls {@code condition}, and throws with {@code timeoutMessage} after {@code timeout}. */
  static void waitUntil(
      BooleanSupplier condition, Duration pollInterval, Duration timeout, String timeoutMessage) {
    Instant deadline = Instant.now().plus(timeout);
    while (!condition.getAsBoolean()) {
      if (Instant.now().isAfter(deadline)) {
        throw new ServiceUnavailableException(timeoutMessage);
      }
      sleepFor(pollInterval);
    }
  }

  static void sleepFor(Duration duration) {
    try {
      Thread.sleep(duration);
    } catch (InterruptedException e) {
      throw translateInterrupt(e);
    }
  }

  static ServiceUnavailableException translateInterrupt(InterruptedException cause) {
    Thread.currentThread().interrupt();
    return new ServiceUnavailableException("Work on the cluster was interrupted", cause);
  }

  @Override
  public synchronized void close() {
    if (session != null) {
      session.close();
    }
  }

  private synchronized CqlSession connectOnce() {
    if (session == null) {
      CqlSession opened = openSession();
      if (getLocalNodes(opened).isEmpty()) {
        opened.close();
        throw InvalidRequestException.forBadInput(
            "No node of the cluster is in SPRING_CASSANDRA_LOCAL_DATACENTER");
      }
      session = opened;
    }
    return session;
  }

  private CqlSession openSession() {
    try {
      return sessionFactory.get();
    } catch (AllNodesFailedException e) {
      Throwable cause =
          e.getAllErrors().values().stream().flatMap(List::stream).findFirst().orElse(e);
      if (cause instanceof AuthenticationException) {
        throw InvalidRequestException.forBadInput(
            "The cluster did not accept SPRING_CASSANDRA_USERNAME and SPRING_CASSANDRA_PASSWORD");
      }
      unavailable = true;
      throw new ServiceUnavailableException(
          "The cluster cannot be reached ("
              + describeCause(cause)
              + "). If it is up, check SPRING_CASSANDRA_CONTACT_POINTS and the TLS settings",
          cause);
    } catch (DriverException e) {
      throw translateFailure(e);
    }
  }

  private <T> T awaitResponse(CompletionStage<T> pending) {
    try {
      T response = pending.toCompletableFuture().get();
      unavailable = false;
      return response;
    } catch (ExecutionException e) {
      throw translateFailure(Objects.requireNonNullElse(e.getCause(), e));
    } catch (InterruptedException e) {
      throw translateInterrupt(e);
    }
  }

  private ServiceUnavailableException translateFailure(Throwable cause) {
    if (cause instanceof ReadFailureException failure
        && failure.getReasonMap().containsValue(READ_TOO_MANY_TOMBSTONES)) {
      tombstoneFailure = true;
    }
    boolean rejected = cause instanceof QueryValidationException;
    unavailable = !rejected;
    String prefix = rejected ? "The cluster refused a request: " : "The cluster is not answering: ";
    return new ServiceUnavailableException(prefix + describeCause(cause), cause);
  }

  /**
   * Omits the connection name, which differs on each attempt and would defeat log deduplication.
   */
  private static String describeCause(Throwable cause) {
    return String.valueOf(cause.getMessage()).replaceFirst("^\\[.*?] ", "");
  }
}

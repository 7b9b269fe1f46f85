package org.watergraph.service;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.watergraph.common.Deadline;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.graph.StatusOverrides;
import org.watergraph.incident.FieldState;
import org.watergraph.incident.Incident;
import org.watergraph.incident.OperationLog;
import org.watergraph.operations.IncidentRepository;
import org.watergraph.operations.OperationsDatabase;

/**
 * Keeps this instance's copy of the field state current. It is reloaded after each local write, and
 * polled for the writes of other instances, so that a query reads it without I/O.
 */
public final class FieldStateService implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(FieldStateService.class);
  private static final Duration POLL_INTERVAL = Duration.ofMillis(50);
  private static final Duration WRITE_TIMEOUT = Duration.ofSeconds(30);

  /** The live part of the operations database at one {@code version}. */
  record Snapshot(
      long version,
      OperationLog log,
      List<Incident> unfinished,
      FieldState fieldState,
      StatusOverrides overrides) {
    static final Snapshot EMPTY =
        new Snapshot(
            0,
            OperationLog.fromEntries(List.of()),
            List.of(),
            FieldState.EMPTY,
            StatusOverrides.NONE);

    static Snapshot readSnapshot(IncidentRepository repository) {
      long version = repository.getDataVersion();
      OperationLog log = repository.findLiveLog();
      FieldState fieldState = log.getFieldState();
      return new Snapshot(
          version, log, repository.findIncidents(false), fieldState, fieldState.toOverrides());
    }
  }

  private final @Nullable OperationsDatabase database;
  private final List<LongConsumer> listeners = new CopyOnWriteArrayList<>();
  private final ScheduledExecutorService poller =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().name("field-state").daemon().factory());
  private volatile @Nullable Snapshot snapshot;
  private volatile @Nullable String failure;

  /** With a null {@code database} there is no field state, and incidents cannot be written. */
  @SuppressWarnings("FutureReturnValueIgnored") // pollDatabase reports its own failures
  public FieldStateService(@Nullable OperationsDatabase database) {
    this.database = database;
    if (database == null) {
      snapshot = Snapshot.EMPTY;
    } else {
      poller.scheduleWithFixedDelay(
          this::pollDatabase, 0, POLL_INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
    }
  }

  /** Calls {@code listener} with the new version after each change to any incident. */
  public void addListener(LongConsumer listener) {
    listeners.add(listener);
  }

  public long getVersion() {
    return getSnapshot().version;
  }

  public boolean isLoaded() {
    return snapshot != null;
  }

  public boolean isConfigured() {
    return database != null;
  }

  /** Returns why the last poll failed, or null if it succeeded. */
  public @Nullable String getFailure() {
    return failure;
  }

  Snapshot getSnapshot() {
    Snapshot current = snapshot;
    return current == null ? refreshSnapshot() : current;
  }

  /** Returns a snapshot that has every write that was committed before this call. */
  synchronized Snapshot refreshSnapshot() {
    Snapshot previous = snapshot;
    Snapshot current =
        database == null
            ? Snapshot.EMPTY
            : database.executeRead(
                repository ->
                    previous != null && previous.version == repository.getDataVersion()
                        ? previous
                        : Snapshot.readSnapshot(repository));
    snapshot = current;
    if (previous == null || previous.version != current.version) {
      listeners.forEach(listener -> listener.accept(current.version));
    }
    return current;
  }

  Incident requireIncident(Snapshot snapshot, long id) {
    return snapshot.unfinished.stream()
        .filter(incident -> incident.id() == id)
        .findFirst()
        .or(
            () ->
                executeRead(repository -> repository.findIncident(id), Optional.<Incident>empty()))
        .orElseThrow(() -> createNotFoundException(id));
  }

  static InvalidRequestException createNotConfiguredException() {
    return new InvalidRequestException(
        InvalidRequestException.Kind.CONFLICT,
        "Incidents need a database that all instances share. Set WATERGRAPH_OPERATIONS_URL");
  }

  static InvalidRequestException createNotFoundException(long id) {
    return InvalidRequestException.forUnknownId("There is no incident " + id);
  }

  <T> T executeRead(Function<IncidentRepository, T> work, T resultWithoutDatabase) {
    return database == null ? resultWithoutDatabase : database.executeRead(work);
  }

  <T> T executeWrite(Function<IncidentRepository, T> work) {
    if (database == null) {
      throw createNotConfiguredException();
    }
    try (Deadline deadline = Deadline.openDetachedScope(WRITE_TIMEOUT)) {
      T result = database.executeWrite(work);
      refreshSnapshot();
      return result;
    }
  }

  private void pollDatabase() {
    try {
      refreshSnapshot();
      failure = null;
    } catch (RuntimeException | OutOfMemoryError e) {
      if (failure == null) {
        LOG.warn("Field state cannot be refreshed: {}", e.getMessage());
      }
      failure = String.valueOf(e.getMessage());
    }
  }

  @Override
  public void close() {
    poller.close();
    if (database != null) {
      database.close();
    }
  }
}

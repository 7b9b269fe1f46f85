package org.watergraph.web.records;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.servlet.mvc.method.annotation.SseEmitter;
import org.watergraph.common.ServiceUnavailableException;
import org.watergraph.replication.ReplicationPosition;
import org.watergraph.service.FieldStateService;
import org.watergraph.sync.ReplicationService;

/**
 * Notifies clients of graph changes. Each stream has its own thread and a bounded queue, so a slow
 * client blocks no other: it only skips to a later version.
 */
@RestController
@Tag(name = "The server")
class EventsController {
  /** Only a write detects a disconnected client and releases its stream. */
  private static final Duration HEARTBEAT_INTERVAL = Duration.ofSeconds(5);

  private static final int QUEUE_CAPACITY = 64;
  private static final String CHANGE = "change";
  private static final String INCIDENTS = "incidents";

  private final EventSettings settings;
  private final Map<Thread, BlockingQueue<Event>> queuesByThread = new HashMap<>();
  private long version;
  private long operationsVersion;
  private boolean closed;

  /** {@code change} for the graph, or {@code incidents} for the operations database. */
  private record Event(String name, long version) {}

  EventsController(
      ReplicationService replication, FieldStateService fieldStates, EventSettings settings) {
    fieldStates.addListener(this::publishIncidents);
    this.settings = settings;
    replication.addListener(this::publishChange);
  }

  @GetMapping("/api/events")
  @Operation(summary = "Server-sent events: a change for each batch applied to the graph")
  synchronized SseEmitter openStream(
      @RequestHeader(name = "Last-Event-ID", required = false) @Nullable String lastEventId) {
    if (closed) {
      throw new ServiceUnavailableException("The server is stopping");
    }
    if (queuesByThread.size() >= settings.maxStreams()) {
      throw new ServiceUnavailableException(
          "All " + settings.maxStreams() + " event streams are in use");
    }
    BlockingQueue<Event> queue = new ArrayBlockingQueue<>(QUEUE_CAPACITY);
    long currentVersion = version;
    if (lastEventId != null && !lastEventId.equals(Long.toString(currentVersion))) {
      queue.add(new Event(CHANGE, currentVersion));
    }
    SseEmitter emitter = new SseEmitter(0L);
    Thread thread =
        Thread.ofPlatform()
            .name("events")
            .daemon()
            .unstarted(() -> sendEvents(currentVersion, queue, emitter));
    emitter.onCompletion(thread::interrupt);
    queuesByThread.put(thread, queue);
    thread.start();
    return emitter;
  }

  /** Runs before the web server's graceful shutdown, which would wait for every stream. */
  @EventListener(ContextClosedEvent.class)
  synchronized void closeStreams() {
    closed = true;
    queuesByThread.keySet().forEach(Thread::interrupt);
  }

  private synchronized void publishChange(ReplicationPosition position) {
    version = position.version();
    publishEvent(new Event(CHANGE, version));
  }

  private synchronized void publishIncidents(long newVersion) {
    operationsVersion = newVersion;
    publishEvent(new Event(INCIDENTS, newVersion));
  }

  private void publishEvent(Event event) {
    for (BlockingQueue<Event> queue : queuesByThread.values()) {
      if (!queue.offer(event)) {
        queue.clear();
        Collections.addAll(
            queue, new Event(CHANGE, version), new Event(INCIDENTS, operationsVersion));
      }
    }
  }

  private void sendEvents(long initialVersion, BlockingQueue<Event> queue, SseEmitter emitter) {
    try {
      // A reconnecting browser sends this id back, which shows whether it missed a change.
      emitter.send(SseEmitter.event().id(Long.toString(initialVersion)).comment("open"));
      while (true) {
        Event next = queue.poll(HEARTBEAT_INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
        emitter.send(next == null ? SseEmitter.event().comment("still here") : formatEvent(next));
      }
    } catch (InterruptedException e) {
      emitter.complete();
    } catch (IOException | IllegalStateException e) {
      // The client has disconnected, and the container completes its request.
    } finally {
      synchronized (this) {
        queuesByThread.remove(Thread.currentThread());
      }
    }
  }

  private static SseEmitter.SseEventBuilder formatEvent(Event event) {
    SseEmitter.SseEventBuilder builder = SseEmitter.event().name(event.name);
    return (event.name.equals(CHANGE) ? builder.id(Long.toString(event.version)) : builder)
        .data("{\"version\":" + event.version + "}");
  }
}

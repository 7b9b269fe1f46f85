package org.watergraph.web.metrics;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.ServletException;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ValveBase;
import org.springframework.web.servlet.HandlerMapping;

/** Times each request by endpoint and status. Neither tag holds a client's text. */
final class LatencyValve extends ValveBase {
  private static final Duration[] BUCKETS =
      LongStream.of(100, 250, 1_000, 2_500, 10_000, 25_000, 100_000, 250_000, 1_000_000, 10_000_000)
          .mapToObj(micros -> Duration.ofNanos(1000 * micros))
          .toArray(Duration[]::new);

  private record TimerKey(String uri, int status) {}

  private final Supplier<MeterRegistry> meters;
  private final Map<TimerKey, Timer> timers = new ConcurrentHashMap<>();

  LatencyValve(Supplier<MeterRegistry> meters) {
    super(true);
    this.meters = meters;
  }

  @Override
  public void invoke(Request request, Response response) throws IOException, ServletException {
    boolean initialDispatch = request.getDispatcherType() == DispatcherType.REQUEST;
    long startNanos = System.nanoTime();
    getNext().invoke(request, response);
    if (initialDispatch) {
      Object pattern = request.getAttribute(HandlerMapping.BEST_MATCHING_PATTERN_ATTRIBUTE);
      TimerKey key =
          new TimerKey(pattern == null ? "none" : pattern.toString(), response.getStatus());
      timers
          .computeIfAbsent(key, this::registerTimer)
          .record(System.nanoTime() - startNanos, TimeUnit.NANOSECONDS);
    }
  }

  private Timer registerTimer(TimerKey key) {
    return Timer.builder("http.server.requests")
        .tags("uri", key.uri, "status", Integer.toString(key.status))
        .serviceLevelObjectives(BUCKETS)
        .register(meters.get());
  }
}

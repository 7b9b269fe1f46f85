package org.watergraph.web.limits;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;
import org.springframework.util.unit.DataSize;
import org.watergraph.common.InvalidRequestException;

/**
 * The configurable request limits.
 *
 * @param deadline the timeout until a response starts
 * @param download the timeout until a started response ends
 * @param heavy the maximum number of concurrent heavy requests, or 0 to derive it from the heap
 * @param queue the maximum number of waiting heavy requests
 */
@ConfigurationProperties("watergraph.limits")
public record RequestLimits(
    @DefaultValue("8MB") DataSize body,
    @DefaultValue("30s") @DurationUnit(ChronoUnit.SECONDS) Duration deadline,
    @DefaultValue("15m") @DurationUnit(ChronoUnit.SECONDS) Duration download,
    @DefaultValue("0") int heavy,
    @DefaultValue("64") int queue) {

  private static final long HEAP_BYTES_PER_HEAVY_REQUEST = DataSize.ofMegabytes(64).toBytes();

  public RequestLimits {
    requireValid(
        body.toKilobytes() >= 1 && body.toMegabytes() <= 1024, "BODY", "from 1KB to 1024MB");
    requireValid(
        deadline.isPositive() && deadline.toDays() < 1, "DEADLINE", "above 0s and under 1d");
    requireValid(
        download.isPositive() && download.toDays() < 1, "DOWNLOAD", "above 0s and under 1d");
    requireValid(heavy >= 0 && heavy <= 64, "HEAVY", "from 1 to 64, or 0 to go by the heap");
    requireValid(queue >= 0 && queue <= 1000, "QUEUE", "from 0 to 1000");
    if (heavy == 0) {
      heavy =
          Math.clamp(
              Math.round((double) Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_HEAVY_REQUEST),
              2,
              8);
    }
  }

  private static void requireValid(boolean valid, String setting, String rule) {
    if (!valid) {
      throw InvalidRequestException.forBadInput(
          "WATERGRAPH_LIMITS_" + setting + " must be " + rule);
    }
  }
}

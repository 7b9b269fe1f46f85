package org.watergraph.web.gremlin;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.gremlin.GremlinLimits;

/** {@code memory} is by default an eighth of the heap, up to 256 MB. */
@ConfigurationProperties("watergraph.gremlin")
public record GremlinSettings(
    @DefaultValue("30s") Duration timeout,
    @DefaultValue("1000000") int maxResults,
    @Nullable DataSize memory) {
  public GremlinSettings {
    if (!timeout.isPositive()) {
      throw InvalidRequestException.forBadInput("watergraph.gremlin.timeout must be more than 0");
    }
    if (maxResults < 1) {
      throw InvalidRequestException.forBadInput(
          "watergraph.gremlin.max-results must be at least 1");
    }
    if (memory != null && memory.toMegabytes() < 1) {
      throw InvalidRequestException.forBadInput("watergraph.gremlin.memory must be at least 1MB");
    }
  }

  GremlinLimits toLimits() {
    long defaultBytes =
        Math.min(Runtime.getRuntime().maxMemory() / 8, DataSize.ofMegabytes(256).toBytes());
    return new GremlinLimits(timeout, maxResults, memory == null ? defaultBytes : memory.toBytes());
  }
}

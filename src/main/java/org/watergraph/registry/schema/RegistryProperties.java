package org.watergraph.registry.schema;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** The registry's settings, other than {@code spring.datasource}. {@code data} is a directory. */
@ConfigurationProperties("watergraph")
public record RegistryProperties(
    @DefaultValue(RegistrySettings.DEFAULT_DATA_DIRECTORY) String data,
    @DefaultValue RegistryPolicy registry) {

  /** A null flag defaults to true for the embedded registry, and to false for any other. */
  public record RegistryPolicy(
      @Nullable Boolean owned, @Nullable Boolean demo, @DefaultValue("7d") Duration retention) {}
}

package org.watergraph.store;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The store's settings as text, empty where unset. {@link StoreSettings} parses them, so that an
 * error names the environment variable.
 */
@ConfigurationProperties("watergraph")
public record StoreProperties(
    @DefaultValue("") String store,
    @DefaultValue("") String precision,
    @DefaultValue("") String reseed,
    @DefaultValue("") String mirror,
    @DefaultValue ClusterProperties cluster) {

  /** The settings under {@code watergraph.cluster}. */
  public record ClusterProperties(
      @DefaultValue("") String budget,
      @DefaultValue("") String replication,
      @DefaultValue("") String parallelism,
      @DefaultValue("") String lease) {}
}

package org.watergraph.store;

import java.time.Duration;
import java.util.Locale;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.geo.GeohashCell;
import org.watergraph.store.cassandra.ClusterSettings;

/**
 * The store's settings. The error for an invalid value names its environment variable.
 *
 * @param name {@code memory}, {@code cassandra} or {@code dse}
 * @param mirrorBytes the maximum size of a cluster's mirror, or 0 for no mirror
 * @param rowBudget the maximum number of rows that a query may read from a cluster that has a
 *     mirror
 */
record StoreSettings(
    String name, int precision, long mirrorBytes, int rowBudget, ClusterSettings cluster) {

  static StoreSettings fromEnvironment(Environment environment) {
    Binder binder = Binder.get(environment);
    StoreProperties properties = binder.bindOrCreate("watergraph", StoreProperties.class);
    StoreProperties.ClusterProperties cluster = properties.cluster();
    String name = parseChoice("WATERGRAPH_STORE", properties.store(), "memory", "cassandra", "dse");
    int precision =
        parseInteger("GEOHASH_PRECISION", properties.precision(), 5, 1, GeohashCell.MAX_PRECISION);
    String reseed = parseChoice("RESEED", properties.reseed(), "0", "1", "false", "true");
    long mirrorBytes =
        switch (parseChoice("WATERGRAPH_MIRROR", properties.mirror(), "auto", "true", "false")) {
          case "true" -> Long.MAX_VALUE;
          case "false" -> 0;
          default -> SizeLimitedProjection.MAX_GRAPH_BYTES;
        };
    String keyspace =
        binder.bind("spring.cassandra.keyspace-name", String.class).orElseGet(() -> "");
    return new StoreSettings(
        name,
        precision,
        mirrorBytes,
        parseInteger("WATERGRAPH_CLUSTER_BUDGET", cluster.budget(), 3000, 0, 1_000_000),
        new ClusterSettings(
            requireMatch(
                "SPRING_CASSANDRA_KEYSPACE_NAME",
                applyDefault(keyspace, "pr_water"),
                "[a-z][a-z0-9_]{0,47}",
                "up to 48 lower-case letters, digits and underscores"),
            name.equals("dse"),
            precision,
            reseed.equals("1") || reseed.equals("true"),
            requireMatch(
                "WATERGRAPH_CLUSTER_REPLICATION",
                cluster.replication().strip(),
                "|[\\w.-]+:[1-9](,[\\w.-]+:[1-9])*",
                "like dc1:3 or dc1:3,dc2:2"),
            parseInteger("WATERGRAPH_CLUSTER_PARALLELISM", cluster.parallelism(), 16, 1, 256),
            Duration.ofSeconds(
                parseInteger("WATERGRAPH_CLUSTER_LEASE", cluster.lease(), 10, 3, 3600))));
  }

  /** An empty value, which a compose file passes for an unset variable, selects the default. */
  private static String applyDefault(String text, String defaultValue) {
    return text.isBlank() ? defaultValue : text.strip();
  }

  /** The first of {@code choices} is the default. */
  private static String parseChoice(String setting, String text, String... choices) {
    return requireMatch(
        setting,
        applyDefault(text, choices[0]).toLowerCase(Locale.ROOT),
        String.join("|", choices),
        "one of " + String.join(", ", choices));
  }

  private static int parseInteger(String setting, String text, int defaultValue, int min, int max) {
    String value = applyDefault(text, String.valueOf(defaultValue));
    if (!value.matches("[0-9]{1,9}")
        || Integer.parseInt(value) < min
        || Integer.parseInt(value) > max) {
      throw createInvalidSettingException(
          setting, value, "a whole number from " + min + " to " + max);
    }
    return Integer.parseInt(value);
  }

  private static String requireMatch(String setting, String value, String pattern, String rule) {
    if (!value.matches(pattern)) {
      throw createInvalidSettingException(setting, value, rule);
    }
    return value;
  }

  private static InvalidRequestException createInvalidSettingException(
      String setting, String value, String rule) {
    return InvalidRequestException.forBadInput(
        "%s must be %s, not '%s'".formatted(setting, rule, value));
  }
}

package org.watergraph.operations;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.core.env.Environment;
import org.watergraph.common.InvalidRequestException;

/**
 * Where incidents and field state are stored.
 *
 * @param url a JDBC URL; if empty, a file beside the embedded registry
 * @param temporary set by {@code serve FILE}, whose data directory is deleted at exit
 */
@ConfigurationProperties("watergraph.operations")
public record OperationsProperties(
    @DefaultValue("") String url,
    @Nullable String username,
    @Nullable String password,
    @DefaultValue("false") boolean temporary) {
  public OperationsProperties {
    if (!url.matches("|jdbc:(sqlite|db2|derby):.*")) {
      throw InvalidRequestException.forBadInput(
          "WATERGRAPH_OPERATIONS_URL must start with jdbc:db2: or jdbc:sqlite:");
    }
  }

  /**
   * Returns the configured database. By default there is one only with the embedded registry and
   * the memory store: otherwise several instances may run, and each would keep its own valve log.
   */
  public static @Nullable OperationsDatabase openDatabase(Environment environment) {
    Binder binder = Binder.get(environment);
    OperationsProperties properties =
        binder.bindOrCreate("watergraph.operations", OperationsProperties.class);
    if (!properties.url.isEmpty()) {
      return new OperationsDatabase(properties.url, properties.username, properties.password);
    }
    boolean standalone =
        environment.getProperty("spring.datasource.url", "").isEmpty()
            && environment.getProperty("watergraph.store", "").strip().matches("(?i)(memory)?");
    Path directory = Path.of(environment.getProperty("watergraph.data", "data"));
    return standalone ? OperationsDatabase.openEmbedded(directory) : null;
  }

  @Override
  public String toString() {
    return "OperationsProperties[credentials hidden]";
  }
}

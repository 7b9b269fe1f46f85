package org.watergraph.registry.schema;

import com.zaxxer.hikari.HikariConfig;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;
import org.watergraph.common.InvalidRequestException;

/**
 * Which registry to use, and what may be done to it.
 *
 * @param owned whether WaterGraph may create and change its tables
 * @param demo whether it gets the demo when it is empty
 * @param dataDirectory holds the backups of a registry that is not a file
 */
public record RegistrySettings(HikariConfig pool, boolean owned, boolean demo, Path dataDirectory) {
  private static final String FILE_NAME = "registry.db";
  private static final Pattern SCHEMA_PROPERTY = Pattern.compile("[:;]currentSchema=(\\w+);");
  static final String DEFAULT_DATA_DIRECTORY = "data";

  public RegistrySettings(HikariConfig pool, boolean owned, boolean demo) {
    this(pool, owned, demo, Path.of(DEFAULT_DATA_DIRECTORY));
  }

  /** Returns the settings of the SQLite registry in {@code directory}. */
  public static RegistrySettings forEmbedded(Path directory) {
    return new RegistrySettings(createPoolConfig(buildEmbeddedUrl(directory)), true, true);
  }

  /** Reads the settings. It takes no application context, so that commands start quickly. */
  public static RegistrySettings fromEnvironment(Environment environment) {
    Binder binder = Binder.get(environment);
    String url = binder.bind("spring.datasource.url", String.class).orElse("");
    RegistryProperties properties = binder.bindOrCreate("watergraph", RegistryProperties.class);
    Path directory = Path.of(properties.data());
    boolean embedded = url.isEmpty();
    HikariConfig pool = createPoolConfig(embedded ? buildEmbeddedUrl(directory) : url);
    binder.bind("spring.datasource.username", String.class).ifBound(pool::setUsername);
    binder.bind("spring.datasource.password", String.class).ifBound(pool::setPassword);
    binder.bind("spring.datasource.hikari", Bindable.ofInstance(pool));
    return new RegistrySettings(
        pool,
        Objects.requireNonNullElse(properties.registry().owned(), embedded),
        Objects.requireNonNullElse(properties.registry().demo(), embedded),
        directory);
  }

  /** The file's absolute path, or the URL with no credentials and no property but the schema. */
  public String describeLocation() {
    return getFile()
        .map(path -> path.toAbsolutePath().normalize().toString())
        .orElseGet(this::redactUrl);
  }

  private String redactUrl() {
    String url = pool.getJdbcUrl();
    String address = url.split(":\\w+=|[;?]", 2)[0].replaceFirst("//.*@", "//");
    Matcher property = SCHEMA_PROPERTY.matcher(url);
    String schema =
        pool.getSchema() == null && property.find() ? property.group(1) : pool.getSchema();
    return schema == null ? address : address + ", schema " + schema;
  }

  public Path getBackupDirectory() {
    return getFile()
        .map(path -> path.resolveSibling("backups"))
        .orElse(dataDirectory.resolve("backups"));
  }

  /** The registry's file, if it is one. */
  public Optional<Path> getFile() {
    return getDialect() == SqlDialect.SQLITE
        ? Optional.of(
            Path.of(
                pool.getJdbcUrl()
                    .substring(SqlDialect.SQLITE.getUrlPrefix().length())
                    .split("\\?", 2)[0]))
        : Optional.empty();
  }

  public SqlDialect getDialect() {
    return SqlDialect.fromUrl(pool.getJdbcUrl());
  }

  private static String buildEmbeddedUrl(Path directory) {
    if (directory.toString().contains("?")) {
      throw InvalidRequestException.forBadInput(
          "SQLite cannot use a directory with ? in its path: " + directory);
    }
    return SqlDialect.SQLITE.getUrlPrefix() + directory.toAbsolutePath().resolve(FILE_NAME);
  }

  public static HikariConfig createPoolConfig(String url) {
    HikariConfig pool = new HikariConfig();
    pool.setPoolName("registry");
    pool.setJdbcUrl(url);
    pool.setMaximumPoolSize(24);
    pool.setMinimumIdle(1);
    pool.setInitializationFailTimeout(-1);
    pool.setConnectionTimeout(Duration.ofSeconds(3).toMillis());
    pool.setValidationTimeout(Duration.ofSeconds(1).toMillis());
    SqlDialect.fromUrl(url).getDriverProperties().forEach(pool::addDataSourceProperty);
    return pool;
  }
}

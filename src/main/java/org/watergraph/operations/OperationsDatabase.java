package org.watergraph.operations;

import com.zaxxer.hikari.HikariDataSource;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.io.ClassPathResource;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.init.ResourceDatabasePopulator;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.TransactionException;
import org.springframework.transaction.support.TransactionTemplate;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.common.ServiceUnavailableException;

/**
 * Transactions on the operations database. Its tables are created at first contact, so that a
 * server can start while it is unavailable. Thread-safe, and shared by all instances.
 */
public final class OperationsDatabase implements AutoCloseable {
  static final int SCHEMA_VERSION = 1;
  private static final String SCHEMA_SCRIPT = "db/operations/V1__incidents.sql";
  private static final String SQLITE_PREFIX = "jdbc:sqlite:";

  private final HikariDataSource pool = new HikariDataSource();
  private final JdbcClient jdbc = JdbcClient.create(pool);
  private final TransactionTemplate transactions =
      new TransactionTemplate(new JdbcTransactionManager(pool));

  /** Writers of one process queue here, since SQLite makes a blocked writer sleep and retry. */
  private final Lock writeLock = new ReentrantLock(true);

  private volatile boolean schemaChecked;

  public OperationsDatabase(String url, @Nullable String username, @Nullable String password) {
    pool.setPoolName("operations");
    pool.setJdbcUrl(url);
    pool.setUsername(username);
    pool.setPassword(password);
    pool.setMaximumPoolSize(8);
    pool.setMinimumIdle(1);
    pool.setInitializationFailTimeout(-1);
    pool.setConnectionTimeout(Duration.ofSeconds(3).toMillis());
    if (url.startsWith(SQLITE_PREFIX)) {
      // With FULL, a commit is on disk before it is acknowledged.
      Map.of("journal_mode", "WAL", "synchronous", "FULL", "busy_timeout", "20000")
          .forEach(pool::addDataSourceProperty);
    } else {
      // The default is the pool's connection timeout, too short to activate an idle Db2 database.
      pool.addDataSourceProperty("loginTimeout", "60");
    }
  }

  /** Returns the database in a data directory. */
  public static OperationsDatabase openEmbedded(Path directory) {
    return new OperationsDatabase(toSqliteUrl(directory.resolve("operations.db")), null, null);
  }

  public static String toSqliteUrl(Path file) {
    return SQLITE_PREFIX + file.toAbsolutePath();
  }

  /** Returns false for a SQLite file that has not been created, which a read would create. */
  public boolean exists() {
    String url = pool.getJdbcUrl();
    return !url.startsWith(SQLITE_PREFIX)
        || Files.exists(Path.of(url.substring(SQLITE_PREFIX.length()).split("\\?", 2)[0]));
  }

  /** Runs {@code work} in a transaction that only reads. */
  public <T> T executeRead(Function<IncidentRepository, T> work) {
    try {
      checkSchema();
      return Objects.requireNonNull(
          transactions.execute(status -> work.apply(new IncidentRepository(jdbc))));
    } catch (DataAccessException | TransactionException e) {
      throw new ServiceUnavailableException(
          "The operations database is unavailable: "
              + NestedExceptionUtils.getMostSpecificCause(e).getMessage(),
          e);
    }
  }

  /** Runs {@code work} while no other instance writes, and commits unless it throws. */
  public <T> T executeWrite(Function<IncidentRepository, T> work) {
    writeLock.lock();
    try {
      return executeRead(
          repository -> {
            jdbc.sql("UPDATE OPERATIONS_STATE SET data_version = data_version + 1").update();
            return work.apply(repository);
          });
    } finally {
      writeLock.unlock();
    }
  }

  private void checkSchema() {
    if (schemaChecked) {
      return;
    }
    int version = readSchemaVersion().orElseGet(this::createSchema);
    if (version > SCHEMA_VERSION) {
      throw new InvalidRequestException(
          InvalidRequestException.Kind.CONFLICT,
          "The operations database has schema_version %d; this release supports up to %d"
              .formatted(version, SCHEMA_VERSION));
    }
    schemaChecked = true;
  }

  private int createSchema() {
    try {
      transactions.executeWithoutResult(
          status ->
              new ResourceDatabasePopulator(new ClassPathResource(SCHEMA_SCRIPT)).execute(pool));
      return SCHEMA_VERSION;
    } catch (DataAccessException e) {
      // Another instance may have created the tables first.
      return readSchemaVersion().orElseThrow(() -> e);
    }
  }

  private Optional<Integer> readSchemaVersion() {
    try {
      return jdbc.sql("SELECT schema_version FROM OPERATIONS_STATE")
          .query(Integer.class)
          .optional();
    } catch (DataAccessResourceFailureException e) {
      throw e;
    } catch (DataAccessException missingTable) {
      return Optional.empty();
    }
  }

  @Override
  public void close() {
    pool.close();
  }
}

package org.watergraph.registry.jdbc;

import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.HikariPoolMXBean;
import it.unimi.dsi.fastutil.HashCommon;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.TransactionException;
import org.springframework.transaction.TransactionSystemException;
import org.springframework.transaction.support.TransactionTemplate;
import org.watergraph.registry.schema.Migrations;
import org.watergraph.registry.schema.PermanentSqlException;
import org.watergraph.registry.schema.RecordTable;
import org.watergraph.registry.schema.RegistryFile;
import org.watergraph.registry.schema.RegistryMigrator;
import org.watergraph.registry.schema.RegistrySchema;
import org.watergraph.registry.schema.RegistrySettings;
import org.watergraph.registry.schema.RegistryState;
import org.watergraph.registry.schema.SqlDialect;
import org.watergraph.registry.schema.SqlErrors;
import org.watergraph.registry.schema.Triggers;
import org.watergraph.replication.ReplicationPosition;

/**
 * Runs transactions on the registry. The schema is loaded on first use, not at construction, so
 * that a server can start while its database is unavailable.
 */
public final class RegistryDatabase implements AutoCloseable {
  /** Increment it when {@link RecordRowMapper} reinterprets a value, to reseed stored graphs. */
  private static final int ROW_SEMANTICS_VERSION = 1;

  private final RegistrySettings settings;
  private final Migrations migrations;
  private final boolean mayMigrate;
  private final SqlDialect dialect;
  private final HikariDataSource pool = new HikariDataSource();
  private final TransactionTemplate transactions;
  private final @Nullable RegistryFile file;
  private volatile @Nullable RegistrySchema schema;

  /** Unless {@code mayMigrate}, an older schema stays as it is, and must only be read. */
  public RegistryDatabase(RegistrySettings settings, Migrations migrations, boolean mayMigrate) {
    this.settings = settings;
    this.migrations = migrations;
    this.mayMigrate = mayMigrate;
    this.dialect = settings.getDialect();
    this.file = settings.getFile().map(RegistryFile::new).orElse(null);
    settings.pool().copyStateTo(pool);
    this.transactions = new TransactionTemplate(new DataSourceTransactionManager(pool));
    // Db2Loader commits its staging transactions while the import's own is open.
    transactions.setPropagationBehavior(TransactionDefinition.PROPAGATION_REQUIRES_NEW);
  }

  public RegistrySettings getSettings() {
    return settings;
  }

  public Migrations getMigrations() {
    return migrations;
  }

  public SqlDialect getDialect() {
    return dialect;
  }

  public RegistrySchema getSchema() {
    RegistrySchema loaded = schema;
    return loaded != null ? loaded : ensureSchema();
  }

  /** Returns a query that reads the columns of later schema versions as null. */
  public String buildSelect(RecordTable table, String selectList) {
    return "SELECT " + selectList + " FROM " + getSchema().buildTableExpression(table);
  }

  /** Selects the rows with {@code ids}, as {@link #buildSelect} does. */
  public void queryByIds(
      JdbcTemplate jdbc,
      RecordTable table,
      String selectList,
      Collection<String> ids,
      RowCallbackHandler sink) {
    table.queryByIds(jdbc, buildSelect(table, selectList), ids, sink);
  }

  public void ensureRepeatableRead(JdbcTemplate jdbc) {
    dialect.ensureRepeatableRead(jdbc, getSchema().getTables());
  }

  /** Throws {@link PermanentSqlException} if a table, column, grant or trigger is missing. */
  public void checkSchema(JdbcTemplate jdbc) {
    requireSameVersion(jdbc);
    for (RecordTable table : RecordTable.values()) {
      jdbc.queryForList(buildSelect(table, table.getColumns()) + " WHERE 1 = 0");
    }
    new Triggers(settings, getSchema()).requireAll(jdbc);
  }

  /** Returns a handler that passes {@code sink} each record that {@code reader} does not skip. */
  public <T> RowCallbackHandler createRowHandler(
      RecordTable table,
      Consumer<InvalidValue> onInvalidValue,
      RecordReader<T> reader,
      Consumer<T> sink) {
    return row -> {
      T record = reader.readRecord(createRowMapper(table, row, onInvalidValue));
      if (record != null) {
        sink.accept(record);
      }
    };
  }

  public RecordRowMapper createRowMapper(
      RecordTable table, ResultSet row, Consumer<InvalidValue> onInvalidValue) throws SQLException {
    return new RecordRowMapper(dialect, table, row, onInvalidValue);
  }

  /**
   * Returns the state, with a generation that also changes whenever the change log cannot update a
   * replica: triggers were recreated, or a release reads rows differently. A replica stores it with
   * its position, so it is reseeded even if no instance was running at the time.
   */
  public RegistryState readReplicationState(JdbcTemplate jdbc) {
    RegistryState state = RegistryState.readState(jdbc);
    ReplicationPosition stored = state.position();
    long fingerprint = new Triggers(settings, getSchema()).readFingerprint(jdbc);
    long generation =
        HashCommon.mix(stored.generation()) + (fingerprint << 8) + ROW_SEMANTICS_VERSION;
    return new RegistryState(
        new ReplicationPosition(stored.registry(), generation, stored.version()),
        state.provenance(),
        state.demoDigest());
  }

  /** Throws {@link PermanentSqlException} if another release has migrated the registry since. */
  public void requireSameVersion(JdbcTemplate jdbc) {
    int storedVersion = RegistryMigrator.readVersion(Objects.requireNonNull(jdbc.getDataSource()));
    if (storedVersion != getSchema().getVersion()) {
      throw new PermanentSqlException(
          "its schema_version is now %d; this instance opened version %d. Restart it with a release that supports the registry."
              .formatted(storedVersion, getSchema().getVersion()));
    }
  }

  /**
   * Runs {@code work} in a new transaction, which commits unless it throws. The template is bound
   * to the transaction's connection, so {@code work} may pass it to another thread.
   */
  public <T> T callInTransaction(Function<JdbcTemplate, T> work) {
    ensureSchema();
    try {
      return transactions.execute(
          status -> work.apply(createTemplate(DataSourceUtils.getConnection(pool))));
    } catch (DataAccessException e) {
      throw SqlErrors.translateException(e);
    } catch (TransactionException e) {
      // After a full disk or a lost connection the rollback fails too. Report the first failure.
      Throwable original =
          e instanceof TransactionSystemException rollback
              ? rollback.getApplicationException()
              : null;
      throw switch (original) {
        case DataAccessException sqlFailure -> SqlErrors.translateException(sqlFailure);
        case RuntimeException other -> other;
        case null, default -> SqlErrors.translateException(e);
      };
    }
  }

  public void runInTransaction(Consumer<JdbcTemplate> work) {
    callInTransaction(
        jdbc -> {
          work.accept(jdbc);
          return true;
        });
  }

  public static JdbcTemplate createTemplate(Connection connection) {
    return new JdbcTemplate(new SingleConnectionDataSource(connection, true));
  }

  private synchronized RegistrySchema ensureSchema() {
    RegistrySchema loaded = schema != null ? schema : loadSchema();
    if (file != null && file.wasReplaced()) {
      Optional.ofNullable(pool.getHikariPoolMXBean())
          .ifPresent(HikariPoolMXBean::softEvictConnections);
      schema = null;
      return ensureSchema();
    }
    schema = loaded;
    return loaded;
  }

  private RegistrySchema loadSchema() {
    RegistryMigrator migrator = new RegistryMigrator(settings, migrations);
    if (dialect == SqlDialect.SQLITE) {
      return loadSchema(migrator);
    }
    // Db2 deactivates a database with no connection, so one stays open until the pool has its own.
    try (Connection ignored = migrator.openConnection()) {
      RegistrySchema loaded = loadSchema(migrator);
      pool.getConnection().close();
      return loaded;
    } catch (SQLException e) {
      throw SqlErrors.translateException(e);
    }
  }

  private RegistrySchema loadSchema(RegistryMigrator migrator) {
    if (!mayMigrate) {
      return migrator.readSchema();
    }
    return file != null && settings.owned()
        ? file.callWithFileLock(migrator::migrateSchema)
        : migrator.migrateSchema();
  }

  @Override
  public void close() {
    pool.close();
  }
}

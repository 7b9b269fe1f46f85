package org.watergraph.registry;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.watergraph.common.ServiceUnavailableException;
import org.watergraph.model.AssetRecord;
import org.watergraph.model.HistoryEntry;
import org.watergraph.model.PipeRecord;
import org.watergraph.model.RecordStream;
import org.watergraph.registry.jdbc.ChangeLog;
import org.watergraph.registry.jdbc.InvalidValue;
import org.watergraph.registry.jdbc.RecordReader;
import org.watergraph.registry.jdbc.RecordRowMapper;
import org.watergraph.registry.jdbc.RegistryDatabase;
import org.watergraph.registry.load.Backups;
import org.watergraph.registry.load.Db2Loader;
import org.watergraph.registry.load.RegistryContents;
import org.watergraph.registry.load.RegistryImporter;
import org.watergraph.registry.load.RegistryLoader;
import org.watergraph.registry.load.Replacer;
import org.watergraph.registry.load.SqliteLoader;
import org.watergraph.registry.schema.Migrations;
import org.watergraph.registry.schema.RecordTable;
import org.watergraph.registry.schema.RegistrySettings;
import org.watergraph.registry.search.NameSearch;
import org.watergraph.replication.GraphProjection;
import org.watergraph.replication.ReplicationPosition;

/**
 * The system of record. It is thread-safe, and other programs may write to its tables concurrently.
 * Every method throws {@link ServiceUnavailableException} while the database is unavailable.
 */
public final class Registry implements AutoCloseable {
  /** About 10 MB of Db2's log for ordinary rows. */
  private static final int DB2_ROWS_PER_TRANSACTION = 5_000;

  private final RegistrySettings settings;
  private final RegistryDatabase database;
  private final RegistryImporter importer;
  private final Replacer replacer;
  private final ChangeFeed changeFeed;
  private final NameSearch nameSearch;

  /** A sum of replacement costs in US dollars, and the number of assets that have none. */
  public record CostTotal(double value, int unpriced) {}

  /** Opens the registry, and creates or upgrades its schema on first use. */
  public Registry(RegistrySettings settings) {
    this(new RegistryDatabase(settings, Migrations.BUNDLED, true), DB2_ROWS_PER_TRANSACTION);
  }

  Registry(RegistryDatabase database, int db2RowsPerTransaction) {
    this.settings = database.getSettings();
    this.database = database;
    this.changeFeed = new ChangeFeed(database);
    this.nameSearch = new NameSearch(database);
    RegistryLoader bulkLoader =
        switch (database.getDialect()) {
          case SQLITE -> new SqliteLoader();
          case DB2 -> new Db2Loader(database, db2RowsPerTransaction);
        };
    RegistryLoader loader = settings.owned() ? bulkLoader : new RegistryLoader();
    this.importer = new RegistryImporter(database, loader);
    this.replacer =
        new Replacer(database, importer, loader, new Backups(settings, database.getMigrations()));
  }

  /** Opens the registry without migrating it. The columns of later versions read as null. */
  public static Registry openForReading(RegistrySettings settings) {
    return new Registry(
        new RegistryDatabase(settings, Migrations.BUNDLED, false), DB2_ROWS_PER_TRANSACTION);
  }

  /** Opens the SQLite registry in {@code dataDirectory}, and creates it if it does not exist. */
  public static Registry openEmbedded(Path dataDirectory) {
    return new Registry(RegistrySettings.forEmbedded(dataDirectory));
  }

  /** Whether WaterGraph may change its schema. */
  public boolean isOwned() {
    return settings.owned();
  }

  /** Whether it is a local file, whose errors, unlike a server's, are not transient. */
  public boolean isFile() {
    return settings.getFile().isPresent();
  }

  public RegistryContents readContents() {
    return database.callInTransaction(importer::readContents);
  }

  /** The file or URL, with no credentials. */
  public String describeLocation() {
    return settings.describeLocation();
  }

  public Replacer getReplacer() {
    return replacer;
  }

  /** Replaces every record atomically, with no backup. Use {@link Replacer} for a user's data. */
  public void replaceRecords(RecordStream records) {
    importer.replaceRecords(records);
  }

  /**
   * Imports {@code records} if the registry is empty or holds the unedited demo; otherwise throws.
   */
  public void importIfEmpty(RecordStream records) {
    importer.importIfEmpty(records);
  }

  /** Applies {@link RecordStream#writeChangesTo}, all or nothing. */
  public void mergeRecords(RecordStream records) {
    importer.mergeRecords(records);
  }

  /** Whether it is empty, and the settings allow the demo. */
  public boolean needsDemo() {
    return readContents() == RegistryContents.EMPTY && settings.demo();
  }

  /** Imports {@code demo} if {@link #needsDemo}. */
  public void importDemoIfEmpty(RecordStream demo) {
    if (needsDemo()) {
      importer.importDemoIfEmpty(demo);
    }
  }

  /** Returns all records, for export. Invalid values are logged. */
  public RecordStream readRecords() {
    return new StoredRecords(database, new InvalidValueLogger());
  }

  /**
   * Writes all records and hydraulic rows to {@code sink} in one transaction, except assets with no
   * usable coordinates. Returns their version: see {@link #readVersion}.
   */
  public ReplicationPosition readSnapshot(RecordStream.Sink sink) {
    ChangeLog.GRAPH_CHANGE.assignBatches(database);
    return new StoredRecords(database, value -> {}).writeLocatedTo(sink);
  }

  /**
   * Returns a value that changes with any graph attribute or hydraulic value. It reads no record.
   */
  public ReplicationPosition readVersion() {
    return changeFeed.readHeadPosition();
  }

  public NameSearch getNameSearch() {
    return nameSearch;
  }

  public ChangeFeed getChangeFeed() {
    return changeFeed;
  }

  /** Opens a projection of the graph attributes of all rows. */
  public GraphProjection openProjection() {
    return changeFeed.openProjection();
  }

  /** Returns the existing records with {@code ids}. An invalid coordinate is NaN. */
  public Map<String, AssetRecord> findAssets(Collection<String> ids) {
    return findAssets(ids, value -> {});
  }

  public Map<String, AssetRecord> findAssets(
      Collection<String> ids, Consumer<InvalidValue> onInvalidValue) {
    return findRecords(
        RecordTable.ASSET_DETAIL, ids, onInvalidValue, RecordRowMapper::readAssetRecord);
  }

  /** Returns the existing records with {@code ids}. */
  public Map<String, PipeRecord> findPipes(Collection<String> ids) {
    return findPipes(ids, value -> {});
  }

  public Map<String, PipeRecord> findPipes(
      Collection<String> ids, Consumer<InvalidValue> onInvalidValue) {
    return findRecords(
        RecordTable.ASSET_FEEDS, ids, onInvalidValue, RecordRowMapper::readPipeRecord);
  }

  /** Returns the history of {@code assetId}, newest first. */
  public List<HistoryEntry> findHistory(String assetId, Consumer<InvalidValue> onInvalidValue) {
    List<HistoryEntry> history = new ArrayList<>();
    queryByIds(
        RecordTable.ASSET_HISTORY,
        RecordTable.ASSET_HISTORY.getColumns(),
        List.of(assetId),
        database.createRowHandler(
            RecordTable.ASSET_HISTORY,
            onInvalidValue,
            RecordRowMapper::readHistoryEntry,
            history::add));
    history.sort(Comparator.comparing(HistoryEntry::date).reversed());
    return history;
  }

  /** Passes each history entry whose kind, in lower case, is one of {@code kinds}. */
  public void forEachHistoryEntry(List<String> kinds, Consumer<HistoryEntry> sink) {
    RecordTable table = RecordTable.ASSET_HISTORY;
    String placeholders = String.join(", ", Collections.nCopies(kinds.size(), "?"));
    database.runInTransaction(
        jdbc ->
            jdbc.query(
                database.buildSelect(table, table.getColumns())
                    + " WHERE LOWER(TRIM(kind)) IN (%s)".formatted(placeholders),
                database.createRowHandler(
                    table, value -> {}, RecordRowMapper::readHistoryEntry, sink),
                kinds.toArray()));
  }

  /** Returns names by asset id, omitting blank ones. */
  public Map<String, String> findAssetNames(Collection<String> assetIds) {
    return findNames(RecordTable.ASSET_DETAIL, assetIds);
  }

  /** Returns names by pipe id, omitting blank ones. */
  public Map<String, String> findPipeNames(Collection<String> pipeIds) {
    return findNames(RecordTable.ASSET_FEEDS, pipeIds);
  }

  /** Sums the replacement costs of {@code assetIds} in the database. */
  public CostTotal sumReplacementCosts(Collection<String> assetIds) {
    Set<String> ids = new HashSet<>(assetIds);
    // SQLite would count text in the column as a cost of 0.
    String cost = "CASE WHEN replacement_cost BETWEEN -1E308 AND 1E308 THEN replacement_cost END";
    DoubleSummaryStatistics sum = new DoubleSummaryStatistics();
    int[] pricedCount = {0};
    queryByIds(
        RecordTable.ASSET_DETAIL,
        "SUM(%1$s), COUNT(%1$s)".formatted(cost),
        ids,
        row -> {
          sum.accept(row.getDouble(1));
          pricedCount[0] += row.getInt(2);
        });
    return new CostTotal(sum.getSum(), ids.size() - pricedCount[0]);
  }

  private Map<String, String> findNames(RecordTable table, Collection<String> ids) {
    Map<String, String> names = new HashMap<>();
    queryByIds(
        table,
        table.getKeyColumn() + ", name",
        ids,
        row -> {
          String name = row.getString(2);
          if (name != null && !name.isBlank()) {
            names.put(row.getString(1), name);
          }
        });
    return names;
  }

  private <T> Map<String, T> findRecords(
      RecordTable table,
      Collection<String> ids,
      Consumer<InvalidValue> onInvalidValue,
      RecordReader<T> reader) {
    Map<String, T> found = new HashMap<>();
    queryByIds(
        table,
        table.getColumns(),
        ids,
        result -> {
          RecordRowMapper row = database.createRowMapper(table, result, onInvalidValue);
          found.put(row.getId(), Objects.requireNonNull(reader.readRecord(row)));
        });
    return found;
  }

  private void queryByIds(
      RecordTable table, String selectList, Collection<String> ids, RowCallbackHandler sink) {
    database.runInTransaction(jdbc -> database.queryByIds(jdbc, table, selectList, ids, sink));
  }

  @Override
  public void close() {
    database.close();
  }
}

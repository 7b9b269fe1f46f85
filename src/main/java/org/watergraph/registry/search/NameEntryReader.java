package org.watergraph.registry.search;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.watergraph.model.Contact;
import org.watergraph.model.SpecReader;
import org.watergraph.registry.jdbc.RecordRowMapper;
import org.watergraph.registry.jdbc.RegistryDatabase;
import org.watergraph.registry.schema.RecordTable;

/** Reads one table's rows as {@link NameBlock} entries, within one transaction. */
final class NameEntryReader {
  private static final Pattern ACCOUNT_SEPARATOR = Pattern.compile("[-./ ]");

  private final RegistryDatabase database;
  private final JdbcTemplate jdbc;
  private final RecordTable table;
  private final boolean isPipe;
  private final String columns;
  private final SpecReader specReader = new SpecReader();

  NameEntryReader(RegistryDatabase database, JdbcTemplate jdbc, RecordTable table) {
    this.database = database;
    this.jdbc = jdbc;
    this.table = table;
    isPipe = table == RecordTable.ASSET_FEEDS;
    columns = table.getKeyColumn() + ", name, specs" + (isPipe ? "" : ", address, account");
  }

  NameIndex scanTable() {
    NameBlock.Builder builder = new NameBlock.Builder();
    jdbc.query(
        database.buildSelect(table, columns),
        row -> {
          builder.addEntry(readEntry(createMapper(row), row));
        });
    return NameIndex.fromBlocks(builder.buildBlocks());
  }

  NameIndex applyChanges(NameIndex index, Set<String> changedIds) {
    if (changedIds.isEmpty()) {
      return index;
    }
    Map<String, String> entriesById = new HashMap<>();
    database.queryByIds(
        jdbc,
        table,
        columns,
        changedIds,
        row -> {
          RecordRowMapper mapper = createMapper(row);
          entriesById.put(mapper.getId(), readEntry(mapper, row));
        });
    return index.withChangedRows(changedIds, entriesById);
  }

  private RecordRowMapper createMapper(ResultSet row) throws SQLException {
    return database.createRowMapper(table, row, invalidValue -> {});
  }

  private String readEntry(RecordRowMapper mapper, ResultSet row) throws SQLException {
    List<String> fields = new ArrayList<>();
    addField(fields, row.getString(2));
    Map<String, String> specs = mapper.readSpecs(3);
    Contact stored = isPipe ? Contact.NONE : new Contact(row.getString(4), row.getString(5), null);
    Contact contact = specReader.completeContact(stored, specs);
    addField(fields, contact.address());
    String account = contact.account();
    if (account != null) {
      addField(fields, account);
      addField(fields, ACCOUNT_SEPARATOR.matcher(account).replaceAll(""));
    }
    specReader.findGisIds(specs, isPipe).forEach(spec -> addField(fields, spec.getValue()));
    return NameBlock.formatEntry(mapper.getId(), fields);
  }

  private static void addField(List<String> fields, @Nullable String value) {
    if (value != null && !value.isBlank() && !fields.contains(value)) {
      fields.add(value);
    }
  }
}

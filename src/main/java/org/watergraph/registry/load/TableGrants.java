package org.watergraph.registry.load;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.springframework.jdbc.core.ConnectionCallback;
import org.springframework.jdbc.core.JdbcTemplate;

/** The privileges on one table, each with whether its grantee may grant it to others. */
final class TableGrants {
  private static final List<String> DB2_PRIVILEGES =
      List.of("CONTROL", "ALTER", "DELETE", "INDEX", "INSERT", "REFERENCES", "SELECT", "UPDATE");

  /** Holders of CONTROL come first: Db2 revokes nothing else from them while they hold it. */
  private static final String DB2_QUERY =
      """
      SELECT CONTROLAUTH, ALTERAUTH, DELETEAUTH, INDEXAUTH, INSERTAUTH, REFAUTH, SELECTAUTH,
        UPDATEAUTH, GRANTEE, GRANTEETYPE
      FROM SYSCAT.TABAUTH WHERE TABSCHEMA = ? AND TABNAME = ? ORDER BY CONTROLAUTH DESC""";

  private final Map<Grant, Boolean> grantableByGrant = new LinkedHashMap<>();

  /** {@code grantee} is SQL, such as {@code GROUP "CREW"}. */
  private record Grant(String privilege, String grantee) {}

  private TableGrants() {}

  /** Gives {@code target} exactly the grants of {@code source}, so that revocations persist. */
  static void copyGrants(JdbcTemplate jdbc, String source, String target) {
    readGrants(jdbc, target)
        .buildStatements(readGrants(jdbc, source), target)
        .forEach(jdbc::execute);
  }

  /** JDBC's metadata omits the grantee's type, which Db2 requires if a name has several. */
  static TableGrants readDb2Catalog(JdbcTemplate jdbc, String schema, String table) {
    TableGrants grants = new TableGrants();
    jdbc.query(
        DB2_QUERY,
        row -> {
          String type =
              switch (row.getString("GRANTEETYPE")) {
                case "G" -> "GROUP ";
                case "R" -> "ROLE ";
                default -> "USER ";
              };
          String grantee = formatGrantee(type, row.getString("GRANTEE"));
          for (int i = 0; i < DB2_PRIVILEGES.size(); i++) {
            String held = row.getString(i + 1);
            if (!held.equals("N")) {
              grants.addGrant(DB2_PRIVILEGES.get(i), grantee, held.equals("G"));
            }
          }
        },
        schema,
        table);
    return grants;
  }

  /** Returns the statements that change these grants, of {@code table}, into {@code expected}. */
  List<String> buildStatements(TableGrants expected, String table) {
    List<String> statements = new ArrayList<>();
    grantableByGrant.forEach(
        (grant, grantable) -> {
          if (!grantable.equals(expected.grantableByGrant.get(grant))) {
            statements.add(
                "REVOKE %s ON %s FROM %s".formatted(grant.privilege, table, grant.grantee));
          }
        });
    expected.grantableByGrant.forEach(
        (grant, grantable) -> {
          if (!grantable.equals(grantableByGrant.get(grant))) {
            statements.add(
                "GRANT %s ON %s TO %s".formatted(grant.privilege, table, grant.grantee)
                    + (grantable ? " WITH GRANT OPTION" : ""));
          }
        });
    return statements;
  }

  private static TableGrants readGrants(JdbcTemplate jdbc, String table) {
    String schema =
        Objects.requireNonNull(jdbc.queryForObject("VALUES CURRENT SCHEMA", String.class)).strip();
    ConnectionCallback<TableGrants> reader =
        connection ->
            connection.getMetaData().getURL().startsWith("jdbc:derby:")
                ? readDerbyMetadata(connection, schema, table)
                : readDb2Catalog(jdbc, schema, table);
    return Objects.requireNonNull(jdbc.execute(reader));
  }

  /** Derby has neither grantee types nor grant options. */
  private static TableGrants readDerbyMetadata(Connection connection, String schema, String table)
      throws SQLException {
    TableGrants grants = new TableGrants();
    try (ResultSet row = connection.getMetaData().getTablePrivileges(null, schema, table)) {
      while (row.next()) {
        grants.addGrant(
            row.getString("PRIVILEGE").strip(), formatGrantee("", row.getString("GRANTEE")), false);
      }
    }
    return grants;
  }

  /** The catalog has a row for each grantor of a privilege. */
  private void addGrant(String privilege, String grantee, boolean grantable) {
    grantableByGrant.merge(new Grant(privilege, grantee), grantable, Boolean::logicalOr);
  }

  private static String formatGrantee(String type, String paddedName) {
    String name = paddedName.strip();
    return name.equals("PUBLIC") ? name : type + '"' + name.replace("\"", "\"\"") + '"';
  }
}

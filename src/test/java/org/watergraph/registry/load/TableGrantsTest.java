package org.watergraph.registry.load;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** Derby reserves the schema SYSCAT, so SQLite holds a table with the columns of Db2's view. */
class TableGrantsTest {
  @Test
  void copiesGranteeTypesAndGrantOptions() {
    try (var database = new SingleConnectionDataSource("jdbc:sqlite::memory:", true)) {
      JdbcTemplate jdbc = new JdbcTemplate(database);
      jdbc.execute("ATTACH ':memory:' AS SYSCAT");
      jdbc.execute(
          """
          CREATE TABLE SYSCAT.TABAUTH (TABNAME, GRANTEE, GRANTEETYPE, SELECTAUTH, REFAUTH,
            TABSCHEMA DEFAULT 'GIS', CONTROLAUTH DEFAULT 'N', ALTERAUTH DEFAULT 'N',
            DELETEAUTH DEFAULT 'N', INDEXAUTH DEFAULT 'N', INSERTAUTH DEFAULT 'N',
            UPDATEAUTH DEFAULT 'N')""");
      jdbc.execute(
          """
          INSERT INTO SYSCAT.TABAUTH (TABNAME, GRANTEE, GRANTEETYPE, SELECTAUTH, REFAUTH) VALUES
            ('LIVE', 'OWNER', 'U', 'G', 'G'), ('NEXT', 'OWNER', 'U', 'G', 'G'),
            ('LIVE', 'CREW    ', 'U', 'G', 'N'), ('LIVE', 'CREW    ', 'U', 'Y', 'N'),
            ('LIVE', 'CREW    ', 'G', 'N', 'Y'), ('LIVE', 'PUBLIC  ', 'G', 'Y', 'N'),
            ('LIVE', 'A"B', 'R', 'Y', 'N'), ('NEXT', 'A"B', 'R', 'G', 'N')""");

      TableGrants expected = TableGrants.readDb2Catalog(jdbc, "GIS", "LIVE");
      TableGrants actual = TableGrants.readDb2Catalog(jdbc, "GIS", "NEXT");

      assertThat(actual.buildStatements(expected, "NEXT"))
          .startsWith("REVOKE SELECT ON NEXT FROM ROLE \"A\"\"B\"")
          .hasSize(5)
          .contains(
              "GRANT SELECT ON NEXT TO USER \"CREW\" WITH GRANT OPTION",
              "GRANT REFERENCES ON NEXT TO GROUP \"CREW\"",
              "GRANT SELECT ON NEXT TO PUBLIC",
              "GRANT SELECT ON NEXT TO ROLE \"A\"\"B\"");
    }
  }
}

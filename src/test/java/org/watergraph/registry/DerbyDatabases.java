package org.watergraph.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.UUID;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.datasource.init.ResourceDatabasePopulator;
import org.watergraph.registry.schema.Migrations;
import org.watergraph.registry.schema.SqlDialect;

/** In-memory Derby databases, which stand in for Db2. */
final class DerbyDatabases {
  private DerbyDatabases() {}

  /** Returns the URL of a new, empty database. */
  static String createUrl() {
    System.setProperty("derby.stream.error.file", "target/derby.log");
    System.setProperty("derby.database.sqlAuthorization", "true");
    return "jdbc:derby:memory:" + UUID.randomUUID() + ";create=true";
  }

  /** Returns the URL of a new database that has run the output of {@code watergraph schema}. */
  static String createRegistry() {
    String url = createUrl();
    executeScript(url, Migrations.BUNDLED.getUpgradeSql(SqlDialect.DB2, 0));
    return url;
  }

  static void executeScript(String url, String script) {
    new ResourceDatabasePopulator(new ByteArrayResource(script.getBytes(UTF_8)))
        .execute(new DriverManagerDataSource(url));
  }
}

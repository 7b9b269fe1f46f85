package org.watergraph.registry;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.flywaydb.core.api.configuration.FluentConfiguration;
import org.flywaydb.core.internal.parser.ParsingContext;
import org.flywaydb.core.internal.resource.StringResource;
import org.flywaydb.database.db2.DB2Parser;
import org.junit.jupiter.api.Test;
import org.watergraph.registry.load.RegistryContents;
import org.watergraph.registry.schema.Migrations;
import org.watergraph.registry.schema.RegistrySettings;
import org.watergraph.registry.schema.SqlDialect;

/** Runs Db2's unmodified script and queries on Derby, the closest embeddable database. */
class DerbyRegistryTest extends Db2Contract {
  private static final String URL = DerbyDatabases.createRegistry();

  @Override
  RegistrySettings createSettings() {
    return new RegistrySettings(RegistrySettings.createPoolConfig(URL), true, true);
  }

  @Test
  void parsesTheScriptWithFlyway() {
    String script = Migrations.BUNDLED.getUpgradeSql(SqlDialect.DB2, 0);
    List<String> statements = new ArrayList<>();
    try (var parsed =
        new DB2Parser(new FluentConfiguration(), new ParsingContext())
            .parse(new StringResource(script))) {
      parsed.forEachRemaining(statement -> statements.add(statement.getSql()));
    }
    assertThat(statements)
        .hasSize((int) script.chars().filter(c -> c == ';').count())
        .noneMatch(statement -> statement.contains(";"));
  }

  @Test
  void createsAnOwnedRegistryWithFlyway() {
    var pool = RegistrySettings.createPoolConfig(DerbyDatabases.createUrl());
    try (Registry created = new Registry(new RegistrySettings(pool, true, false))) {
      created.getChangeFeed().checkSchema();
      assertThat(created.readContents()).isEqualTo(RegistryContents.EMPTY);
    }
  }
}

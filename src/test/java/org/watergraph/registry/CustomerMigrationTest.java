package org.watergraph.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.watergraph.model.Asset;
import org.watergraph.model.AssetAttribute;
import org.watergraph.model.AssetRecord;
import org.watergraph.model.Contact;
import org.watergraph.model.SpecReader;
import org.watergraph.registry.schema.Migrations;
import org.watergraph.registry.schema.RegistrySettings;
import org.watergraph.registry.schema.SqlDialect;
import org.watergraph.registry.search.NameSearch;
import org.watergraph.replication.ReplicationPosition;

/**
 * Upgrades a registry of format 1, which holds contact details as specs. Derby stands in for Db2.
 */
@ParameterizedClass
@EnumSource(SqlDialect.class)
class CustomerMigrationTest {
  @Parameter SqlDialect dialect;
  @TempDir Path dataDirectory;
  private ExternalSqlClient sql;
  private Registry registry;

  @BeforeEach
  void upgradeFirstFormat() {
    List<Migrations.Script> scripts =
        Migrations.BUNDLED.scriptsByDialect().get(dialect).stream()
            .filter(script -> script.getVersion() == 1)
            .toList();
    String script = new Migrations(Map.of(dialect, scripts)).getUpgradeSql(dialect, 0);
    boolean isSqlite = dialect == SqlDialect.SQLITE;
    String url =
        isSqlite
            ? "jdbc:sqlite:" + dataDirectory.resolve("registry.db")
            : DerbyDatabases.createUrl();
    sql = new ExternalSqlClient(url, null, null);
    if (isSqlite) {
      sql.update(script);
    } else {
      DerbyDatabases.executeScript(url, script);
    }
    sql.addAsset("c", "ServiceConnection", 1, 2);
    sql.addPipe("p", "c", "c");
    sql.updateAsset(
        "c",
        "specs = '{\"Dirección\": \"7 Calle Peñón\", \"ACCT_NO\": \"00-42\", \"Tel.\": \"0555\"}'");
    registry =
        new Registry(
            new RegistrySettings(
                RegistrySettings.createPoolConfig(url), true, true, dataDirectory));
  }

  @AfterEach
  void closeRegistry() {
    registry.close();
  }

  private List<String> findIds(String query) {
    return registry.getNameSearch().findMatches(query, 9).best().stream()
        .map(NameSearch.Hit::id)
        .toList();
  }

  private Contact readContact() {
    return new SpecReader().readContact(registry.findAssets(List.of("c")).get("c"));
  }

  @Test
  void readsSpecsUntilTheColumnsAreSet() {
    assertThat(findIds("penon 7")).containsExactly("c");
    assertThat(findIds("0042")).containsExactly("c");
    assertThat(readContact()).isEqualTo(new Contact("7 Calle Peñón", "00-42", "0555"));

    sql.updateAsset("c", "address = '9 Mill Lane'");
    assertThat(findIds("penon")).isEmpty();
    sql.updateAsset("c", "account = '007'");
    assertThat(findIds("007 mill")).containsExactly("c");
    assertThat(readContact()).isEqualTo(new Contact("9 Mill Lane", "007", "0555"));
  }

  @Test
  void searchesGisIdsAfterSpecsChange() {
    assertThat(findIds("WV31")).isEmpty();
    sql.updateAsset("c", "specs = '{\"FACILITYID\": \"WV31\", \"pipe_id\": \"M88\"}'");
    sql.updatePipe("p", "specs = '{\"pipe_id\": \"M88\", \"zone\": \"WV31\"}'");
    assertThat(findIds("WV31")).containsExactly("c");
    assertThat(findIds("M88")).containsExactly("p");
  }

  @Test
  void replicatesPropertiesButNoContactDetails() {
    ChangeFeed feed = registry.getChangeFeed();
    feed.checkSchema();
    ReplicationPosition before = feed.readHeadPosition();
    sql.updateAsset("c", "address = 'a', account = 'b', phone = 'c'");
    assertThat(feed.readHeadPosition()).isEqualTo(before);

    sql.updateAsset("c", "properties = 40");
    assertThat(feed.readChangesSince(before).orElseThrow().assets())
        .extracting(Asset::properties)
        .containsExactly(40);
  }

  @Test
  void omitsContactDetailsFromProblemsAndErrors() {
    registry.readContents();
    sql.updateAsset("c", "specs = '{\"address\": \"9 Mill Lane'");
    List<String> problems = new ArrayList<>();
    registry.findAssets(List.of("c"), value -> problems.add(value + value.value()));
    assertThat(problems).singleElement().asString().contains("specs").doesNotContain("Mill");

    if (dialect == SqlDialect.DB2) {
      RecordLists records = RecordLists.createChain("", 0);
      AssetRecord.Builder overlong = AssetRecord.builder(new Asset("d", "Well", 1, 2));
      records.assets().add(overlong.set(AssetAttribute.ADDRESS, "Mill's ".repeat(200)).build());
      assertThatThrownBy(() -> registry.replaceRecords(records))
          .hasMessageContaining("600")
          .hasMessageNotContaining("Mill");
    }
  }
}

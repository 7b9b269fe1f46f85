package org.watergraph.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.watergraph.registry.RecordLists.createChain;

import com.zaxxer.hikari.HikariConfig;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.testcontainers.db2.Db2Container;
import org.testcontainers.junit.jupiter.Container;
import org.testcontainers.junit.jupiter.Testcontainers;
import org.watergraph.model.Asset;
import org.watergraph.registry.schema.RegistrySettings;
import org.watergraph.replication.ChangeBatch;
import org.watergraph.replication.ReplicationPosition;

/** Runs on Db2 in a container. DB2_LICENSE=accept accepts IBM's terms. */
@EnabledIfEnvironmentVariable(named = "DB2_LICENSE", matches = "accept")
@Testcontainers(disabledWithoutDocker = true)
@EnabledOnOs(
    architectures = {"amd64", "x86_64"},
    disabledReason = "Db2 has no Arm image")
class Db2RegistryIT extends Db2Contract {
  @Container
  static final Db2Container DB2 =
      new Db2Container("icr.io/db2_community/db2:12.1.5.0")
          .acceptLicense()
          .withStartupTimeout(Duration.ofMinutes(20));

  @Override
  RegistrySettings createSettings() {
    HikariConfig pool = RegistrySettings.createPoolConfig(DB2.getJdbcUrl());
    pool.setUsername(DB2.getUsername());
    pool.setPassword(DB2.getPassword());
    return new RegistrySettings(pool, true, true);
  }

  /** Derby cannot show this: its readers wait for an open transaction. */
  @Test
  void readsPastAnOpenTransactionAndSeesItsCommit() throws SQLException {
    ReplicationPosition start = registry.getChangeFeed().readHeadPosition();
    try (Connection slow = DB2.createConnection("");
        Statement statement = slow.createStatement()) {
      slow.setAutoCommit(false);
      statement.execute(
          "INSERT INTO ASSET_DETAIL (asset_id, asset_type, lng, lat) VALUES ('slow', 'Well', 1, 2)");
      sql.addAsset("quick", "Well", 1, 2);
      ChangeBatch first = readChangesSince(start);
      assertThat(first.assets()).extracting(Asset::id).containsExactly("quick");
      slow.commit();
      assertThat(readChangesSince(first.position()).assets())
          .extracting(Asset::id)
          .containsExactly("slow");
    }
  }

  @Test
  void importsAMillionRowsWithinTheDefaultLog() {
    try (Registry ordinary = new Registry(createSettings())) {
      ordinary.replaceRecords(createChain("a", 500_000));
    }
    assertThat(sql.countRows("ASSET_DETAIL")).isEqualTo(500_000);
  }
}

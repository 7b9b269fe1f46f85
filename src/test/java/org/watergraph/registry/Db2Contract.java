package org.watergraph.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.watergraph.registry.RecordLists.createChain;

import java.nio.file.Path;
import java.sql.ResultSet;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.ConnectionCallback;
import org.watergraph.ingest.PreparedImport;
import org.watergraph.ingest.export.NetworkExporter;
import org.watergraph.model.Asset;
import org.watergraph.replication.ChangeBatch;

/** Tests that are specific to Db2's schema. */
abstract class Db2Contract extends RegistryContract {

  @Test
  void stagesALargeImportAndPublishesItAtomically() {
    registry.replaceRecords(createEdgeCaseRecords());
    registry.replaceRecords(
        createChain("a", 600)
            .followedBy(
                () -> {
                  await()
                      .atMost(Duration.ofMinutes(1))
                      .until(() -> sql.countRows("ASSET_DETAIL_NEXT") == 600);
                  assertThat(readStoredRecords()).isEqualTo(createEdgeCaseRecords());
                }));
    assertThat(readStoredRecords()).isEqualTo(createChain("a", 600));
    assertThat(sql.countRows("ASSET_DETAIL_NEXT")).isZero();
  }

  @Test
  void readsALowSequenceNumberThatCommitsLate() {
    sql.addAsset("slow", "Well", 1, 2);
    long seq = sql.queryForObject("SELECT MAX(seq) FROM GRAPH_CHANGE", Long.class);
    sql.update("DELETE FROM GRAPH_CHANGE WHERE seq = ?", seq);
    var start = registry.getChangeFeed().readHeadPosition();
    sql.addAsset("quick", "Well", 1, 2);
    ChangeBatch first = readChangesSince(start);
    assertThat(first.assets()).extracting(Asset::id).containsExactly("quick");

    sql.update("INSERT INTO GRAPH_CHANGE (seq, kind, item_id) VALUES (?, 'A', 'slow')", seq);
    assertThat(readChangesSince(first.position()).assets())
        .extracting(Asset::id)
        .containsExactly("slow");
  }

  @Test
  void preservesCustomColumnsOnMerge() {
    registry.replaceRecords(createChain("a", 2));
    sql.execute("ALTER TABLE ASSET_HISTORY ADD COLUMN crew VARCHAR(9)");
    try {
      sql.update("INSERT INTO ASSET_HISTORY (asset_id, crew) VALUES ('a00000', 'north')");
      registry.mergeRecords(createChain("b", 2));
      assertThatThrownBy(() -> registry.mergeRecords(createChain("c", 600)))
          .hasMessageContaining("ASSET_HISTORY has columns of your own");
      assertThat(sql.queryForList("SELECT crew FROM ASSET_HISTORY", String.class))
          .containsExactly("north");
    } finally {
      sql.execute("ALTER TABLE ASSET_HISTORY DROP COLUMN crew");
    }
  }

  @Test
  void anExportRestoresOrphanRowsAndCustomColumns(@TempDir Path directory) {
    registry.replaceRecords(createChain("a", 2));
    sql.execute("ALTER TABLE ASSET_HISTORY ADD COLUMN crew VARCHAR(9)");
    try {
      sql.update("INSERT INTO ASSET_HISTORY (asset_id, crew) VALUES ('x', 'north'), ('y', NULL)");
      RecordLists expected = readStoredRecords();
      NetworkExporter.exportCsv(registry.readRecords(), directory);
      try (PreparedImport backup = PreparedImport.readFiles(directory)) {
        registry.replaceRecords(backup);
      }
      assertThat(readStoredRecords()).isEqualTo(expected);
      assertThat(sql.queryForList("SELECT crew FROM ASSET_HISTORY", String.class))
          .containsExactlyInAnyOrder("north", null);
    } finally {
      sql.execute("ALTER TABLE ASSET_HISTORY DROP COLUMN crew");
      sql.execute("ALTER TABLE ASSET_HISTORY_NEXT DROP COLUMN crew");
    }
  }

  @Test
  void preservesGrantsAndRevocationsAcrossImports() {
    sql.execute("GRANT SELECT ON ASSET_DETAIL TO CREW");
    registry.replaceRecords(createChain("a", 2));
    assertThat(readGrantees()).contains("CREW");
    sql.execute("REVOKE SELECT ON ASSET_DETAIL FROM CREW");
    registry.replaceRecords(createChain("b", 2));
    assertThat(readGrantees()).doesNotContain("CREW");
  }

  @Test
  void logsTheRemovalOfTrailingSpaces() {
    sql.addAsset("A ", "Well", 1, 2);
    sql.addPipe("P", "A ", "B");
    var start = registry.getChangeFeed().readHeadPosition();

    sql.update("UPDATE ASSET_DETAIL SET asset_id = RTRIM(asset_id)");
    sql.update("UPDATE ASSET_FEEDS SET from_asset = RTRIM(from_asset)");

    ChangeBatch changes = readChangesSince(start);
    // Derby's index keeps the old spelling of a key, so the ids are checked in the log.
    assertThat(
            sql.queryForList(
                "SELECT item_id FROM GRAPH_CHANGE WHERE kind = 'A' AND batch > ?",
                String.class,
                start.version()))
        .containsExactlyInAnyOrder("A ", "A");
    assertThat(changes.assets()).hasSize(1);
    assertThat(changes.pipes()).extracting(pipe -> pipe.from()).containsExactly("A");
  }

  @Test
  void requiresASeedOnlyAfterAnUnloggedChange() {
    registry.replaceRecords(createChain("a", 3));
    ChangeFeed feed = registry.getChangeFeed();
    for (String unloggedStatement :
        List.of(
            "UPDATE ASSET_DETAIL SET lng = 7 WHERE asset_id = 'a00001'",
            "INSERT INTO ASSET_DETAIL (asset_id, asset_type, lng, lat) VALUES ('b', 'Well', 1, 2)",
            "DELETE FROM ASSET_FEEDS")) {
      var start = feed.readHeadPosition();
      feed.detectUnloggedChanges(Duration.ofDays(1));
      sql.updateAsset("a00000", "lat = lat + 1");
      feed.detectUnloggedChanges(Duration.ZERO);
      assertThat(feed.readChangesSince(start)).isPresent();

      // Deleting the log's rows leaves what LOAD or TRUNCATE would.
      sql.update(unloggedStatement);
      sql.update("DELETE FROM GRAPH_CHANGE WHERE batch IS NULL");
      sql.updateAsset("a00000", "lat = lat + 1");
      feed.detectUnloggedChanges(Duration.ZERO);
      assertThat(feed.readChangesSince(start)).as(unloggedStatement).isEmpty();
    }
  }

  private List<String> readGrantees() {
    return sql.execute(
        (ConnectionCallback<List<String>>)
            connection -> {
              List<String> grantees = new ArrayList<>();
              try (ResultSet row =
                  connection.getMetaData().getTablePrivileges(null, null, "ASSET_DETAIL")) {
                while (row.next()) {
                  grantees.add(row.getString("GRANTEE").strip());
                }
              }
              return grantees;
            });
  }
}

package org.watergraph.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.watergraph.hydraulics.model.HydraulicModel;
import org.watergraph.hydraulics.storage.HydraulicData;
import org.watergraph.hydraulics.storage.HydraulicRowDecoder;
import org.watergraph.ingest.PreparedImport;
import org.watergraph.ingest.TestDirectory;
import org.watergraph.ingest.export.NetworkExporter;
import org.watergraph.ingest.inp.model.InpModelReader;
import org.watergraph.ingest.options.ImportOptions;
import org.watergraph.model.AssetAttribute;
import org.watergraph.model.HydraulicTable;
import org.watergraph.model.Provenance;
import org.watergraph.registry.jdbc.RegistryDatabase;
import org.watergraph.registry.schema.Migrations;
import org.watergraph.registry.schema.RegistrySettings;
import org.watergraph.registry.schema.SqlDialect;
import org.watergraph.replication.ReplicationPosition;

/** Stores an INP file's model in a registry that starts at schema version 1. Derby is Db2. */
@ParameterizedClass
@EnumSource(SqlDialect.class)
class HydraulicStorageTest {
  private static final String MODEL = TestDirectory.readSampleText("controlled.inp");

  /** Small enough that merging the whole model goes through Db2's staging tables. */
  private static final int ROWS_PER_TRANSACTION = 30;

  @Parameter SqlDialect dialect;
  @TempDir Path directory;
  private ExternalSqlClient sql;
  private Registry registry;

  @BeforeEach
  void mergeModelIntoFirstVersion() {
    boolean isSqlite = dialect == SqlDialect.SQLITE;
    String url =
        isSqlite ? "jdbc:sqlite:" + directory.resolve("registry.db") : DerbyDatabases.createUrl();
    sql = new ExternalSqlClient(url, null, null);
    for (Migrations.Script script : Migrations.BUNDLED.scriptsByDialect().get(dialect)) {
      if (script.getVersion() == 1 && isSqlite) {
        sql.update(script.sql());
      } else if (script.getVersion() == 1) {
        DerbyDatabases.executeScript(url, script.sql());
      }
    }
    sql.addAsset("A", "Junction", 0.01, 0.01);
    sql.updateAsset("A", "specs = '{\"elevation_m\": \"30.48\", \"zone\": \"north\"}'");
    sql.update("UPDATE REGISTRY_STATE SET schematic = 1");
    RegistrySettings settings =
        new RegistrySettings(RegistrySettings.createPoolConfig(url), true, false, directory);
    registry =
        new Registry(
            new RegistryDatabase(settings, Migrations.BUNDLED, true), ROWS_PER_TRANSACTION);
    assertThat(readRecords().hydraulicRows()).isEmpty();
    mergeModel(MODEL);
  }

  @AfterEach
  void closeRegistry() {
    registry.close();
  }

  @Test
  void storesWholeModelAndMergesOnlyChanges() throws IOException {
    HydraulicModel expected = InpModelReader.readDocument(new StringReader(MODEL)).model();
    HydraulicData data = readData();
    assertThat(readRecords().hydraulicRows())
        .extracting("table")
        .contains((Object[]) HydraulicTable.values());
    assertThat(data.options()).isEqualTo(expected.options());
    assertThat(data.times()).isEqualTo(expected.times());
    assertThat(data.defaultPatternId()).isEqualTo("1");
    assertThat(data.patterns()).containsExactlyInAnyOrderElementsOf(expected.patterns());
    assertThat(data.curves()).containsExactlyInAnyOrderElementsOf(expected.curves());
    assertThat(List.of(data.controls(), data.rules()).toString())
        .isEqualTo(
            List.of(expected.controls(), expected.rules())
                .toString()
                .replace("Id=1P,", "Id=pump:1P,")
                .replace("Id=V,", "Id=valve:V,"));
    var junction = registry.findAssets(List.of("A")).get("A");
    assertThat(junction.getDouble(AssetAttribute.ELEVATION_M)).isEqualTo(30.48);
    assertThat(junction.specs()).containsOnlyKeys("zone");

    ReplicationPosition version = registry.readVersion();
    mergeModel(MODEL);
    assertThat(registry.readVersion()).isEqualTo(version);

    mergeModel(
        MODEL.replace("0.5 1.125 1.5", "2").replaceAll("(?s)\\[CONTROLS].*\\[TIMES]", "[TIMES]"));
    assertThat(readData().patterns())
        .extracting("multipliers")
        .containsExactly(List.of(2.0), List.of(1.0, 1.01));
    assertThat(readData().controls()).isEmpty();
    assertThat(readData().rules()).isEmpty();
  }

  @Test
  void changesVersionWithEveryHydraulicEdit() {
    for (String statement :
        List.of(
            "UPDATE ASSET_DETAIL SET level_m = 2 WHERE asset_id = 'T'",
            "UPDATE ASSET_FEEDS SET roughness = 1 WHERE pipe_id = '1'",
            "INSERT INTO HYDRAULIC_NODE (asset_id) VALUES ('D')",
            "UPDATE HYDRAULIC_LINK SET link_type = 'gate' WHERE link_id = 'valve:V'",
            "DELETE FROM HYDRAULIC_RULE")) {
      ReplicationPosition before = registry.readVersion();
      sql.update(statement);
      assertThat(registry.readSnapshot(RecordLists.createEmpty(Provenance.SURVEYED)))
          .as(statement)
          .isNotEqualTo(before)
          .isEqualTo(registry.readVersion());
    }
    assertThatThrownBy(this::readData)
        .hasMessageContainingAll("HYDRAULIC_LINK.link_type", "valve:V", "gate");
  }

  @Test
  void keepsModelThroughExportReplaceAndRestore() throws IOException {
    RecordLists expected = readRecords();
    Path exportDirectory = directory.resolve("export");
    NetworkExporter.exportCsv(registry.readRecords(), exportDirectory);

    Path backupFile;
    try (PreparedImport other =
        PreparedImport.readFiles(
            TestDirectory.createIn(directory)
                .writeFile("assets.csv", "id,lng,lat\nX,1,1\n")
                .path())) {
      assertThat(registry.getReplacer().previewReplace(other).summary().modelDiscarded()).isTrue();
      backupFile = registry.getReplacer().replaceRecords(other, preview -> {}).orElseThrow();
    }
    assertThat(readRecords().hydraulicRows()).isEmpty();
    registry.getReplacer().restoreBackup(backupFile);
    assertThat(readRecords()).isEqualTo(expected);

    replaceRecords(exportDirectory);
    assertThat(readRecords()).isEqualTo(expected);

    Path assetsFile = exportDirectory.resolve("assets.csv");
    Files.writeString(assetsFile, Files.readString(assetsFile) + "\n");
    Files.delete(exportDirectory.resolve("registry.jsonl"));
    replaceRecords(exportDirectory);
    assertThat(readRecords().assets()).isEqualTo(expected.assets());
    assertThat(readRecords().hydraulicRows()).isEqualTo(expected.hydraulicRows());
  }

  private void replaceRecords(Path files) {
    PreparedImport.readAndLoad(
        List.of(files),
        ImportOptions.createDefaults(),
        step -> {},
        prepared -> {},
        registry::replaceRecords);
  }

  private void mergeModel(String text) {
    Path files = TestDirectory.createIn(directory).writeFile("model.inp", text).path();
    try (PreparedImport prepared =
        PreparedImport.readFiles(
            List.of(files), ImportOptions.createDefaults(), registry.readRecords(), step -> {})) {
      registry.mergeRecords(prepared);
    }
  }

  private RecordLists readRecords() {
    return RecordLists.copyOf(registry.readRecords());
  }

  private HydraulicData readData() {
    return HydraulicRowDecoder.decodeRows(readRecords().hydraulicRows());
  }
}

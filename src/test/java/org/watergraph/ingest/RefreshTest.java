package org.watergraph.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.watergraph.ingest.MergeIdempotenceTest.createLayers;
import static org.watergraph.ingest.MergeIdempotenceTest.createLine;
import static org.watergraph.ingest.MergeIdempotenceTest.createPoint;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.watergraph.ingest.LayerFormat.Feature;
import org.watergraph.ingest.TestDirectory.ImportResult;
import org.watergraph.ingest.report.ImportReport.Count;
import org.watergraph.ingest.report.RefreshSummary;
import org.watergraph.ingest.report.RefreshSummary.StatusChange;
import org.watergraph.ingest.report.RefreshSummary.SupplyChange;
import org.watergraph.model.Asset;
import org.watergraph.model.Pipe;
import org.watergraph.model.PipeAttribute;
import org.watergraph.model.PipeRecord;
import org.watergraph.replication.ReplicationPosition;

class RefreshTest {
  private static final int SEED_COUNT = Integer.getInteger("seeds", 12);
  private static final String ASSETS =
      "id,type,lng,lat,status,name,zone\nW,Well,1,1,,Well,a\nV,Valve,1,1.001,open,Gate,b\nC,Customer,1,1.002,,,\n";
  private static final String PIPES = "id,from,to,two_way\n1,W,V,true\n2,V,C,true\n";

  @TempDir Path tempDirectory;
  private MergeFixture fixture;

  @BeforeEach
  void openRegistry() {
    fixture = new MergeFixture(tempDirectory.resolve("data"));
  }

  @AfterEach
  void closeRegistry() {
    fixture.close();
  }

  @Test
  void equalsFreshImportAndKeepsIdsAfterRandomEdits() {
    for (int seed = 0; seed < SEED_COUNT; seed++) {
      Random random = new Random(seed);
      String options = seed % 3 == 0 ? "{'snap':3}" : "{}";
      Map<String, List<Feature>> layers = createLayers(seed);
      fixture.importFiles(writeLayers(layers), options);
      for (int round = 0; round < 3; round++) {
        String description = "seed " + seed + ", round " + round;
        ImportResult before = fixture.readRegistry();
        editLayers(layers, random);
        TestDirectory files = writeLayers(layers);
        RefreshSummary summary = fixture.refreshFiles(files, options);
        ImportResult after = fixture.readRegistry();

        assertThat(describeRecords(after))
            .as(description)
            .isEqualTo(describeRecords(files.readFiles(options)));
        Map<String, Set<String>> idsAfter = indexGeneratedIds(after);
        indexGeneratedIds(before)
            .forEach(
                (key, ids) -> {
                  if (idsAfter.getOrDefault(key, Set.of()).size() >= ids.size()) {
                    assertThat(idsAfter.get(key)).as(description).containsAll(ids);
                  }
                });
        Set<String> removedIds = listPipeIds(before);
        removedIds.removeAll(listPipeIds(after));
        assertThat(summary.removedIds().pipes())
            .as(description)
            .containsExactlyElementsOf(removedIds);
        assertRefreshChangesNothing(files, options, description);
      }
    }
  }

  @Test
  void keepsSqlValuesOfGeneratedRecordsWhenLayersHaveNoStatus() {
    for (int seed = 0; seed < SEED_COUNT; seed++) {
      Map<String, List<Feature>> layers = createLayers(seed);
      layers.values().forEach(layer -> layer.forEach(f -> f.properties().remove("status")));
      TestDirectory files = writeLayers(layers);
      fixture.importFiles(files, "{}");
      fixture.sql.update(
          "UPDATE ASSET_DETAIL SET status = 'closed', health = 0.5 WHERE rowid % 3 = 0");
      fixture.sql.update(
          "UPDATE ASSET_FEEDS SET status = 'closed', name = 'x' WHERE rowid % 3 = 0");
      assertRefreshChangesNothing(files, "{}", "seed " + seed);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"shapefiles.zip", "geopackage.zip", "oddities.zip", "loop.inp"})
  void ignoresRepeatedSampleFiles(String name) {
    TestDirectory files =
        TestDirectory.createIn(tempDirectory).writeFile(name, TestDirectory.readSample(name));
    fixture.importFiles(files, "{}");
    assertRefreshChangesNothing(files, "{}", name);
  }

  @Test
  void listsStatusAndSupplyChangesWithoutNewGeneration() {
    fixture.importFiles(writeTables(ASSETS, PIPES), "{}");
    ReplicationPosition position = fixture.readPosition();
    RefreshSummary closing =
        fixture.refreshFiles(writeTables(ASSETS.replace("open", "closed"), PIPES), "{}");
    assertThat(closing.updated()).isEqualTo(new Count(1, 0));
    assertThat(closing.statusChanges()).containsExactly(new StatusChange("V", "asset", "closed"));
    assertThat(closing.supplyChanges()).containsExactly(new SupplyChange("C", false));

    RefreshSummary opening = fixture.refreshFiles(writeTables(ASSETS, PIPES), "{}");
    assertThat(opening.statusChanges()).containsExactly(new StatusChange("V", "asset", "open"));
    assertThat(opening.supplyChanges()).containsExactly(new SupplyChange("C", true));
    assertThat(fixture.readPosition().isSameGeneration(position)).isTrue();
  }

  @Test
  void clearsEmptyCellsAndKeepsAbsentColumnsAndHistory() {
    fixture.importFiles(writeTables(ASSETS, PIPES), "{}");
    fixture.sql.update("ALTER TABLE ASSET_DETAIL ADD COLUMN owner TEXT");
    fixture.sql.update(
        "UPDATE ASSET_DETAIL SET status = 'closed', owner = 'city' WHERE asset_id = 'V'");
    fixture.sql.update("INSERT INTO ASSET_HISTORY (asset_id) VALUES ('V'), ('C')");
    fixture.sql.update(
        "INSERT INTO ASSET_FEEDS (pipe_id, from_asset, to_asset) VALUES ('3', 'V', 'absent')");

    RefreshSummary summary =
        fixture.refreshFiles(
            writeTables("id,lng,lat,name\nW,1,1,\nV,1,1.001,\n", "id,from,to\n1,W,V\n"),
            "{'sources':['W']}");

    ImportResult after = fixture.readRegistry();
    assertThat(summary.removedIds())
        .isEqualTo(new RefreshSummary.RecordIds(List.of("C"), List.of("2", "3")));
    assertThat(after.describeAssets()).contains("V Valve closed");
    assertThat(after.describePipes()).containsExactly("1: W - V");
    assertThat(after.getAssetRecord("V").name()).isNull();
    assertThat(after.getAssetRecord("V").specs()).containsEntry("zone", "b");
    assertThat(fixture.sql.countRows("ASSET_HISTORY")).isEqualTo(2);
    assertThat(fixture.sql.countRows("ASSET_DETAIL WHERE owner = 'city'")).isEqualTo(1);
  }

  @Test
  void replacesModelAndRejectsSchematicOverMappedNetwork() {
    String model =
        "[RESERVOIRS]\nR 90\n[JUNCTIONS]\nA 0 2\n[PIPES]\nP R A 100 100 100\n[COORDINATES]\nR 500000 0\nA 500100 0\n";
    String options = "{'crs':'EPSG:32631'}";
    fixture.importFiles(
        TestDirectory.createIn(tempDirectory)
            .writeFile(
                "m.inp",
                model
                    + "[JUNCTIONS]\nB 0 1\n[COORDINATES]\nB 500200 0\n[PIPES]\nQ A B 100 100 100\n[CONTROLS]\nLINK Q CLOSED AT TIME 2\n"),
        options);
    TestDirectory files =
        TestDirectory.createIn(tempDirectory).writeFile("m.inp", model.replace("A 0 2", "A 0 0"));
    assertThatThrownBy(() -> fixture.refreshFiles(files, "{}")).hasMessageContaining("--crs");

    assertThat(fixture.refreshFiles(files, options).hydraulics()).isPositive();
    assertThat(describeRecords(fixture.readRegistry()))
        .isEqualTo(describeRecords(files.readFiles(options)));
    assertThat(fixture.sql.countRows("HYDRAULIC_CONTROL")).isZero();
  }

  @Test
  void keepsModelExceptReferencesToRemovedRecords() {
    String model =
        """
        [RESERVOIRS]
        R 90
        [JUNCTIONS]
        A 0 2
        B 0 1
        [PIPES]
        P R A 100 100 100
        Q A B 100 100 100
        [COORDINATES]
        R 1 1
        A 1 1.001
        B 1 1.002
        [CONTROLS]
        LINK Q CLOSED AT TIME 2
        LINK P OPEN IF NODE B BELOW 5
        LINK P CLOSED AT TIME 3
        [RULES]
        RULE 1
        IF JUNCTION B PRESSURE BELOW 5
        THEN PIPE P STATUS IS OPEN
        """;
    fixture.importFiles(
        TestDirectory.createIn(tempDirectory).writeFile("m.inp", model), "{'crs':'EPSG:4326'}");
    assertThat(fixture.sql.countRows("HYDRAULIC_CONTROL")).isEqualTo(3);
    assertThat(fixture.sql.countRows("HYDRAULIC_RULE")).isEqualTo(1);
    TestDirectory files =
        writeTables(
            "id,type,lng,lat\nR,Reservoir,1,1\nA,Customer,1,1.001\n",
            "id,from,to,two_way\nP,R,A,true\n");

    fixture.refreshFiles(files, "{}");

    assertThat(fixture.sql.countRows("HYDRAULIC_CONTROL")).isEqualTo(1);
    assertThat(fixture.sql.countRows("HYDRAULIC_CONTROL WHERE link_id = 'P' AND asset_id IS NULL"))
        .isEqualTo(1);
    assertThat(fixture.sql.countRows("HYDRAULIC_RULE")).isZero();
    assertRefreshChangesNothing(files, "{}", "repeated");
  }

  @Test
  void rollsBackWhenOneWriteFails() {
    fixture.importFiles(writeTables(ASSETS, PIPES), "{}");
    fixture.sql.update(
        "CREATE TRIGGER REJECT_DELETE BEFORE DELETE ON ASSET_FEEDS BEGIN SELECT RAISE(ABORT, 'rejected'); END");
    ImportResult before = fixture.readRegistry();
    TestDirectory files =
        writeTables(ASSETS.replace("Gate", "Renamed"), "id,from,to,two_way\n1,W,V,true\n");
    assertThatThrownBy(() -> fixture.refreshFiles(files, "{}")).hasStackTraceContaining("rejected");
    assertThat(fixture.readRegistry()).isEqualTo(before);
  }

  private void assertRefreshChangesNothing(
      TestDirectory files, String options, String description) {
    ImportResult before = fixture.readRegistry();
    ReplicationPosition position = fixture.readPosition();
    RefreshSummary summary = fixture.refreshFiles(files, options);
    assertThat(fixture.readRegistry()).as(description).isEqualTo(before);
    assertThat(summary.changesRecords()).as(description).isFalse();
    assertThat(fixture.readPosition()).as(description).isEqualTo(position);
  }

  /** Keeps each layer's first feature, so that its columns remain and M0 can serve customers. */
  private static void editLayers(Map<String, List<Feature>> layers, Random random) {
    layers.forEach(
        (name, features) -> {
          for (int index = features.size() - 1; index > 0; index--) {
            Map<String, String> properties = features.get(index).properties();
            double[] geometry = name.equals("mains") ? createLine(random) : createPoint(random);
            switch (random.nextInt(14)) {
              case 0 -> features.remove(index);
              case 1 -> features.set(index, new Feature(properties, geometry));
              case 2 -> properties.replace("status", random.nextBoolean() ? "open" : "closed");
              case 3 -> properties.replaceAll((key, value) -> key.equals("id") ? value : "");
              case 4 -> {
                Map<String, String> copy = new TreeMap<>(properties);
                copy.put("id", "N" + random.nextInt(1 << 30));
                features.add(new Feature(copy, geometry));
              }
              default -> {}
            }
          }
        });
  }

  /** Every value of every record, with generated ids replaced by what identifies the record. */
  private static List<String> describeRecords(ImportResult network) {
    Stream<String> assets =
        network.getRecords().assets().stream()
            .map(
                record ->
                    record
                            .asset()
                            .toString()
                            .replace(record.asset().id(), describeAssetId(record.asset()))
                        + record.details()
                        + new TreeMap<>(record.specs()));
    Stream<String> pipes =
        network.getRecords().pipes().stream()
            .map(
                record -> {
                  Pipe pipe = record.pipe();
                  return String.format(
                      Locale.ROOT,
                      "%s %s %s %b %b %.6f %s %s %s %s",
                      record.specs().getOrDefault("part_of", pipe.id()),
                      describeAssetId(network.getAsset(pipe.from())),
                      describeAssetId(network.getAsset(pipe.to())),
                      pipe.twoWay(),
                      pipe.closed(),
                      pipe.lengthM(),
                      pipe.diameterMm(),
                      record.getScalar(PipeAttribute.GEOMETRY),
                      record.details(),
                      new TreeMap<>(record.specs()));
                });
    return Stream.concat(assets, pipes).sorted().toList();
  }

  private static String describeAssetId(Asset asset) {
    return asset.id().startsWith("node:") ? asset.lng() + "," + asset.lat() : asset.id();
  }

  /** The ids of generated junctions by location, and of parts by their pipe and their ends. */
  private static Map<String, Set<String>> indexGeneratedIds(ImportResult network) {
    Map<String, Set<String>> idsByKey = new HashMap<>();
    network
        .getRecords()
        .assets()
        .forEach(
            record ->
                idsByKey
                    .computeIfAbsent(describeAssetId(record.asset()), key -> new TreeSet<>())
                    .add(record.asset().id()));
    for (PipeRecord record : network.getRecords().pipes()) {
      if (record.specs().containsKey("part_of")) {
        String partKey =
            record.specs().get("part_of")
                + Stream.of(record.pipe().from(), record.pipe().to()).sorted().toList();
        idsByKey.computeIfAbsent(partKey, key -> new TreeSet<>()).add(record.pipe().id());
      }
    }
    return idsByKey;
  }

  private static Set<String> listPipeIds(ImportResult network) {
    return new TreeSet<>(
        network.getRecords().pipes().stream().map(record -> record.pipe().id()).toList());
  }

  private TestDirectory writeLayers(Map<String, List<Feature>> layers) {
    TestDirectory directory = TestDirectory.createIn(tempDirectory);
    layers.forEach((name, features) -> LayerFormat.GEOJSON.writeLayer(directory, name, features));
    return directory;
  }

  private TestDirectory writeTables(String assets, String pipes) {
    return TestDirectory.createIn(tempDirectory)
        .writeFile("assets.csv", assets)
        .writeFile("pipes.csv", pipes);
  }
}

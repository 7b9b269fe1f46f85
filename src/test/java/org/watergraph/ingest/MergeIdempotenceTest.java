package org.watergraph.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.watergraph.ingest.LayerFormat.Feature;

/** Merging the files that were last imported or merged changes nothing, on random networks. */
class MergeIdempotenceTest {
  private static final int SEED_COUNT = Integer.getInteger("seeds", 12);
  private static final List<String> OPTIONS =
      List.of(
          "{}",
          "{'snap':0}",
          "{'snap':3}",
          "{'snap':13}",
          "{'pipes':'one-way'}",
          "{'pipes':'two-way'}",
          "{'sources':['Hydrant']}",
          "{'types':{'Gate':'AirValve'}}",
          "{'columns':{'id':''}}",
          "{'units':{'diameter':'in'},'decimal':'point','dates':'day-first'}",
          "{'crs':'EPSG:4326'}",
          "{'skipBadRows':true}");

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

  @ParameterizedTest
  @EnumSource
  void ignoresRepeatedGisLayers(LayerFormat format) {
    for (int i = 0; i < SEED_COUNT; i++) {
      int seed = format.name().hashCode() + i;
      String options = OPTIONS.get(i % OPTIONS.size());
      TestDirectory files = writeLayers(format, createLayers(seed));
      fixture.importFiles(files, options);
      fixture.assertMergeChangesNothing(files, options, "seed " + seed + " " + options);
    }
  }

  @Test
  void ignoresEachRepeatedLayer() {
    for (int seed = 0; seed < SEED_COUNT; seed++) {
      Map<String, List<Feature>> layers = createLayers(seed);
      fixture.importFiles(writeLayers(LayerFormat.GEOJSON, layers), "{}");
      for (String name : layers.keySet()) {
        TestDirectory layer = writeLayers(LayerFormat.GEOJSON, Map.of(name, layers.get(name)));
        fixture.assertMergeChangesNothing(layer, "{}", "seed " + seed + " " + name);
      }
    }
  }

  @Test
  void keepsSqlStatusesWhenLayersHaveNone() {
    for (int seed = 0; seed < SEED_COUNT; seed++) {
      Map<String, List<Feature>> layers = createLayers(seed);
      layers.values().forEach(layer -> layer.forEach(f -> f.properties().remove("status")));
      TestDirectory files = writeLayers(LayerFormat.GEOJSON, layers);
      fixture.importFiles(files, "{}");
      fixture.sql.update("UPDATE ASSET_DETAIL SET status = 'closed' WHERE rowid % 3 = 0");
      fixture.sql.update("UPDATE ASSET_FEEDS SET status = 'closed' WHERE rowid % 3 = 0");
      fixture.sql.update("UPDATE ASSET_FEEDS SET two_way = 0, name = 'x' WHERE rowid % 4 = 0");
      fixture.assertMergeChangesNothing(files, "{}", "seed " + seed);
    }
  }

  /** The oracle is a first import of the changed layers. */
  @Test
  void matchesFirstImportAfterLayersChange() {
    for (int seed = 0; seed < SEED_COUNT; seed++) {
      Map<String, List<Feature>> layers = createLayers(seed);
      // A merge leaves a customer on the pipe that served it, where an import picks the nearest.
      layers.remove("customers");
      fixture.importFiles(writeLayers(LayerFormat.GEOJSON, layers), "{}");
      Random random = new Random(seed);
      layers
          .get("mains")
          .replaceAll(
              f -> random.nextInt(3) > 0 ? f : new Feature(f.properties(), createLine(random)));
      layers
          .get("valves")
          .replaceAll(
              f -> random.nextInt(3) > 0 ? f : new Feature(f.properties(), createPoint(random)));
      layers
          .get("valves")
          .add(
              new Feature(
                  createProperties("id", "new", "type", "Gate", "status", "open"),
                  createPoint(random)));
      TestDirectory files = writeLayers(LayerFormat.GEOJSON, layers);
      fixture.mergeFiles(files, "{}");
      assertThat(describeTopology(fixture.readRegistry()))
          .as("seed " + seed)
          .isEqualTo(describeTopology(files.readFiles()));
      fixture.assertMergeChangesNothing(files, "{}", "seed " + seed);
    }
  }

  @Test
  void ignoresRepeatedModelAndValveLayer() {
    for (int seed = 0; seed < SEED_COUNT; seed++) {
      Random random = new Random(seed);
      StringBuilder model = new StringBuilder("[RESERVOIRS]\nN0 90\n[COORDINATES]\nN0 500000 0\n");
      StringBuilder valves = new StringBuilder("link,node\n");
      for (int i = 1; i < 12; i++) {
        String parent = "N" + random.nextInt(i);
        model.append("[JUNCTIONS]\nN%d 0 %d\n".formatted(i, random.nextInt(3)));
        model.append(
            "[COORDINATES]\nN%d %d %d\n"
                .formatted(i, 500000 + random.nextInt(900), random.nextInt(900)));
        String ends = random.nextBoolean() ? parent + " N" + i : "N" + i + " " + parent;
        model.append(
            i % 5 == 0
                ? "[VALVES]\nL%d %s 100 TCV 0\n".formatted(i, ends)
                : "[PIPES]\nL%d %s 100 100 100\n".formatted(i, ends));
        if (random.nextBoolean()) {
          model.append("[VERTICES]\nL%d 500100 %d\n".formatted(i, random.nextInt(900)));
        }
        for (String node : List.of(parent, "N" + i)) {
          valves.append(i == 1 || random.nextBoolean() ? "L" + i + "," + node + "\n" : "");
        }
      }
      String options = seed % 2 == 0 ? "{}" : "{'crs':'EPSG:32631'}";
      TestDirectory both =
          TestDirectory.createIn(tempDirectory)
              .writeFile("m.inp", model.toString())
              .writeFile("v.csv", valves.toString());
      fixture.importFiles(both, options);
      fixture.sql.update(
          "UPDATE ASSET_DETAIL SET status = 'closed' WHERE asset_id LIKE 'iso:L1:%' OR asset_id = 'N3'");
      for (TestDirectory files :
          List.of(
              both,
              TestDirectory.createIn(tempDirectory).writeFile("m.inp", model.toString()),
              TestDirectory.createIn(tempDirectory).writeFile("v.csv", valves.toString()))) {
        fixture.assertMergeChangesNothing(files, options, "seed " + seed);
      }
    }
  }

  @Test
  void ignoresRepeatedCsvWithHistory() {
    for (int seed = 0; seed < SEED_COUNT; seed++) {
      Random random = new Random(seed);
      StringBuilder assets = new StringBuilder("id,type,lng,lat\nN0,Well,10,0\n");
      StringBuilder pipes = new StringBuilder("id,from,to,two_way,length_m\n");
      StringBuilder valves = new StringBuilder("id,lng,lat\n");
      StringBuilder history = new StringBuilder("asset_id,date\n");
      for (int i = 1; i < 10; i++) {
        assets.append("N%d,Junction,10.00%d,0\n".formatted(i, i));
        pipes.append(
            "P%d,N%d,N%d,%s,%s\n"
                .formatted(i, i - 1, i, random.nextBoolean(), pickValue(random, "", "120")));
        valves.append("V%d,10.00%d%d,0\n".formatted(i, random.nextInt(9), i));
        history.append("N%d,2020-01-01\n".formatted(random.nextInt(9)));
      }
      TestDirectory files =
          TestDirectory.createIn(tempDirectory)
              .writeFile("assets.csv", assets.toString())
              .writeFile("pipes.csv", pipes.toString())
              .writeFile("valves.csv", valves.toString())
              .writeFile("history.csv", history.toString());
      fixture.importFiles(files, "{}");
      fixture.assertMergeChangesNothing(files, "{}", "seed " + seed);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"shapefiles.zip", "geopackage.zip", "oddities.zip", "loop.inp"})
  void ignoresRepeatedSampleFiles(String name) {
    TestDirectory files =
        TestDirectory.createIn(tempDirectory).writeFile(name, TestDirectory.readSample(name));
    fixture.importFiles(files, "{}");
    fixture.assertMergeChangesNothing(files, "{}", name);
  }

  /** Each pipe by its original id and its ends, with generated junctions by their coordinates. */
  private static List<String> describeTopology(TestDirectory.ImportResult network) {
    return network.getRecords().pipes().stream()
        .map(
            record ->
                record.specs().getOrDefault("part_of", record.pipe().id())
                    + Stream.of(record.pipe().from(), record.pipe().to())
                        .map(network::getAsset)
                        .map(
                            a ->
                                a.id().startsWith("node:")
                                    ? "%.6f %.6f".formatted(a.lng(), a.lat() + 1)
                                    : a.id())
                        .sorted()
                        .toList())
        .sorted()
        .toList();
  }

  private TestDirectory writeLayers(LayerFormat format, Map<String, List<Feature>> layers) {
    TestDirectory directory = TestDirectory.createIn(tempDirectory);
    layers.forEach((name, features) -> format.writeLayer(directory, name, features));
    return directory;
  }

  /** Lines and points on a coarse grid, so that many touch, overlap or share a vertex. */
  static Map<String, List<Feature>> createLayers(int seed) {
    Random random = new Random(seed);
    Map<String, List<Feature>> layers = new LinkedHashMap<>();
    Stream.of("mains", "valves", "hydrants", "customers", "reservoirs")
        .forEach(name -> layers.put(name, new ArrayList<>()));
    for (int i = 0; i < 10; i++) {
      String status = pickValue(random, "open", "open", "", "closed", "abandoned");
      layers
          .get("mains")
          .add(
              new Feature(
                  createProperties(
                      "id",
                      "M" + i,
                      "status",
                      i == 0 ? "open" : status,
                      "length_m",
                      pickValue(random, "", "77"),
                      "diameter",
                      "8"),
                  createLine(random)));
      layers
          .get("valves")
          .add(
              new Feature(
                  createProperties(
                      "id",
                      "V" + i,
                      "type",
                      pickValue(random, "Gate", "Gate", "Air", "PRV"),
                      "status",
                      pickValue(random, "open", "closed", "broken", "")),
                  createPoint(random)));
    }
    for (int i = 0; i < 4; i++) {
      layers
          .get("hydrants")
          .add(
              new Feature(
                  createProperties("id", "H" + i, "status", pickValue(random, "open", "closed")),
                  createPoint(random)));
      double[] point = createPoint(random);
      point[0] += random.nextInt(2) * (1 + 5 * random.nextDouble());
      layers
          .get("customers")
          .add(
              new Feature(
                  createProperties("id", "C" + i, "pipe_id", pickValue(random, "", "M0")), point));
    }
    layers.get("reservoirs").add(new Feature(createProperties("id", "R"), createPoint(random)));
    return layers;
  }

  static double[] createPoint(Random random) {
    double alongM = 10 * random.nextInt(9);
    double acrossM = 20 * random.nextInt(5) + (random.nextInt(4) == 0 ? 0.05 : 0);
    return random.nextBoolean() ? new double[] {alongM, acrossM} : new double[] {acrossM, alongM};
  }

  static double[] createLine(Random random) {
    double x = 20 * random.nextInt(5);
    double y = 20 * random.nextInt(5);
    double endX = (x + 20 * (1 + random.nextInt(4))) % 100;
    double endY = (y + 20 * (1 + random.nextInt(4))) % 100;
    return switch (random.nextInt(3)) {
      case 0 -> new double[] {x, y, endX, y};
      case 1 -> new double[] {x, y, x, endY};
      default -> new double[] {x, y, endX, y, endX, endY};
    };
  }

  private static Map<String, String> createProperties(String... namesAndValues) {
    Map<String, String> properties = new LinkedHashMap<>();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      properties.put(namesAndValues[i], namesAndValues[i + 1]);
    }
    return properties;
  }

  private static String pickValue(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}

package org.watergraph.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.watergraph.geo.Line;
import org.watergraph.ingest.export.NetworkExporter;
import org.watergraph.model.Asset;
import org.watergraph.model.AssetAttribute;
import org.watergraph.model.AssetRecord;
import org.watergraph.model.FlowDirectionSource;
import org.watergraph.model.HistoryEntry;
import org.watergraph.model.Pipe;
import org.watergraph.model.PipeRecord;
import org.watergraph.model.Provenance;
import org.watergraph.registry.RecordLists;

class NetworkExporterTest {
  /** Text that a reader could misinterpret. */
  private static final List<String> EDGE_CASE_STRINGS =
      List.of(
          "0001",
          "1",
          "-1",
          "a/b#2",
          "Año 3",
          "Ano\u0303",
          "n/a",
          "NULL",
          "=1+1",
          "'=1",
          "'",
          "@x",
          "+",
          " ",
          "\u00A0",
          "\t",
          "\n",
          "\r\n",
          "\"",
          ", \"",
          ",",
          ";",
          "<b>",
          "水",
          "\uD83D\uDCA7",
          "id",
          "Status",
          "lon",
          "x",
          "from",
          "source",
          "geometry",
          "spec:",
          "valve_type",
          "PRV",
          "tanks",
          "pipe_id",
          "closed",
          "1,234",
          "length",
          "Pipe",
          "ignore");

  @TempDir Path tempDirectory;

  @Test
  void roundTripsRandomRecordsAsCsv() {
    for (int seed = 0; seed < 150; seed++) {
      RecordLists records = createRecords(new Random(seed));
      TestDirectory directory = TestDirectory.createIn(tempDirectory);
      NetworkExporter.exportCsv(records, directory.path());
      assertThat(directory.readFiles().getRecords()).as("seed %d", seed).isEqualTo(records);
    }
  }

  @Test
  void roundTripsDemoAsGeoJson() {
    try (PreparedImport demo =
        PreparedImport.readResources("demo/assets.csv", "demo/pipes.csv", "demo/history.csv")) {
      TestDirectory directory = TestDirectory.createIn(tempDirectory);
      NetworkExporter.exportGeoJson(demo, directory.path());
      assertThat(directory.readFiles().getRecords()).isEqualTo(RecordLists.copyOf(demo));
    }
  }

  @Test
  void escapesFormulas() throws IOException {
    RecordLists records = RecordLists.createEmpty(Provenance.SURVEYED);
    records.acceptAsset(
        AssetRecord.builder(new Asset("=A1", "Well", -66, 18))
            .name("@SUM(1)")
            .specs(Map.of("+k", "-2+3"))
            .build());
    NetworkExporter.exportCsv(records, tempDirectory);
    assertThat(Files.readString(tempDirectory.resolve("assets.csv")))
        .contains(",'+k\n'=A1,Well,-66,18,,,,,open,'@SUM(1),")
        .endsWith(",'-2+3\n");
  }

  private static RecordLists createRecords(Random random) {
    RecordLists records =
        RecordLists.createEmpty(
            new Provenance(
                List.of(FlowDirectionSource.values()).get(random.nextInt(3)),
                random.nextBoolean()));
    int assets = random.nextInt(1, 8);
    for (int i = 0; i < assets; i++) {
      String type =
          random.nextBoolean()
              ? "Valve"
              : EDGE_CASE_STRINGS.get(random.nextInt(EDGE_CASE_STRINGS.size())).strip();
      Asset asset =
          Asset.builder(
                  createId(random, i),
                  type.isEmpty() ? "Well" : type,
                  createNumber(random, 360) - 180,
                  createNumber(random, 180) - 90)
              .criticality(createOrNull(random, () -> random.nextInt(1, 6)))
              .cost(createOrNull(random, () -> createNumber(random, 1e7)))
              .health(createOrNull(random, () -> createNumber(random, 1)))
              .demandLps(createOrNull(random, () -> createNumber(random, 20) - 10))
              .closed(random.nextBoolean())
              .build();
      records.acceptAsset(
          AssetRecord.builder(asset)
              .name(createOrNull(random, () -> createText(random)))
              .set(AssetAttribute.MANUFACTURER, createOrNull(random, () -> createText(random)))
              .set(AssetAttribute.INSTALL_DATE, createOrNull(random, () -> createDate(random)))
              .specs(createSpecs(random))
              .build());
    }
    Supplier<String> anyAsset = () -> records.assets().get(random.nextInt(assets)).asset().id();
    for (int i = random.nextInt(8); i > 0; i--) {
      Line line =
          createOrNull(
              random, () -> new Line(random.doubles(2L * random.nextInt(2, 5), -90, 90).toArray()));
      Pipe pipe =
          Pipe.builder(createId(random, i), anyAsset.get(), anyAsset.get())
              .twoWay(random.nextBoolean())
              .closed(random.nextBoolean())
              .lengthM(line != null || random.nextBoolean() ? createNumber(random, 900) : null)
              .diameterMm(createOrNull(random, () -> createNumber(random, 900)))
              .geometry(line)
              .build();
      records.acceptPipe(
          PipeRecord.builder(pipe)
              .name(createOrNull(random, () -> createText(random)))
              .specs(createSpecs(random))
              .build());
      records.acceptHistory(
          new HistoryEntry(
              anyAsset.get(),
              createDate(random),
              createText(random),
              createOrNull(random, () -> createText(random))));
    }
    return records;
  }

  private static String createId(Random random, int number) {
    return random.nextBoolean()
        ? createText(random) + "~" + number
        : number + "~" + createText(random);
  }

  private static String createText(Random random) {
    String text = EDGE_CASE_STRINGS.get(random.nextInt(EDGE_CASE_STRINGS.size()));
    return random.nextInt(3) == 0 ? text + createText(random) : text;
  }

  /** Zero, three decimals, which look like thousands, or every digit. */
  private static double createNumber(Random random, double maximum) {
    double number = random.nextDouble(maximum);
    return List.of(0.0, Math.floor(number * 1000) / 1000, number, number * 1e-25)
        .get(random.nextInt(4));
  }

  private static LocalDate createDate(Random random) {
    return LocalDate.ofEpochDay(random.nextInt(-60_000, 30_000));
  }

  private static Map<String, String> createSpecs(Random random) {
    Map<String, String> specs = new HashMap<>();
    for (int i = random.nextInt(4); i > 0; i--) {
      specs.put(createText(random), createText(random));
    }
    return specs;
  }

  private static <T> T createOrNull(Random random, Supplier<T> value) {
    return random.nextBoolean() ? value.get() : null;
  }
}

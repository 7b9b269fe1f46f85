package org.watergraph.registry.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.watergraph.model.Asset;
import org.watergraph.model.AssetRecord;
import org.watergraph.registry.ExternalSqlClient;
import org.watergraph.registry.RecordLists;
import org.watergraph.registry.Registry;

class NameSearchTest {
  @TempDir Path dataDirectory;
  private Registry registry;

  @BeforeEach
  void openRegistry() {
    registry = Registry.openEmbedded(dataDirectory);
  }

  @AfterEach
  void closeRegistry() {
    registry.close();
  }

  private static AssetRecord createAsset(String id, String name) {
    return AssetRecord.builder(new Asset(id, "Junction", 1, 2)).name(name).build();
  }

  private void importAssets(AssetRecord... assets) {
    RecordLists records = RecordLists.createChain("", 0);
    records.assets().addAll(List.of(assets));
    registry.replaceRecords(records);
  }

  private List<String> findIds(String query, int limit) {
    return registry.getNameSearch().findMatches(query, limit).best().stream()
        .map(NameSearch.Hit::id)
        .toList();
  }

  @Test
  void ranksExactBeforePrefixBeforeSubstring() {
    importAssets(
        createAsset("x", "El Río"),
        createAsset("y", "Rio Grande"),
        createAsset("rio-10", null),
        createAsset("rio-1", null),
        createAsset("z", "RÍO"),
        createAsset("RIO", null),
        createAsset("rio", null),
        createAsset("other", "Ria"));
    assertThat(findIds("rio", 99)).containsExactly("rio", "RIO", "z", "rio-1", "rio-10", "y", "x");
    assertThat(findIds("rio", 2)).containsExactly("rio", "RIO");
    assertThat(registry.getNameSearch().findMatches("rio", 0).count()).isEqualTo(7);
  }

  @Test
  void ignoresCaseAndAccentsInAnyScript() {
    importAssets(
        createAsset("de", "Straße"),
        createAsset("pl", "Łódź"),
        createAsset("el", "Οδός"),
        createAsset("es", "An\u0303o"));
    assertThat(findIds("STRASSE", 9)).containsExactly("de");
    assertThat(findIds("lodz", 9)).containsExactly("pl");
    assertThat(findIds("ΟΔΟΣ", 9)).containsExactly("el");
    assertThat(findIds("añ", 9)).containsExactly("es");
  }

  @Test
  void matchesALinearScanWhileRowsChange() {
    long seed = 20;
    Random random = new Random(seed);
    importAssets(
        random
            .ints(0, 1_000_000)
            .distinct()
            .limit(8_200)
            .mapToObj(
                n ->
                    createAsset(generateWord(random) + n, n % 3 == 0 ? null : generateWord(random)))
            .toArray(AssetRecord[]::new));
    ExternalSqlClient sql = ExternalSqlClient.forDirectory(dataDirectory);
    for (int round = 0; round < 40; round++) {
      String whereClause = " WHERE rowid % 500 = " + random.nextInt(500);
      switch (round % 4) {
        case 0 ->
            sql.update("UPDATE ASSET_DETAIL SET name = ?" + whereClause, generateWord(random));
        case 1 -> sql.update("DELETE FROM ASSET_DETAIL" + whereClause);
        case 2 -> sql.update("UPDATE ASSET_DETAIL SET asset_id = asset_id || 'á'" + whereClause);
        default -> sql.addAsset(generateWord(random) + "n" + round, "Well", 1, 2);
      }
      String query = round % 5 == 0 ? "1" + generateWord(random).charAt(0) : generateWord(random);
      List<String> expected = new ArrayList<>();
      sql.query(
          "SELECT asset_id, COALESCE(name, '') FROM ASSET_DETAIL",
          row -> {
            if (normalizeText(row.getString(1)).contains(normalizeText(query))
                || normalizeText(row.getString(2)).contains(normalizeText(query))) {
              expected.add(row.getString(1));
            }
          });
      List<String> all = findIds(query, Integer.MAX_VALUE);
      assertThat(all.stream().sorted().toList())
          .as("seed %d, round %d, query %s", seed, round, query)
          .isEqualTo(expected.stream().sorted().toList());
      assertThat(findIds(query, 5)).isEqualTo(all.stream().limit(5).toList());
    }
  }

  private static String generateWord(Random random) {
    return random
        .ints(1 + random.nextInt(4), 0, 7)
        .mapToObj(i -> "aAáb%_'".substring(i, i + 1))
        .collect(Collectors.joining());
  }

  private static String normalizeText(String text) {
    return text.toLowerCase(Locale.ROOT).replace('á', 'a');
  }
}

package org.watergraph.registry.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MatchCollectorTest {
  private static final NameIndex NO_ROWS = NameIndex.fromBlocks(List.of());
  private static final List<String> WORDS =
      List.of("MILL", "MILLER", "HIGH", "OAK", "O'NEIL", "A", "NORTH-EAST", "水道", "ORCHARD");

  private static NameIndex createIndex(Map<String, List<String>> fieldsById) {
    NameBlock.Builder builder = new NameBlock.Builder();
    fieldsById.forEach((id, fields) -> builder.addEntry(NameBlock.formatEntry(id, fields)));
    return NameIndex.fromBlocks(builder.buildBlocks());
  }

  private static NameSearch.Matches findMatches(NameIndex index, String query, int limit) {
    return MatchCollector.collectMatches(index, NO_ROWS, new NameQuery(query), limit);
  }

  private static List<String> findIds(NameIndex index, String query, int limit) {
    return findMatches(index, query, limit).best().stream().map(NameSearch.Hit::id).toList();
  }

  @Test
  void ranksWholeWordsBeforePartsInAnyOrder() {
    NameIndex index =
        createIndex(
            Map.of(
                "a", List.of("120 Mill Road"),
                "b", List.of("412 Mill Road"),
                "c", List.of("Clinic", "12 Mill Rd."),
                "d", List.of("12 Mill Road"),
                "e", List.of("12 High Road")));
    assertThat(findIds(index, "12 mill road", 9)).containsExactly("d", "c", "b", "a");
    assertThat(findIds(index, "Mill Rd, #12", 9))
        .containsExactlyInAnyOrder("c", "d", "a")
        .endsWith("a");
    assertThat(findIds(index, "mill clin", 9)).containsExactly("c");
  }

  @Test
  void keepsControlCharactersOfIds() {
    String id = "a\0\1\2\3b";
    NameIndex index = createIndex(Map.of(id, List.of("x\3y")));
    assertThat(findIds(index, id, 9)).containsExactly(id);
    assertThat(findIds(index, "y", 9)).containsExactly(id);
    assertThat(findIds(index, ",", 9)).isEmpty();
  }

  @Test
  void matchesRegularExpressionsAndKeepsRankWhenCountingStops() {
    long seed = 7;
    Random random = new Random(seed);
    Map<String, List<String>> rows = new LinkedHashMap<>();
    while (rows.size() < 12_000) {
      rows.put(generateId(random), generateFields(random));
    }
    List<String> ids = List.copyOf(rows.keySet());
    NameIndex index = createIndex(rows);
    int incompleteCount = 0;
    for (int round = 0; round < 150; round++) {
      String changedId = random.nextBoolean() ? generateId(random) : selectItem(ids, random);
      rows.put(changedId, generateFields(random));
      String entry = NameBlock.formatEntry(changedId, rows.get(changedId));
      index = index.withChangedRows(Set.of(changedId), Map.of(changedId, entry));

      String query = generateQuery(selectItem(ids, random), rows, random);
      String description = "seed %d, round %d, query %s".formatted(seed, round, query);
      List<String> all = findIds(index, query, Integer.MAX_VALUE);
      assertThat(all.stream().sorted().toList()).as(description).isEqualTo(scanRows(rows, query));
      assertThat(findMatches(index, query, 0).count()).as(description).isEqualTo(all.size());

      int limit = 1 + random.nextInt(random.nextBoolean() ? 20 : 900);
      NameSearch.Matches matches = findMatches(index, query, limit);
      assertThat(findIds(index, query, limit))
          .as(description)
          .isEqualTo(all.stream().limit(limit).toList());
      assertThat(matches.count())
          .as(description)
          .isBetween(matches.more() ? limit + 1 : all.size(), all.size());
      incompleteCount += matches.more() ? 1 : 0;
    }
    assertThat(incompleteCount).isBetween(20, 130);
  }

  private static List<String> scanRows(Map<String, List<String>> rows, String query) {
    List<Pattern> wordStarts =
        Stream.of(query.split(" "))
            .map(word -> Pattern.compile("(?<![\\p{L}\\d])" + Pattern.quote(word)))
            .toList();
    return rows.keySet().stream()
        .filter(
            id -> {
              String text = id + "\n" + String.join("\n", rows.get(id));
              return text.contains(query)
                  || wordStarts.stream().allMatch(word -> word.matcher(text).find());
            })
        .sorted()
        .toList();
  }

  /** Returns one to three substrings or words of a row. */
  private static String generateQuery(String id, Map<String, List<String>> rows, Random random) {
    List<String> fields = new ArrayList<>(rows.get(id));
    fields.add(id);
    List<String> terms = new ArrayList<>();
    for (int count = 1 + random.nextInt(3); count > 0; count--) {
      String field = selectItem(fields, random);
      String source =
          random.nextInt(4) == 0 ? field : selectItem(List.of(field.split(" ")), random);
      int from = random.nextInt(4) == 0 ? random.nextInt(source.length()) : 0;
      int to = random.nextBoolean() ? source.length() : random.nextInt(from, source.length()) + 1;
      terms.add(source.substring(from, to).strip());
    }
    String query = String.join(" ", terms).strip();
    return query.isEmpty() ? id : query;
  }

  private static String generateId(Random random) {
    return selectItem(List.of("V-", "SC-", "", "MILL"), random)
        + random.nextInt((int) Math.pow(10, 1 + random.nextInt(7)));
  }

  private static List<String> generateFields(Random random) {
    return List.of(
        selectItem(WORDS, random),
        random.nextInt(300) + " " + selectItem(WORDS, random) + " " + selectItem(WORDS, random),
        "%07d".formatted(random.nextInt(9_999_999)));
  }

  private static String selectItem(List<String> items, Random random) {
    return items.get(random.nextInt(items.size()));
  }
}

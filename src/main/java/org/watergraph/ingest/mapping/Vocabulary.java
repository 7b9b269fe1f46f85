package org.watergraph.ingest.mapping;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;

/** The word lists in the resource {@code vocabulary/NAME.properties}. */
public final class Vocabulary {
  private final Map<String, List<String>> wordsByKey = new TreeMap<>();

  public Vocabulary(String name) {
    Properties properties = new Properties();
    String path = "/vocabulary/" + name + ".properties";
    try (Reader text =
        new InputStreamReader(
            requireNonNull(Vocabulary.class.getResourceAsStream(path), path), UTF_8)) {
      properties.load(text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    properties.forEach(
        (key, words) -> wordsByKey.put(key.toString(), List.of(words.toString().split(" +", -1))));
  }

  /** Returns the words of {@code key} in file order, or an empty list. */
  public List<String> getWords(String key) {
    return wordsByKey.getOrDefault(key, List.of());
  }

  /** Returns the key that lists {@code word}. */
  Optional<String> findKey(String word) {
    return wordsByKey.keySet().stream().filter(key -> getWords(key).contains(word)).findFirst();
  }
}

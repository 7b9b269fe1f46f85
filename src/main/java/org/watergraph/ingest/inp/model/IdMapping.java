package org.watergraph.ingest.inp.model;

import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives a substitute to each id that EPANET cannot read. */
final class IdMapping {
  private static final int MAX_ID_BYTES = 31;

  private final Set<String> usedIds;
  private final Map<String, String> substitutes = new HashMap<>();
  private int lastSuffix;

  IdMapping(Stream<String> ids) {
    usedIds = ids.collect(Collectors.toSet());
  }

  /** The id to write; empty for null. */
  String mapId(@Nullable String id) {
    if (id == null) {
      return "";
    }
    return isValid(id) ? id : substitutes.computeIfAbsent(id, key -> createUnusedId());
  }

  String createUnusedId() {
    do {
      lastSuffix++;
    } while (usedIds.contains("id_" + lastSuffix));
    return "id_" + lastSuffix;
  }

  private static boolean isValid(String id) {
    return !id.isEmpty()
        && !id.equals("*")
        && !id.startsWith("[")
        && id.getBytes(StandardCharsets.UTF_8).length <= MAX_ID_BYTES
        && id.chars()
            .noneMatch(character -> character <= ' ' || character == ';' || character == '"');
  }
}

package org.watergraph.ingest.mapping;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.watergraph.model.TextNormalizer;

/**
 * The user's mappings from a layer's values to types. Each layer numbers its subtypes from 1, so
 * {@code valves:1} applies to one layer only.
 */
final class TypeOptions {
  private static final Pattern NUMBERS = Pattern.compile("[\\d /]+");

  private final String layerName;
  private final Map<String, String> globalTypes = new HashMap<>();
  private final Map<String, String> layerTypes = new HashMap<>();

  TypeOptions(ImportLayer layer) {
    layerName = layer.getMetadata().layer();
    for (Map.Entry<String, String> option : layer.getOptions().types().entrySet()) {
      String word = option.getKey();
      String type = TypeResolver.normalizeType(option.getValue());
      int colon = word.indexOf(':');
      globalTypes.put(TextNormalizer.toKey(word), type);
      if (colon > 0
          && TextNormalizer.toKey(word.substring(0, colon))
              .equals(TextNormalizer.toKey(layerName))) {
        layerTypes.put(TextNormalizer.toWords(word.substring(colon + 1)), type);
      }
    }
  }

  /** Joins a row's type values as the report shows them. */
  static String joinValues(List<String> words) {
    return String.join(" / ", words.stream().filter(word -> !word.isEmpty()).toList());
  }

  @Nullable String findForLayer() {
    return globalTypes.get(TextNormalizer.toKey(layerName));
  }

  /**
   * Returns the type mapped to all of {@code words}, or else to the last one that has a mapping.
   */
  @Nullable String findType(List<String> words, boolean line) {
    String type = layerTypes.get(TextNormalizer.toWords(joinValues(words)));
    for (int i = words.size() - 1; i >= 0 && type == null; i--) {
      type = layerTypes.get(TextNormalizer.toWords(words.get(i)));
      if (type == null) {
        type = findGlobalType(words.get(i), line);
      }
      if (TypeVocabulary.VALVE.equals(type)) {
        // The words after this one are more specific, and no option names them.
        String subtype = TypeVocabulary.findValveType(words.subList(i + 1, words.size()));
        type = subtype == null ? type : subtype;
      }
    }
    return type;
  }

  /** Returns the option that would map these values of this layer to {@code type}. */
  String suggestOption(String words, String type) {
    return '"'
        + (NUMBERS.matcher(words).matches() ? layerName + ":" : "")
        + words
        + "="
        + type
        + '"';
  }

  /** A numeric code that is mapped to a valve type does not apply to mains or hydrants. */
  private @Nullable String findGlobalType(String word, boolean line) {
    String type = globalTypes.get(TextNormalizer.toKey(word));
    if (TypeVocabulary.VALVE.equals(type)
        && TextNormalizer.toKey(word).equals(TextNormalizer.toKey(layerName))) {
      return null; // the option names the layer, which does not say that its valves isolate
    } else if (type == null
        || !type.endsWith(TypeVocabulary.VALVE)
        || !NUMBERS.matcher(word).matches()) {
      return type;
    }
    String byLayer =
        line
            ? TypeVocabulary.findLineType(layerName)
            : TypeVocabulary.findPointLayerType(layerName);
    boolean mixed =
        byLayer == null
            || byLayer.equals(TypeVocabulary.ANY_TYPE)
            || TextNormalizer.toWords(layerName).matches(".*nodes?");
    return TypeVocabulary.VALVE.equals(byLayer) || (mixed && !line) ? type : null;
  }
}

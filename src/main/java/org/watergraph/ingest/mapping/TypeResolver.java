package org.watergraph.ingest.mapping;

import static org.watergraph.ingest.mapping.TypeVocabulary.ANY_TYPE;
import static org.watergraph.ingest.mapping.TypeVocabulary.IGNORE;
import static org.watergraph.ingest.mapping.TypeVocabulary.JUNCTION;
import static org.watergraph.ingest.mapping.TypeVocabulary.PIPE;
import static org.watergraph.ingest.mapping.TypeVocabulary.PUMP;
import static org.watergraph.ingest.mapping.TypeVocabulary.VALVE;
import static org.watergraph.ingest.mapping.TypeVocabulary.isSupplyType;
import static org.watergraph.ingest.report.InvalidRowException.quoteValue;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.watergraph.ingest.format.TableRow;
import org.watergraph.ingest.report.ImportIssue.Kind;
import org.watergraph.model.AssetRole;
import org.watergraph.model.AssetTypes;
import org.watergraph.model.TextNormalizer;

/** Resolves the type of each row of a layer, from its values or else from the layer's name. */
final class TypeResolver {
  /** The type of a valve of unknown kind, which a crew is not asked to close. */
  private static final String OTHER_VALVE = "OtherValve";

  private static final Vocabulary TYPE_NAMES = new Vocabulary("types");
  private static final Pattern CODE = Pattern.compile("\\d+|[A-Z]{1,2}");
  private static final int MAX_CACHED_TYPES = 10_000;
  private static final int MAX_REPORTED_TYPES = 40;

  private final ImportLayer layer;
  private final ColumnMapping columns;
  private final Map<List<String>, String> pointTypeCache = new HashMap<>();
  private final Map<List<String>, String> lineTypeCache = new HashMap<>();
  private final TreeMap<String, String> interpretedTypes = new TreeMap<>();
  private final Map<String, Boolean> containedTypes = new HashMap<>();
  private final TypeOptions options;

  TypeResolver(ImportLayer layer, ColumnMapping columns) {
    this.layer = layer;
    this.columns = columns;
    options = new TypeOptions(layer);
  }

  /** Returns an asset type, or {@link TypeVocabulary#IGNORE}. */
  String resolvePointType(TableRow row) {
    return resolveCached(pointTypeCache, row, false);
  }

  /**
   * Returns {@link TypeVocabulary#PIPE}, {@link TypeVocabulary#IGNORE}, or the type of a pump or
   * valve.
   */
  String resolveLineType(TableRow row) {
    return resolveCached(lineTypeCache, row, true);
  }

  /**
   * Returns whether a point's type is specified. A table named valves does not make an air valve in
   * it an isolating valve.
   */
  boolean isTypeSpecified(TableRow row) {
    return findLayerOption() != null
        || !columns.getCell(row, ImportField.TYPE).isEmpty()
        || (!columns.getCell(row, ImportField.SUBTYPE).isEmpty()
            && VALVE.equals(TypeVocabulary.findPointLayerType(layer.getMetadata().layer())));
  }

  /** Returns the type that the options assign to the entire layer, if any. */
  @Nullable String findLayerOption() {
    return options.findForLayer();
  }

  /** Returns the type of each interpreted value, for the report. */
  Map<String, String> getInterpretedTypes() {
    return interpretedTypes;
  }

  static boolean isPumpOrValve(String type) {
    return type.equals(PUMP) || type.endsWith(VALVE);
  }

  private String resolveCached(Map<List<String>, String> cache, TableRow row, boolean line) {
    if (layer.isExport()) {
      String word = columns.getCell(row, ImportField.TYPE);
      return line ? PIPE : word.isEmpty() ? JUNCTION : word;
    }
    List<String> words = new ArrayList<>();
    words.add(columns.getCell(row, ImportField.TYPE));
    for (int column : columns.getCandidates(ImportField.SUBTYPE)) {
      String word =
          QwatValueLists.decodeValue(
              layer.getMetadata().columns().get(column), row.getCell(column));
      if (column != columns.getColumn(ImportField.TYPE) && !TextNormalizer.isMissingValue(word)) {
        words.add(word);
      }
    }
    String type = cache.get(words);
    if (type == null) {
      type = interpretValues(words, line);
      if (cache.size() < MAX_CACHED_TYPES) {
        cache.put(words, type);
      }
    }
    return type.isEmpty() ? JUNCTION : type;
  }

  private String interpretValues(List<String> words, boolean line) {
    String type = options.findType(words, line);
    if (type == null && words.stream().anyMatch(TypeVocabulary::isRetired)) {
      type = line ? IGNORE : TypeVocabulary.RETIRED;
    } else if (type == null) {
      type = line ? interpretLine(words) : interpretPoint(words);
    }
    String label = TypeOptions.joinValues(words);
    if (!type.equals(PIPE) && !type.equals(label)) {
      interpretedTypes.put(label.isEmpty() ? layer.getMetadata().layer() : label, type);
      if (interpretedTypes.size() > MAX_REPORTED_TYPES) {
        interpretedTypes.pollLastEntry();
      }
    }
    return type;
  }

  private String interpretLine(List<String> words) {
    String byWord = TypeVocabulary.findLineType(words.getFirst());
    String byLayer = findLayerOption();
    if (byLayer == null && TypeVocabulary.isNonWaterLine(words.getFirst())) {
      return IGNORE;
    } else if (byLayer == null) {
      byLayer = TypeVocabulary.findLineType(layer.getMetadata().layer());
    }
    String type = byWord != null && !byWord.equals(IGNORE) ? byWord : byLayer;
    return type == null || type.equals(IGNORE)
        ? PIPE
        : type.equals(VALVE) ? interpretValve(words) : type;
  }

  private String interpretPoint(List<String> words) {
    String word = words.getFirst();
    String exact = normalizeType(word);
    String byLayer = findLayerOption();
    if (AssetTypes.isKnown(exact)) {
      return exact.equals(VALVE) || isValvePurpose(exact) ? interpretValve(words) : exact;
    } else if (byLayer != null && !byLayer.equals(PIPE)) {
      return byLayer.equals(VALVE) ? interpretValve(words) : byLayer;
    }
    byLayer = TypeVocabulary.findPointLayerType(layer.getMetadata().layer());
    // Esri's asset group Supply is less specific than the asset type within it.
    String byWord =
        TypeVocabulary.findPointType(
            TextNormalizer.toKey(word).matches("|supply|facility") ? words.getLast() : word);
    // Palm Springs may be the name of an entire network.
    boolean mixed =
        byLayer == null
            || List.of(ANY_TYPE, JUNCTION, IGNORE).contains(byLayer)
            || (isSupplyType(byLayer) && containsType(JUNCTION));
    boolean refines = !mixed && byWord != null && isSupplyType(byLayer) && isSupplyType(byWord);
    String type = mixed || refines ? byWord : byLayer;
    if (VALVE.equals(type)) {
      return interpretValve(words);
    } else if (type != null && (!mixed || AssetTypes.getRole(type) != AssetRole.PASSAGE)) {
      return type;
    } else if (!TextNormalizer.isMissingValue(word)) {
      if (CODE.matcher(word).matches() && !JUNCTION.equals(byLayer)) {
        layer.addWarning(
            Kind.READING,
            "the type %s is a code, so such assets only pass water; to say what they are, add for example --type %s"
                .formatted(
                    quoteValue(word), options.suggestOption(TypeOptions.joinValues(words), VALVE)));
      }
      return word;
    }
    return byLayer == null && layer.getMetadata().spatial()
        ? layer.getMetadata().layer()
        : JUNCTION;
  }

  /** In a layer of only valves, the type Hydrant or Tank is the valve's purpose. */
  private boolean isValvePurpose(String type) {
    String byLayer = findLayerOption();
    return VALVE.equals(
            byLayer == null
                ? TypeVocabulary.findPointLayerType(layer.getMetadata().layer())
                : byLayer)
        && !type.equals(TypeVocabulary.CONTROL_VALVE)
        && !containsType(VALVE)
        && !containsType(JUNCTION);
  }

  /** Returns whether any row has exactly this type value. */
  private boolean containsType(String type) {
    return columns.hasField(ImportField.TYPE)
        && containedTypes.computeIfAbsent(
            type,
            first ->
                layer
                    .table()
                    .hasRow(row -> columns.getCell(row, ImportField.TYPE).equalsIgnoreCase(type)));
  }

  /** Only a valve that isolates is a {@code Valve}. */
  private String interpretValve(List<String> words) {
    String name = layer.getMetadata().layer();
    boolean layerOfValves = VALVE.equals(TypeVocabulary.findPointLayerType(name));
    boolean plain = normalizeType(words.getFirst()).equals(VALVE);
    String type =
        TypeVocabulary.findValveType(
            (layerOfValves && !plain) || VALVE.equals(findLayerOption())
                ? Stream.concat(words.stream(), Stream.of(name)).toList()
                : words);
    List<String> unrecognised =
        words.stream()
            .filter(
                w -> !TextNormalizer.toKey(w).matches("|valves?|valvulas?|unknown|other|standard"))
            .toList();
    if (type != null || plain || unrecognised.isEmpty()) {
      return type == null ? VALVE : type;
    }
    layer.addWarning(
        Kind.VALVE_TYPE,
        "no crew will be told to shut valves of the kind %s; if they isolate, add --type %s"
            .formatted(
                quoteValue(String.join(" / ", unrecognised)),
                options.suggestOption(unrecognised.getLast(), VALVE)));
    return OTHER_VALVE;
  }

  /**
   * Returns the canonical spelling of a built-in type or keyword, or else {@code word} unchanged.
   */
  static String normalizeType(String word) {
    String key = TextNormalizer.toKey(word);
    String known = TYPE_NAMES.findKey(key).orElseGet(() -> AssetTypes.toCanonical(key));
    if (AssetTypes.isKnown(known)) {
      return known;
    }
    return Stream.of(PIPE, IGNORE).filter(key::equalsIgnoreCase).findFirst().orElse(word);
  }
}

package org.watergraph.ingest.mapping;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.watergraph.model.AssetAttribute;
import org.watergraph.model.Attribute;
import org.watergraph.model.AttributeType;
import org.watergraph.model.PipeAttribute;
import org.watergraph.model.TextNormalizer;

/**
 * The fields that a column can hold, with their usual names from {@code
 * vocabulary/columns.properties}. Each optional {@link Attribute} gets a field from its definition.
 */
public final class ImportField {
  /** ArcGIS adds this prefix to the column that holds the descriptions of a coded column. */
  static final String DESCRIPTION_PREFIX = "d_";

  /** The maximum length of a Shapefile's column name. */
  private static final int MAX_DBF_NAME_LENGTH = 10;

  /** REPLACEMEN and INSTALLATI could equally be dates. */
  private static final Set<String> AMBIGUOUS_WHEN_TRUNCATED =
      Set.of("replacement_cost", "replacement_value", "installation_type");

  private static final Pattern UNIT_SUFFIX = Pattern.compile("_(m|mm|m3|lps)$");

  private static final Vocabulary COLUMN_NAMES = new Vocabulary("columns");

  /** In order of definition, which is the order in which fields claim columns. */
  private static final List<ImportField> FIELDS = new ArrayList<>();

  private static final Map<Attribute, ImportField> FIELDS_BY_ATTRIBUTE = new HashMap<>();

  static final ImportField ASSET_ID = defineField("asset_id");
  static final ImportField PIPE_ID = defineField("pipe_id");
  static final ImportField TYPE = defineField("type");
  static final ImportField LNG = defineField("lng");
  static final ImportField LAT = defineField("lat");
  static final ImportField GEOMETRY = defineField("geometry");
  static final ImportField STATUS = defineField("status");
  private static final List<ImportField> ASSET_VALUES = defineFields(AssetAttribute.ALL);
  static final ImportField FROM = defineField("from");
  static final ImportField TO = defineField("to");
  static final ImportField TWO_WAY = defineField("two_way");
  private static final List<ImportField> PIPE_VALUES = defineFields(PipeAttribute.ALL);

  // Hints, which help to interpret a row and are also kept as specs. Exports do not use them.
  static final ImportField SUBTYPE = defineHint("subtype");
  static final ImportField ONE_WAY = defineHint("one_way");
  static final ImportField CHECK_VALVE = defineHint("check_valve");
  static final ImportField FLOW = defineHint("flow");
  static final ImportField POSITION = defineHint("position");
  static final ImportField ACTIVE = defineHint("active");
  static final ImportField OPEN = defineHint("open");
  static final ImportField CLOSED = defineHint("closed");
  static final ImportField OPERABLE = defineHint("operable");
  static final ImportField BROKEN = defineHint("broken");
  static final ImportField LIFECYCLE = defineHint("lifecycle");
  static final ImportField SERVED_BY = defineHint("served_by");

  static final ImportField EVENT_ASSET = defineField("event_asset");
  static final ImportField EVENT_DATE = defineField("event_date");
  static final ImportField EVENT_KIND = defineField("event_kind");
  static final ImportField EVENT_NOTE = defineField("event_note");
  static final ImportField LINK = defineField("link");
  static final ImportField NODE = defineField("node");

  static final List<ImportField> ALL = List.copyOf(FIELDS);
  static final List<ImportField> ASSET_FIELDS =
      concatFields(
          List.of(ASSET_ID, TYPE, LNG, LAT, GEOMETRY, STATUS, FROM, TO),
          ASSET_VALUES,
          listRange(SUBTYPE, SERVED_BY));
  static final List<ImportField> PIPE_FIELDS =
      concatFields(
          List.of(PIPE_ID, GEOMETRY, STATUS, FROM, TO, TWO_WAY),
          PIPE_VALUES,
          listRange(ONE_WAY, LIFECYCLE));
  static final List<ImportField> HISTORY_FIELDS = listRange(EVENT_ASSET, EVENT_NOTE);
  static final List<ImportField> VALVE_LAYER_FIELDS = List.of(LINK, NODE);

  static {
    listRange(ACTIVE, BROKEN).forEach(flag -> addQualifiedNames(flag.names, flag.ranks));
  }

  /** Its position in {@link #ALL}. */
  final int index;

  private final List<String> names;
  private final Map<String, Integer> ranks = new HashMap<>();
  private final String optionName;
  private final String canonicalUnit;
  private final boolean hint;
  private final boolean numeric;

  private ImportField(List<String> names, boolean hint, boolean numeric) {
    this.index = FIELDS.size();
    this.names = names;
    String baseName = removeUnit(names.getFirst());
    // In options, "diameter" is a pipe's.
    this.optionName = names.getFirst().equals("diameter_m") ? "tank_diameter" : baseName;
    this.canonicalUnit = names.getFirst().substring(baseName.length()).replace("_", "");
    this.hint = hint;
    this.numeric = numeric;
    for (int rank = 0; rank < names.size(); rank++) {
      for (String name : List.of(names.get(rank), names.get(rank).replace("_", ""))) {
        ranks.putIfAbsent(TextNormalizer.toKey(name), rank);
        if (name.length() > MAX_DBF_NAME_LENGTH
            && !AMBIGUOUS_WHEN_TRUNCATED.contains(names.get(rank))) {
          ranks.putIfAbsent(TextNormalizer.toKey(name.substring(0, MAX_DBF_NAME_LENGTH)), rank);
        }
      }
    }
    FIELDS.add(this);
  }

  private static ImportField defineField(String key) {
    return new ImportField(COLUMN_NAMES.getWords(key), false, false);
  }

  private static ImportField defineHint(String key) {
    return new ImportField(COLUMN_NAMES.getWords(key), true, false);
  }

  /** The required attributes and the geometry have their own fields and their own parsing. */
  private static List<ImportField> defineFields(List<? extends Attribute> attributes) {
    List<ImportField> fields = new ArrayList<>();
    for (Attribute attribute : attributes) {
      if (!attribute.isRequired() && attribute.getType() != AttributeType.LINE) {
        String name = attribute.getName();
        List<String> names =
            Stream.of(
                    List.of(name, removeUnit(name)),
                    attribute.getAliases(),
                    COLUMN_NAMES.getWords("attribute." + name))
                .flatMap(List::stream)
                .distinct()
                .toList();
        fields.add(new ImportField(names, false, attribute.getType().isNumeric()));
        FIELDS_BY_ATTRIBUTE.put(attribute, fields.getLast());
      }
    }
    return fields;
  }

  /** Returns the field of an optional attribute other than the geometry. */
  static ImportField forAttribute(Attribute attribute) {
    return Objects.requireNonNull(FIELDS_BY_ATTRIBUTE.get(attribute));
  }

  /** Returns those of {@code attributes} that have a field that matches {@code hasColumn}. */
  static <A extends Attribute> List<A> filterMapped(
      List<A> attributes, Predicate<ImportField> hasColumn) {
    return attributes.stream()
        .filter(FIELDS_BY_ATTRIBUTE::containsKey)
        .filter(attribute -> hasColumn.test(forAttribute(attribute)))
        .toList();
  }

  /** A flag's name may have a subject or a suffix, as in pipe_closed and closed_flag. */
  private static void addQualifiedNames(List<String> names, Map<String, Integer> ranks) {
    for (int rank = 0; rank < names.size(); rank++) {
      for (String subject :
          List.of(
              "",
              "pipe_",
              "valve_",
              "vlv_",
              "link_",
              "main_",
              "line_",
              "asset_",
              "valvula_",
              "tuberia_")) {
        for (String suffix : List.of("", "_flag", "_ind", "_yn")) {
          String name = subject + names.get(rank) + suffix;
          ranks.putIfAbsent(TextNormalizer.toKey(name), rank);
          // A name that a Shapefile truncates counts only if four letters of the flag remain.
          if (names.get(rank).matches("open|closed")
              && name.length() > MAX_DBF_NAME_LENGTH
              && subject.length() <= MAX_DBF_NAME_LENGTH - 4) {
            ranks.putIfAbsent(TextNormalizer.toKey(name.substring(0, MAX_DBF_NAME_LENGTH)), rank);
            String compact = name.replace("_", "");
            ranks.putIfAbsent(
                compact.substring(0, Math.min(MAX_DBF_NAME_LENGTH, compact.length())), rank);
          }
        }
      }
    }
  }

  /** Returns whether {@code column} matches any field. */
  public static boolean isKnownColumn(String column) {
    return ALL.stream().anyMatch(field -> field.rankColumn(column) >= 0);
  }

  /** Returns whether {@code column} matches a canonical name. */
  public static boolean isCanonical(String column) {
    return ALL.stream().anyMatch(field -> !field.isHint() && field.rankColumn(column) == 0);
  }

  String getCanonicalName() {
    return names.getFirst();
  }

  /** Returns the name used in options: the canonical name without the unit. */
  String getOptionName() {
    return optionName;
  }

  /** Returns the unit suffix of the canonical name, or an empty string. */
  String getCanonicalUnit() {
    return canonicalUnit;
  }

  boolean isNumber() {
    return numeric || this == LNG || this == LAT;
  }

  boolean isHint() {
    return hint;
  }

  /** Returns how well {@code column} matches, where 0 is best, or -1 for no match. */
  int rankColumn(String column) {

    String key = TextNormalizer.toKey(column);
    if (column.startsWith(DESCRIPTION_PREFIX) && !ranks.containsKey(key)) {
      return rankDescriptionColumn(key.substring(1), column.length() == MAX_DBF_NAME_LENGTH);
    }
    Integer rank = ranks.get(key);
    if (rank != null) {
      return 2 * rank;
    }
    String unit = UnitConverter.findUnitSuffix(this, key);
    // A name with a unit ranks above the same name without one.
    rank = unit.isEmpty() ? null : ranks.get(key.substring(0, key.length() - unit.length()));
    return rank == null ? -1 : Math.max(1, 2 * rank - 1);
  }

  /** A description column ranks above its coded column. */
  private int rankDescriptionColumn(String key, boolean truncated) {
    if (!List.of(TYPE, STATUS, SUBTYPE, POSITION, OPEN, LIFECYCLE).contains(this)) {
      return -1;
    }
    return ranks.entrySet().stream()
        .filter(name -> truncated ? name.getKey().startsWith(key) : name.getKey().equals(key))
        .mapToInt(name -> Math.max(0, 2 * name.getValue() - 1))
        .min()
        .orElse(-1);
  }

  /** Returns the unit suffix of {@code column}, or an empty string. */
  String findUnit(String column) {
    return UnitConverter.findUnitSuffix(this, TextNormalizer.toKey(column));
  }

  boolean hasName(String key) {
    return ranks.containsKey(key);
  }

  private static String removeUnit(String name) {
    return UNIT_SUFFIX.matcher(name).replaceFirst("");
  }

  private static List<ImportField> listRange(ImportField first, ImportField last) {
    return ALL.subList(first.index, last.index + 1);
  }

  private static List<ImportField> concatFields(
      List<ImportField> required, List<ImportField> optional, List<ImportField> hints) {
    return Stream.of(required, optional, hints).flatMap(List::stream).toList();
  }
}

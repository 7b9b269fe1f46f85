package org.watergraph.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds contact details and GIS ids among specs, by column name. A registry of format 1 holds
 * contact details only there. It caches each name's meaning, and is not thread-safe.
 */
public final class SpecReader {
  private static final String ID_WORD =
      "(id|no|nr|nro|num|numb|numbe|number|numero|code|cod|codigo|ref|tag)";
  private static final String ID_SUBJECT =
      "(facility|fac|asset|gis|unit|feature|legacy|old|external|valve|vlv|hydrant|hyd|meter|tank|pump"
          + "|well|node|serial|activo|valvula|hidrante|contador|medidor|tanque|bomba|pozo)";
  private static final Pattern GIS_ID_KEY =
      Pattern.compile(
          "%1$s+%2$s|%2$s(de|del)?%1$s|%2$s|identifier|identification|label|etiqueta"
              .formatted(ID_SUBJECT, ID_WORD));

  /** On an asset, these name the pipe that serves it. */
  private static final Pattern PIPE_ID_KEY =
      Pattern.compile(
          "%1$s%2$s|%2$s(de)?%1$s".formatted("(pipe|main|line|arc|link|tuberia|tramo)", ID_WORD));

  /** The columns of an address that is held in parts, in the order in which they are joined. */
  private static final List<List<String>> ADDRESS_PART_KEYS =
      Stream.of(
              "housenumber houseno housenum streetnumber streetno streetnum addrnum postnumber portal",
              "street streetname stname calle nombrecalle",
              "city town ciudad localidad municipio",
              "postcode postalcode zip zipcode codigopostal")
          .map(keys -> List.of(keys.split(" ", -1)))
          .toList();

  private static final int STREET_PART = 1;
  private static final List<String> ADDRESS_KEYS = ContactField.ADDRESS.listColumnKeys();
  private static final List<String> ACCOUNT_KEYS = ContactField.ACCOUNT.listColumnKeys();
  private static final List<String> PHONE_KEYS = ContactField.PHONE.listColumnKeys();

  /** A Shapefile truncates column names to this length. */
  private static final int MAX_DBF_NAME_LENGTH = 10;

  private static final int MAX_CACHED_NAMES = 10_000;

  /** A rank is a position in a list of keys, or -1. */
  private record Meaning(
      int addressRank,
      int accountRank,
      int phoneRank,
      int addressPart,
      boolean gisId,
      boolean pipeId) {}

  private final Map<String, Meaning> meaningsByName = new HashMap<>();

  /** Returns the record's contact attributes, with any that is missing taken from its specs. */
  public Contact readContact(AssetRecord record) {
    Contact stored =
        new Contact(
            record.getText(AssetAttribute.ADDRESS),
            record.getText(AssetAttribute.ACCOUNT),
            record.getText(AssetAttribute.PHONE));
    return completeContact(stored, record.specs());
  }

  /** Fills each missing value of {@code contact} from {@code specs}. */
  public Contact completeContact(Contact contact, Map<String, String> specs) {
    String address = selectValue(contact.address(), specs, Meaning::addressRank);
    return new Contact(
        address != null || specs.isEmpty() ? address : joinAddressParts(specs),
        selectValue(contact.account(), specs, Meaning::accountRank),
        selectValue(contact.phone(), specs, Meaning::phoneRank));
  }

  /** Returns the specs that hold a facility, valve or asset number. */
  public List<Map.Entry<String, String>> findGisIds(Map<String, String> specs, boolean isPipe) {
    List<Map.Entry<String, String>> ids = new ArrayList<>();
    for (Map.Entry<String, String> spec : specs.entrySet()) {
      Meaning meaning = getMeaning(spec.getKey());
      if ((meaning.gisId || (isPipe && meaning.pipeId)) && isPresent(spec.getValue())) {
        ids.add(spec);
      }
    }
    return ids;
  }

  private @Nullable String joinAddressParts(Map<String, String> specs) {
    @Nullable String[] parts = new String[ADDRESS_PART_KEYS.size()];
    specs.forEach(
        (name, value) -> {
          int part = getMeaning(name).addressPart;
          if (part >= 0 && isPresent(value)) {
            parts[part] = value;
          }
        });
    return parts[STREET_PART] == null
        ? null
        : Stream.of(parts).filter(Objects::nonNull).collect(Collectors.joining(" "));
  }

  private @Nullable String selectValue(
      @Nullable String attributeValue, Map<String, String> specs, ToIntFunction<Meaning> ranker) {
    if (attributeValue != null && isPresent(attributeValue)) {
      return attributeValue;
    }
    String best = null;
    int bestRank = Integer.MAX_VALUE;
    for (Map.Entry<String, String> spec : specs.entrySet()) {
      int rank = ranker.applyAsInt(getMeaning(spec.getKey()));
      if (rank >= 0 && rank < bestRank && isPresent(spec.getValue())) {
        best = spec.getValue();
        bestRank = rank;
      }
    }
    return best;
  }

  private static boolean isPresent(String value) {
    return !TextNormalizer.isMissingValue(value.strip());
  }

  private Meaning getMeaning(String name) {
    if (meaningsByName.size() > MAX_CACHED_NAMES) {
      meaningsByName.clear();
    }
    return meaningsByName.computeIfAbsent(name, SpecReader::classifyName);
  }

  private static Meaning classifyName(String name) {
    String key = TextNormalizer.toKey(name);
    boolean mayBeTruncated =
        name.length() == MAX_DBF_NAME_LENGTH && key.length() >= MAX_DBF_NAME_LENGTH - 2;
    Predicate<String> isMatch = known -> mayBeTruncated ? known.startsWith(key) : known.equals(key);
    return new Meaning(
        findIndex(ADDRESS_KEYS, isMatch),
        findIndex(ACCOUNT_KEYS, isMatch),
        findIndex(PHONE_KEYS, isMatch),
        findIndex(ADDRESS_PART_KEYS, keys -> keys.stream().anyMatch(isMatch)),
        key.length() < 40 && GIS_ID_KEY.matcher(key).matches(),
        PIPE_ID_KEY.matcher(key).matches());
  }

  private static <T> int findIndex(List<T> items, Predicate<T> predicate) {
    return IntStream.range(0, items.size())
        .filter(index -> predicate.test(items.get(index)))
        .findFirst()
        .orElse(-1);
  }
}

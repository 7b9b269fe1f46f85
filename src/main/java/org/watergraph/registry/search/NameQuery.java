package org.watergraph.registry.search;

import static org.watergraph.registry.search.NameBlock.FIELD_MARK;
import static org.watergraph.registry.search.NameBlock.ID_MARK;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A parsed search: the whole phrase, and its terms, which may match in any order and any field. */
final class NameQuery {
  private static final Pattern TERM_SEPARATOR = Pattern.compile("[\\s,;]+");
  private static final Pattern TERM_PUNCTUATION = Pattern.compile("^#|\\.$");

  /** The spellings of a street type, by each of them. A caller rarely knows which one is stored. */
  private static final Map<String, List<String>> SPELLINGS = new HashMap<>();

  static {
    for (String group :
        List.of(
            "STREET ST",
            "ROAD RD",
            "AVENUE AVENIDA AVE AV AVDA",
            "DRIVE DR",
            "LANE LN",
            "COURT CT",
            "PLACE PL",
            "BOULEVARD BLVD",
            "HIGHWAY HWY",
            "CRESCENT CRES",
            "TERRACE TCE",
            "CALLE CLL",
            "CARRETERA CARR CTRA",
            "URBANIZACION URB")) {
      List<String> words = List.of(group.split(" ", -1));
      words.forEach(word -> SPELLINGS.put(word, words));
    }
  }

  /**
   * Selects the entries that may match.
   *
   * @param anchor a substring of every match
   * @param featureSets every match has all the {@link TextFeatures} of at least one of these
   */
  record Filter(String anchor, List<long[]> featureSets) {}

  /** {@code synonyms} also match, as whole words. */
  private record Term(String text, List<String> synonyms) {}

  private final String original;
  private final String phrase;
  private final String fieldStart;
  private final String wholeField;

  /** The most selective is first, and has no synonyms. */
  private final List<Term> terms;

  NameQuery(String query) {
    original = query;
    phrase = NameBlock.normalizeText(query.strip());
    fieldStart = FIELD_MARK + phrase;
    wholeField = fieldStart + FIELD_MARK;
    List<String> words =
        TERM_SEPARATOR
            .splitAsStream(phrase)
            .map(word -> TERM_PUNCTUATION.matcher(word).replaceAll(""))
            .filter(word -> !word.isEmpty())
            .distinct()
            .sorted(Comparator.comparingInt(NameQuery::estimateSelectivity).reversed())
            .toList();
    terms =
        Stream.concat(
                Stream.of(new Term(words.isEmpty() ? phrase : words.getFirst(), List.of())),
                words.stream()
                    .skip(1)
                    .map(word -> new Term(word, SPELLINGS.getOrDefault(word, List.of()))))
            .toList();
  }

  private static int estimateSelectivity(String word) {
    // Street names repeat far more than numbers of the same length.
    int weight = word.chars().anyMatch(Character::isDigit) ? 4 : 1;
    return SPELLINGS.containsKey(word) ? 0 : weight * word.length();
  }

  boolean isEmpty() {
    return phrase.isEmpty();
  }

  /** Returns the filter for matches of every type. */
  Filter createFilter() {
    String anchor = terms.getFirst().text;
    return anchor.equals(phrase)
        ? createPatternFilter(phrase)
        : new Filter(anchor, List.of(hashPattern(phrase), hashTerms(false)));
  }

  Filter createFilter(MatchType type) {
    return switch (type) {
      case SAME_ID, ID -> createPatternFilter(ID_MARK + phrase + FIELD_MARK);
      case FIELD -> createPatternFilter(wholeField);
      case ID_START -> createPatternFilter(ID_MARK + phrase);
      case FIELD_START -> createPatternFilter(fieldStart);
      case WITHIN -> createPatternFilter(phrase);
      case WORDS, WORD_STARTS ->
          new Filter(terms.getFirst().text, List.of(hashTerms(type == MatchType.WORDS)));
    };
  }

  /** Returns how well an entry matches, or null if it does not. */
  @Nullable MatchType classifyEntry(NameBlock block, int entry) {
    String text = block.text;
    int start = block.getStart(entry) + 1;
    int end = block.findEnd(entry);
    int offset = text.indexOf(phrase, start, end);
    if (offset < 0) {
      return !containsTerms(text, start, end, false)
          ? null
          : containsTerms(text, start, end, true) ? MatchType.WORDS : MatchType.WORD_STARTS;
    } else if (offset == start && text.charAt(start + phrase.length()) == FIELD_MARK) {
      return block.getId(entry).equals(original) ? MatchType.SAME_ID : MatchType.ID;
    } else if (text.indexOf(wholeField, offset - 1, end) >= 0) {
      return MatchType.FIELD;
    } else if (offset == start) {
      return MatchType.ID_START;
    } else if (text.indexOf(fieldStart, offset - 1, end) >= 0) {
      return MatchType.FIELD_START;
    }
    return containsTerms(text, start, end, true) ? MatchType.WORDS : MatchType.WITHIN;
  }

  private boolean containsTerms(String text, int start, int end, boolean wholeWords) {
    for (Term term : terms) {
      if (!containsWord(text, start, end, term.text, wholeWords)
          && !containsAnyWord(text, start, end, term.synonyms)) {
        return false;
      }
    }
    return true;
  }

  private static boolean containsAnyWord(String text, int start, int end, List<String> words) {
    for (String word : words) {
      if (containsWord(text, start, end, word, true)) {
        return true;
      }
    }
    return false;
  }

  private static boolean containsWord(String text, int start, int end, String word, boolean whole) {
    for (int offset = text.indexOf(word, start, end);
        offset >= 0;
        offset = text.indexOf(word, offset + 1, end)) {
      if (!TextFeatures.isWordChar(text.charAt(offset - 1))
          && !(whole && TextFeatures.isWordChar(text.charAt(offset + word.length())))) {
        return true;
      }
    }
    return false;
  }

  private static Filter createPatternFilter(String pattern) {
    return new Filter(pattern, List.of(hashPattern(pattern)));
  }

  private static long[] hashPattern(String pattern) {
    LongList features = new LongArrayList();
    TextFeatures.forEachGram(pattern, 0, pattern.length(), features::add);
    return features.toLongArray();
  }

  private long[] hashTerms(boolean wholeWords) {
    LongList features = new LongArrayList();
    for (Term term : terms) {
      if (term.synonyms.isEmpty()) {
        TextFeatures.forEachGram(term.text, 0, term.text.length(), features::add);
        TextFeatures.forEachWord(term.text, 0, term.text.length(), wholeWords, features::add);
      }
    }
    return features.toLongArray();
  }
}

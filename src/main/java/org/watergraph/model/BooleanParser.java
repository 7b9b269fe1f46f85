package org.watergraph.model;

import org.jspecify.annotations.Nullable;

/** Parses the spellings of true and false, in files and in SQL. */
public final class BooleanParser {
  private BooleanParser() {}

  /** Returns null if {@code text} is neither. Access and Visual Basic write true as -1. */
  public static @Nullable Boolean parseFlag(String text) {
    if (text.equals("true") || text.equals("false")) {
      return text.equals("true");
    }
    return switch (TextNormalizer.toWords(text)) {
      case "true", "t", "yes", "y", "1", "1 0", "x", "on", "si", "oui", "ja" -> true;
      case "wahr", "vrai", "verdadero" -> true;
      case "false", "f", "no", "n", "0", "0 0", "off", "non", "nein" -> false;
      case "falsch", "faux", "falso" -> false;
      default -> null;
    };
  }
}

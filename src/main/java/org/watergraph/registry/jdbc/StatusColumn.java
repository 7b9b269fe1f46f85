package org.watergraph.registry.jdbc;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.watergraph.model.AssetTypes;
import org.watergraph.model.BooleanParser;
import org.watergraph.model.StatusKeyword;
import org.watergraph.model.TextNormalizer;

/**
 * One value of a {@code status} column, with the meaning that the importer gives it in a file.
 *
 * @param known false if {@code state} is only a default
 */
record StatusColumn(String text, StatusKeyword state, boolean known) {
  /** Unlike a null, these say that a value exists and is not known. */
  private static final Pattern UNKNOWN = Pattern.compile("(?i)\\?|unk(nown)?");

  private static final Pattern NORMALLY_OPEN = Pattern.compile("(?i)n\\W+o\\W*|no\\W+");

  static StatusColumn parseStatus(@Nullable String value) {
    String text = value == null ? "" : value.strip();
    StatusKeyword state = StatusKeyword.parseStatus(text);
    if (state == null || (state == StatusKeyword.UNSPECIFIED && isMarkedUnknown(text))) {
      return new StatusColumn(text, StatusKeyword.UNSPECIFIED, false);
    }
    if (state == StatusKeyword.CLOSED && NORMALLY_OPEN.matcher(text).matches()) {
      return new StatusColumn(text, StatusKeyword.OPEN, true);
    }
    // NO is both the opposite of yes and short for normally open.
    return new StatusColumn(text, state, !text.equalsIgnoreCase("no"));
  }

  /** Returns null if the value is neither true, false nor absent. */
  static @Nullable Boolean parseTwoWay(@Nullable Object value) {
    if (value instanceof Integer flag && (flag == 0 || flag == 1)) {
      return flag == 1;
    }
    String text = value == null ? "" : value.toString().strip();
    if (TextNormalizer.isMissingValue(text) && !isMarkedUnknown(text)) {
      return false;
    }
    return BooleanParser.parseFlag(text);
  }

  /** A retired asset, and a valve that cannot be turned, only pass water. */
  String resolveType(String type) {
    boolean inoperable =
        state.isAnyOf(StatusKeyword.STUCK, StatusKeyword.STUCK_CLOSED, StatusKeyword.INACTIVE);
    if (state == StatusKeyword.RETIRED) {
      return "Retired";
    }
    return inoperable && AssetTypes.toCanonical(type).equals("Valve") ? "InoperableValve" : type;
  }

  /** A pump that is off, and a valve that is out of service, are still ways for water. */
  boolean closesAsset(String type) {
    if (!state.isClosed()) {
      return false;
    }
    String canonicalType = AssetTypes.toCanonical(type);
    return !(canonicalType.equals("Pump") && text.equalsIgnoreCase("off"))
        && !(canonicalType.endsWith("Valve") && state == StatusKeyword.INACTIVE);
  }

  boolean isRetired() {
    return state == StatusKeyword.RETIRED;
  }

  boolean closesPipe() {
    return state.isClosed() || isRetired();
  }

  boolean isCheckValve() {
    return state == StatusKeyword.CHECK_VALVE;
  }

  private static boolean isMarkedUnknown(String text) {
    return !text.isEmpty() && UNKNOWN.matcher(text).matches();
  }
}

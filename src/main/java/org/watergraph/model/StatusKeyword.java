package org.watergraph.model;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The meanings of a status value of an asset or a pipe, in files and in SQL. */
public enum StatusKeyword {
  UNSPECIFIED(""),
  OPEN(
      "(normally|partially|partly|fully)?open(ed)?|o|on|active|inservice|onservice|inuse|existing"
          + "|a|e|asbuilt|constructed|installed|live|ok|operational|operative|functional|working|throttled|abiert[oa]|ouverte?"
          + "|operating|inoperation|functioning|commissioned|activ[oa]|enservicio|offen|inbetrieb"
          + "|enservice|true|yes|1"),
  CLOSED("(normally|fully)?closed?|shut|c|nc|off|cerrad[oa]|fermee?|geschlossen|false|no|0"),
  /** A pipe with a check valve, as in EPANET. */
  CHECK_VALVE("cv|checkvalve"),
  STUCK("(stuck|broken|seized|inoperable|notoperable)(open)?"),
  STUCK_CLOSED("(stuck|broken|seized)(closed|shut)"),
  /** Installed, but not in use. */
  INACTIVE(
      "inactiv[eoa]|outofservice|no[tn](inservice|inuse|functional|operational)|offline|disabled|horsservice|fueradeservicio"),
  /** Removed, or not yet built. */
  RETIRED(
      "aband.*|demolished|removed|retired|decommissioned|obsolete"
          + "|disused|proposed|planned|planified|future|underconstruction");

  private final Pattern pattern;

  StatusKeyword(String pattern) {
    this.pattern = Pattern.compile(pattern);
  }

  public boolean isAnyOf(StatusKeyword one, StatusKeyword other, @Nullable StatusKeyword third) {
    return this == one || this == other || this == third;
  }

  public boolean isClosed() {
    return this == CLOSED || this == STUCK_CLOSED || this == INACTIVE;
  }

  /** Returns null if {@code cell} is not a known status. */
  public static @Nullable StatusKeyword parseStatus(String cell) {
    if (cell.equalsIgnoreCase("open")) {
      return OPEN;
    } else if (TextNormalizer.isMissingValue(cell)) {
      return UNSPECIFIED;
    }
    String key = TextNormalizer.toKey(cell);
    for (StatusKeyword keyword : values()) {
      if (keyword != UNSPECIFIED && keyword.pattern.matcher(key).matches()) {
        return keyword;
      }
    }
    return null;
  }
}

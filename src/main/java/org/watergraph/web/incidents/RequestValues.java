package org.watergraph.web.incidents;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.incident.Author;
import org.watergraph.service.AuthenticatedUser;
import org.watergraph.service.InterruptionService;

/** Parses and bounds the values of incident requests. Each error names its field. */
final class RequestValues {
  private RequestValues() {}

  static long parseIncidentId(String text) {
    if (!text.matches("[0-9]{1,18}")) {
      throw InvalidRequestException.forUnknownId("There is no incident '" + text + "'");
    }
    return Long.parseLong(text);
  }

  /** A time with no offset is rejected, because the server's zone need not be the client's. */
  static @Nullable Instant parseInstant(String field, @Nullable String text) {
    if (text == null) {
      return null;
    }
    try {
      // An unescaped plus sign in a query string arrives as a space.
      Instant instant = OffsetDateTime.parse(text.replace(' ', '+')).toInstant();
      if (instant.isAfter(InterruptionService.EARLIEST)
          && instant.isBefore(InterruptionService.LATEST)) {
        return instant;
      }
    } catch (DateTimeException invalid) {
      // Reported below.
    }
    throw InvalidRequestException.forBadInput(
        "%s: must be an ISO instant such as 2026-05-01T14:30:00Z, not '%s'"
            .formatted(field, StringUtils.abbreviate(text, 60)));
  }

  /** Returns null for a missing or blank {@code text}. */
  static @Nullable String limitLength(String field, @Nullable String text, int maxLength) {
    if (text != null && text.length() > maxLength) {
      throw InvalidRequestException.forBadInput(
          "%s: must have at most %d characters, not %d".formatted(field, maxLength, text.length()));
    }
    return text == null || text.isBlank() ? null : text;
  }

  static Author toAuthor(AuthenticatedUser user, @Nullable String declaredName) {
    return user.toAuthor(limitLength("user", declaredName, 100));
  }
}

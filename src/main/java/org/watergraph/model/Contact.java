package org.watergraph.model;

import org.jspecify.annotations.Nullable;

/** A customer's contact details. They must not reach the graph, a log, an error or a metric. */
public record Contact(@Nullable String address, @Nullable String account, @Nullable String phone) {
  public static final Contact NONE = new Contact(null, null, null);

  @Override
  public String toString() {
    return "Contact[redacted]";
  }
}

package org.watergraph.incident;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A period in which one customer had no water. The component names are stored.
 *
 * @param on null if the supply had not returned by {@code end}
 * @param end the time up to which the period counts: {@code on}, or else now or the completion
 */
public record Interruption(
    String id, int properties, Instant off, @Nullable Instant on, Instant end) {}

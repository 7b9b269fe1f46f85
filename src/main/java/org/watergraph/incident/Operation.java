package org.watergraph.incident;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.watergraph.trace.ElementId;

/**
 * An operation as a crew reports it.
 *
 * @param element null only for {@link Action#VOID}
 * @param at when it happened; null for now
 * @param voidedNumber the entry that {@link Action#VOID} cancels
 * @param force whether to log an opening that floods another incident's work zone
 */
public record Operation(
    Action action,
    @Nullable ElementId element,
    @Nullable Instant at,
    @Nullable Integer voidedNumber,
    @Nullable String note,
    @Nullable String key,
    boolean force) {}

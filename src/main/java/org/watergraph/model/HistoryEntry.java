package org.watergraph.model;

import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** An inspection, work order or other dated event of an asset. */
public record HistoryEntry(String assetId, LocalDate date, String kind, @Nullable String note) {}

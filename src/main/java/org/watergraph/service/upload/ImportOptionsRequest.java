package org.watergraph.service.upload;

import static java.util.Objects.requireNonNullElse;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.ingest.options.ImportOptions;
import org.watergraph.service.ImportService.Mode;

/** The {@link ImportOptions} in a request, where every field is optional. */
public record ImportOptionsRequest(
    @Nullable String crs,
    @Nullable Double snap,
    ImportOptions.@Nullable Pipes pipes,
    @Nullable List<String> sources,
    @Nullable Map<String, String> columns,
    @Nullable Map<String, String> types,
    @Nullable Map<String, String> units,
    ImportOptions.@Nullable Decimal decimal,
    ImportOptions.@Nullable Dates dates,
    @Nullable Boolean skipBadRows,
    @Nullable Boolean merge,
    @Nullable Boolean refresh) {

  static final ImportOptionsRequest DEFAULTS =
      new ImportOptionsRequest(
          null, null, null, null, null, null, null, null, null, null, null, null);

  Mode toMode() {
    if (Boolean.TRUE.equals(merge) && Boolean.TRUE.equals(refresh)) {
      throw InvalidRequestException.forBadInput("merge and refresh cannot both be true");
    }
    return Boolean.TRUE.equals(refresh)
        ? Mode.REFRESH
        : Boolean.TRUE.equals(merge) ? Mode.MERGE : Mode.REPLACE;
  }

  ImportOptions toImportOptions() {
    ImportOptions options =
        new ImportOptions(
            crs == null || crs.isBlank() ? null : crs,
            requireNonNullElse(snap, ImportOptions.DEFAULT_SNAP_M),
            pipes,
            requireNonNullElse(sources, List.of()),
            requireNonNullElse(columns, Map.of()),
            requireNonNullElse(types, Map.of()),
            requireNonNullElse(units, Map.of()),
            decimal,
            dates,
            Boolean.TRUE.equals(skipBadRows));
    if (Stream.of(
            options.sources(),
            options.columns().values(),
            options.types().values(),
            options.units().values())
        .flatMap(Collection::stream)
        .anyMatch(Objects::isNull)) {
      throw InvalidRequestException.forBadInput(
          "sources, columns, types and units must not hold null");
    }
    return options;
  }
}

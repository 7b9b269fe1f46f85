package org.watergraph.ingest.staging;

import static org.watergraph.ingest.report.InvalidRowException.quoteValue;
import static org.watergraph.ingest.staging.StagedRecords.NONE;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.watergraph.ingest.report.ImportIssue;
import org.watergraph.ingest.report.ImportIssue.Kind;
import org.watergraph.ingest.report.ImportIssueCollector;
import org.watergraph.model.AssetRecord;

/** Reports rows that reference a missing asset, each with the id that it probably meant. */
public final class ReferenceValidator {
  private static final Pattern IGNORED_CHARACTERS =
      Pattern.compile("\\.0+$|(?<!\\d)0+(?=\\d)|[^\\p{L}\\d]");
  private static final Pattern PREFIX = Pattern.compile("^\\p{L}+(?=\\d)");

  private final StagedNetwork network;
  private final boolean skipBadRows;
  private final List<MissingReference> missingReferences = new ArrayList<>();

  private record MissingReference(String id, ImportIssue issue) {}

  /** Without {@code skipBadRows}, an asset whose own row is invalid is not reported again. */
  public ReferenceValidator(StagedNetwork network, boolean skipBadRows) {
    this.network = network;
    this.skipBadRows = skipBadRows;
  }

  /** Rejects every pipe that references a missing asset. */
  public void checkPipes() {
    network.getPipes().streamHandles().filter(this::hasMissingEnd).forEach(this::rejectPipe);
  }

  private boolean hasMissingEnd(int pipe) {
    return isMissing(network.getFromAsset(pipe)) || isMissing(network.getToAsset(pipe));
  }

  private boolean isMissing(int asset) {
    return asset != NONE && !network.getAssets().isPresent(asset);
  }

  private void rejectPipe(int pipe) {
    String id = network.getPipes().getId(pipe);
    ImportIssue issue =
        Kind.MISSING_ASSET
            .createIssue("pipe " + quoteValue(id))
            .withLocation(network.getPipes().getOrigin(pipe));
    int[] ends = {network.getFromAsset(pipe), network.getToAsset(pipe)};
    for (int i = 0; i < ends.length; i++) {
      int other = ends[1 - i];
      if (isMissing(ends[i])) {
        checkReference(
            network.getAssets().getId(ends[i]),
            network.getAssets().isPresent(other)
                ? issue.withId(id).withCoordinates(network.getLng(other), network.getLat(other))
                : issue.withId(id));
      }
    }
    network.getPipes().rejectId(id);
  }

  /**
   * Returns whether asset {@code id} exists. If not, queues an issue whose message starts with that
   * of {@code referrer}.
   */
  public boolean checkReference(String id, ImportIssue referrer) {
    int asset = network.getAssets().findHandle(id);
    if (network.getAssets().isPresent(asset)) {
      return true;
    }
    if (skipBadRows || !network.getAssets().isRejected(asset)) {
      missingReferences.add(new MissingReference(id, referrer));
    }
    if (missingReferences.size() > 2 * ImportIssueCollector.MAX_ERRORS) {
      reportMissing();
    }
    return false;
  }

  /** Reports all queued references. Finding suggestions takes one pass over the assets. */
  public void reportMissing() {
    if (missingReferences.isEmpty()) {
      return;
    }
    Set<String> searchKeys = new HashSet<>();
    missingReferences.forEach(
        entry ->
            searchKeys.addAll(List.of(normalizeId(entry.id), stripPrefix(normalizeId(entry.id)))));
    Map<String, String> idsByNormalized = new HashMap<>();
    Map<String, String> idsByUnprefixed = new HashMap<>();
    BinaryOperator<String> minId = BinaryOperator.minBy(String::compareTo);
    for (int asset : network.getAssets().streamHandles().toArray()) {
      String id = network.getAssets().getId(asset);
      String normalized = normalizeId(id);
      if (searchKeys.contains(normalized)) {
        idsByNormalized.merge(normalized, id, minId);
      }
      if (searchKeys.contains(stripPrefix(normalized))) {
        idsByUnprefixed.merge(stripPrefix(normalized), id, minId);
      }
    }
    String column = findIdColumn();
    for (MissingReference reference : missingReferences) {
      String normalized = normalizeId(reference.id);
      String suggestion =
          idsByNormalized.getOrDefault(
              normalized,
              idsByUnprefixed.getOrDefault(
                  normalized, idsByNormalized.get(stripPrefix(normalized))));
      String advice =
          column != null
              ? "; if assets go by their %s, add --column %s"
                  .formatted(column, quoteValue("id=" + column))
              : suggestion == null ? "" : "; did you mean " + quoteValue(suggestion) + "?";
      String cause =
          network.getAssets().isRejected(network.getAssets().findHandle(reference.id))
              ? ", whose row is skipped"
              : ", which is not among the assets" + advice;
      network
          .getIssues()
          .addIssue(reference.issue.withSuffix(" names " + quoteValue(reference.id) + cause));
    }
    missingReferences.clear();
  }

  /**
   * Returns the column (name or a spec) that holds most of the missing ids, if several are missing.
   */
  private @Nullable String findIdColumn() {
    Set<String> ids =
        missingReferences.stream().map(MissingReference::id).collect(Collectors.toSet());
    if (ids.size() < 2) {
      return null;
    }
    Map<String, Set<String>> idsByColumn = new TreeMap<>();
    for (int asset :
        network.getAssets().streamHandles().filter(network.getAssets()::isNew).toArray()) {
      AssetRecord record = network.getAssets().get(asset);
      BiConsumer<String, @Nullable String> collector =
          (column, value) -> {
            if (value != null && ids.contains(value) && !value.equals(record.asset().id())) {
              idsByColumn.computeIfAbsent(column, first -> new HashSet<>()).add(value);
            }
          };
      collector.accept("name", record.name());
      record.specs().forEach(collector);
    }
    return idsByColumn.entrySet().stream()
        .filter(column -> 2 * column.getValue().size() > ids.size())
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse(null);
  }

  /** Removes case, spaces, punctuation and the zeros that spreadsheets add or drop. */
  private static String normalizeId(String id) {
    return IGNORED_CHARACTERS.matcher(id.toLowerCase(Locale.ROOT)).replaceAll("");
  }

  private static String stripPrefix(String normalized) {
    return PREFIX.matcher(normalized).replaceFirst("");
  }
}

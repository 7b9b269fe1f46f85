package org.watergraph.ingest.staging;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.watergraph.geo.Line;
import org.watergraph.ingest.staging.RegistryMerger.Omission;
import org.watergraph.model.AssetAttribute;
import org.watergraph.model.AssetRecord;
import org.watergraph.model.Attribute;
import org.watergraph.model.AttributeValues;
import org.watergraph.model.Pipe;
import org.watergraph.model.PipeAttribute;
import org.watergraph.model.PipeRecord;

/** Combines a record from the files with a stored one, which supplies the values that it lacks. */
final class RecordCombiner {
  /** Two numbers that differ by less than this fraction differ only by rounding. */
  private static final double RELATIVE_TOLERANCE = 1e-12;

  private RecordCombiner() {}

  static AssetRecord combineAssets(AssetRecord incoming, AssetRecord stored, boolean closed) {
    return AssetRecord.builder()
        .setAll(AssetAttribute.ALL, combineValues(incoming, stored))
        .set(AssetAttribute.STATUS, closed)
        .specs(combineSpecs(incoming.specs(), stored.specs(), incoming.details().keySet()))
        .build();
  }

  /**
   * Combines the attributes of two pipes.
   *
   * @param route supplies the id and the ends
   */
  static PipeRecord combinePipes(
      PipeRecord incoming,
      PipeRecord stored,
      Set<Omission> omissions,
      Pipe route,
      @Nullable Double lengthM,
      @Nullable Line geometry) {
    return PipeRecord.builder()
        .setAll(PipeAttribute.ALL, combineValues(incoming, stored))
        .setAll(List.of(PipeAttribute.ID, PipeAttribute.FROM, PipeAttribute.TO), route)
        .set(
            PipeAttribute.TWO_WAY,
            (omissions.contains(Omission.TWO_WAY) ? stored : incoming).pipe().twoWay())
        .set(
            PipeAttribute.STATUS,
            (omissions.contains(Omission.STATUS) ? stored : incoming).pipe().closed())
        .set(
            PipeAttribute.LENGTH_M,
            lengthM == null
                ? null
                : combineValue(PipeAttribute.LENGTH_M, lengthM, stored.pipe().lengthM()))
        .set(PipeAttribute.GEOMETRY, geometry)
        .specs(combineSpecs(incoming.specs(), stored.specs(), incoming.details().keySet()))
        .build();
  }

  /** An attribute supersedes the spec that held its value before the registry had its column. */
  private static Map<String, String> combineSpecs(
      Map<String, String> incoming,
      Map<String, String> stored,
      Set<? extends Attribute> incomingDetails) {
    Map<String, String> specs = new LinkedHashMap<>(stored);
    incomingDetails.stream()
        .filter(detail -> detail.getSchemaVersion() > 1)
        .forEach(detail -> specs.remove(detail.getName()));
    specs.putAll(incoming);
    return specs;
  }

  private static <A extends Attribute> AttributeValues<A> combineValues(
      AttributeValues<A> incoming, AttributeValues<A> stored) {
    return attribute ->
        combineValue(attribute, incoming.getValue(attribute), stored.getValue(attribute));
  }

  /** The required numbers are coordinates, which are compared exactly. */
  static @Nullable Object combineValue(
      Attribute attribute, @Nullable Object incoming, @Nullable Object stored) {
    double tolerance = attribute.isRequired() ? 0 : RELATIVE_TOLERANCE;
    boolean unchanged =
        incoming instanceof Double newNumber
            && stored instanceof Double oldNumber
            && Math.abs(newNumber - oldNumber) <= tolerance * Math.abs(oldNumber);
    return incoming == null || unchanged ? stored : incoming;
  }
}

package org.watergraph.ingest.staging;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.watergraph.model.AssetAttribute;
import org.watergraph.model.AssetRecord;
import org.watergraph.model.Attribute;
import org.watergraph.model.AttributeValues;
import org.watergraph.model.PipeAttribute;
import org.watergraph.model.PipeRecord;

/** Completes a refreshed record with the stored values of the columns that its file lacks. */
final class RefreshValueRetainer {
  private RefreshValueRetainer() {}

  static AssetRecord retainAssetValues(
      AssetRecord incoming, AssetRecord stored, ProvidedColumns columns) {
    boolean keepsLifecycle = !columns.changesLifecycle(incoming.specs(), stored.specs());
    boolean keepsType =
        keepsLifecycle
            && !columns.hasAttribute(AssetAttribute.TYPE)
            && incoming.asset().type().equals("Junction");
    boolean keepsClosure =
        keepsLifecycle && !columns.hasAttribute(AssetAttribute.STATUS) && stored.asset().closed();
    return AssetRecord.builder()
        .setAll(AssetAttribute.ALL, selectValues(incoming, stored, columns))
        .set(AssetAttribute.TYPE, (keepsType ? stored : incoming).asset().type())
        .set(AssetAttribute.STATUS, keepsClosure || incoming.asset().closed())
        .specs(selectSpecs(incoming.specs(), stored.specs(), columns))
        .build();
  }

  /**
   * @param isSameRoute whether both pipes join the same assets, and neither asset has moved
   * @param isOneWayAssumed whether {@code incoming} is one-way only by default
   */
  static PipeRecord retainPipeValues(
      PipeRecord incoming,
      PipeRecord stored,
      ProvidedColumns columns,
      boolean isSameRoute,
      boolean isOneWayAssumed) {
    boolean hasSameEnds = PartValueInheritance.hasSameEnds(incoming.pipe(), stored.pipe());
    boolean isReversed = hasSameEnds && !incoming.pipe().from().equals(stored.pipe().from());
    // A status column states a check valve, so it also states that there is none.
    boolean keepsOneWay =
        hasSameEnds
            && !columns.hasAttribute(PipeAttribute.TWO_WAY)
            && !columns.hasAttribute(PipeAttribute.STATUS)
            && incoming.pipe().twoWay()
            && !stored.pipe().twoWay();
    boolean keepsTwoWay =
        isOneWayAssumed && !columns.hasAttribute(PipeAttribute.TWO_WAY) && stored.pipe().twoWay();
    PipeRecord route = keepsOneWay && isReversed ? PipeGeometries.reversePipe(incoming) : incoming;
    PipeRecord aligned = isReversed && !keepsOneWay ? PipeGeometries.reversePipe(stored) : stored;
    boolean keepsClosure =
        !columns.hasAttribute(PipeAttribute.STATUS)
            && !columns.changesLifecycle(incoming.specs(), stored.specs())
            && stored.pipe().closed();
    PipeRecord.Builder builder =
        PipeRecord.builder()
            .setAll(PipeAttribute.ALL, selectValues(route, aligned, columns))
            .set(PipeAttribute.TWO_WAY, keepsTwoWay || (incoming.pipe().twoWay() && !keepsOneWay))
            .set(PipeAttribute.STATUS, keepsClosure || incoming.pipe().closed())
            .specs(selectSpecs(incoming.specs(), stored.specs(), columns));
    if (!isSameRoute) {
      builder.setAll(List.of(PipeAttribute.GEOMETRY, PipeAttribute.LENGTH_M), route);
    } else if (!columns.hasAttribute(PipeAttribute.LENGTH_M)) {
      // A stored length may have been surveyed, and holds while the geometry is the same.
      boolean isSameGeometry =
          Objects.equals(builder.getValue(PipeAttribute.GEOMETRY), aligned.pipe().geometry());
      builder.set(
          PipeAttribute.LENGTH_M,
          (isSameGeometry && stored.pipe().lengthM() != null ? stored : route).pipe().lengthM());
    }
    return builder.build();
  }

  private static <A extends Attribute> AttributeValues<A> selectValues(
      AttributeValues<A> incoming, AttributeValues<A> stored, ProvidedColumns columns) {
    return attribute -> {
      Object value = incoming.getValue(attribute);
      return value == null && columns.hasAttribute(attribute)
          ? null
          : RecordCombiner.combineValue(attribute, value, stored.getValue(attribute));
    };
  }

  private static Map<String, String> selectSpecs(
      Map<String, String> incoming, Map<String, String> stored, ProvidedColumns columns) {
    Map<String, String> specs = new LinkedHashMap<>(stored);
    specs.keySet().removeIf(columns.specs()::contains);
    specs.remove(RegistrySnapshot.PART_OF);
    specs.putAll(incoming);
    return specs;
  }
}

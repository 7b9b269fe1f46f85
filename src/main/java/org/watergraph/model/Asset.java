package org.watergraph.model;

import org.jspecify.annotations.Nullable;
import org.watergraph.geo.Earth;

/**
 * The graph attributes of an asset. A missing value is null and has no default.
 *
 * @param type the {@linkplain AssetTypes#toCanonical canonical} type
 * @param lng longitude, normalized to the range -180 to 180
 * @param criticality 1 to 5
 * @param cost replacement cost in US dollars
 * @param health 0 to 1
 * @param properties the number of homes or premises that it serves
 */
public record Asset(
    String id,
    String type,
    double lng,
    double lat,
    @Nullable Integer criticality,
    @Nullable Double cost,
    @Nullable Double health,
    @Nullable Double demandLps,
    boolean closed,
    @Nullable Integer properties)
    implements AttributeValues<AssetAttribute> {

  public Asset {
    type = AssetTypes.toCanonical(type);
    lng = Earth.normalizeLng(lng);
  }

  /** Creates an open asset with no optional attributes. */
  public Asset(String id, String type, double lng, double lat) {
    this(id, type, lng, lat, null, null, null, null, false, null);
  }

  public AssetRole getRole() {
    return AssetTypes.getRole(type);
  }

  public static Builder builder() {
    return new Builder();
  }

  public static Builder builder(String id, String type, double lng, double lat) {
    return builder().id(id).type(type).lng(lng).lat(lat);
  }

  public Builder toBuilder() {
    return builder().setAll(AssetAttribute.GRAPH, this);
  }

  /** Returns null for an attribute that only the registry holds. */
  @Override
  public @Nullable Object getValue(AssetAttribute attribute) {
    return attribute.getter == null ? null : attribute.getter.apply(this);
  }

  /** Other classes use this instead of the canonical constructor, whose parameters change. */
  public static final class Builder extends AttributeBuilder<AssetAttribute, Builder> {
    private Builder() {
      super(AssetAttribute.ALL.size());
    }

    public Builder id(String id) {
      return set(AssetAttribute.ID, id);
    }

    public Builder type(String type) {
      return set(AssetAttribute.TYPE, type);
    }

    public Builder lng(double lng) {
      return set(AssetAttribute.LNG, lng);
    }

    public Builder lat(double lat) {
      return set(AssetAttribute.LAT, lat);
    }

    public Builder criticality(@Nullable Integer criticality) {
      return set(AssetAttribute.CRITICALITY, criticality);
    }

    public Builder cost(@Nullable Double cost) {
      return set(AssetAttribute.COST, cost);
    }

    public Builder health(@Nullable Double health) {
      return set(AssetAttribute.HEALTH, health);
    }

    public Builder demandLps(@Nullable Double demandLps) {
      return set(AssetAttribute.DEMAND_LPS, demandLps);
    }

    public Builder closed(boolean closed) {
      return set(AssetAttribute.STATUS, closed);
    }

    public Builder properties(@Nullable Integer properties) {
      return set(AssetAttribute.PROPERTIES, properties);
    }

    public Asset build() {
      return createAsset(this);
    }

    static Asset createAsset(AttributeBuilder<AssetAttribute, ?> values) {
      return new Asset(
          (String) values.requireValue(AssetAttribute.ID),
          (String) values.requireValue(AssetAttribute.TYPE),
          (double) values.requireValue(AssetAttribute.LNG),
          (double) values.requireValue(AssetAttribute.LAT),
          (Integer) values.getValue(AssetAttribute.CRITICALITY),
          values.getDouble(AssetAttribute.COST),
          values.getDouble(AssetAttribute.HEALTH),
          values.getDouble(AssetAttribute.DEMAND_LPS),
          values.getFlag(AssetAttribute.STATUS),
          (Integer) values.getValue(AssetAttribute.PROPERTIES));
    }
  }
}

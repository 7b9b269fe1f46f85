package org.watergraph.model;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The complete registry record of an asset.
 *
 * @param details the values of the attributes that only the registry holds
 * @param specs the input's other columns, as text
 */
public record AssetRecord(
    Asset asset, Map<AssetAttribute, Object> details, Map<String, String> specs)
    implements AttributeValues<AssetAttribute> {

  /** Creates a record with no details or specs. */
  public AssetRecord(Asset asset) {
    this(asset, Map.of(), Map.of());
  }

  public static Builder builder() {
    return new Builder();
  }

  public static Builder builder(Asset asset) {
    return builder().asset(asset);
  }

  public Builder toBuilder() {
    return builder().setAll(AssetAttribute.ALL, this).specs(specs);
  }

  public @Nullable String name() {
    return getText(AssetAttribute.NAME);
  }

  @Override
  public @Nullable Object getValue(AssetAttribute attribute) {
    return attribute.isGraphAttribute() ? asset.getValue(attribute) : details.get(attribute);
  }

  /** Builds a record. {@link #set} accepts every attribute. */
  public static final class Builder extends AttributeBuilder<AssetAttribute, Builder> {
    private Map<String, String> specs = Map.of();

    private Builder() {
      super(AssetAttribute.ALL.size());
    }

    public Builder asset(Asset asset) {
      return setAll(AssetAttribute.GRAPH, asset);
    }

    public Builder name(@Nullable String name) {
      return set(AssetAttribute.NAME, name);
    }

    public Builder specs(Map<String, String> specs) {
      this.specs = specs;
      return this;
    }

    public AssetRecord build() {
      return new AssetRecord(
          Asset.Builder.createAsset(this), collectValues(AssetAttribute.DETAILS), specs);
    }
  }
}

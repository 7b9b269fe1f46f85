package org.watergraph.model;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The complete registry record of a pipe.
 *
 * @param details the values of the attributes that only the registry holds
 * @param specs the input's other columns, as text
 */
public record PipeRecord(Pipe pipe, Map<PipeAttribute, Object> details, Map<String, String> specs)
    implements AttributeValues<PipeAttribute> {

  /** Creates a record with no details or specs. */
  public PipeRecord(Pipe pipe) {
    this(pipe, Map.of(), Map.of());
  }

  public static Builder builder() {
    return new Builder();
  }

  public static Builder builder(Pipe pipe) {
    return builder().pipe(pipe);
  }

  public Builder toBuilder() {
    return builder().setAll(PipeAttribute.ALL, this).specs(specs);
  }

  public @Nullable String name() {
    return getText(PipeAttribute.NAME);
  }

  @Override
  public @Nullable Object getValue(PipeAttribute attribute) {
    return attribute.isGraphAttribute() ? pipe.getValue(attribute) : details.get(attribute);
  }

  /** Builds a record. {@link #set} accepts every attribute. */
  public static final class Builder extends AttributeBuilder<PipeAttribute, Builder> {
    private Map<String, String> specs = Map.of();

    private Builder() {
      super(PipeAttribute.ALL.size());
    }

    public Builder pipe(Pipe pipe) {
      return setAll(PipeAttribute.GRAPH, pipe);
    }

    public Builder name(@Nullable String name) {
      return set(PipeAttribute.NAME, name);
    }

    public Builder specs(Map<String, String> specs) {
      this.specs = specs;
      return this;
    }

    public PipeRecord build() {
      return new PipeRecord(
          Pipe.Builder.createPipe(this), collectValues(PipeAttribute.DETAILS), specs);
    }
  }
}

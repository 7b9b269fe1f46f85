package org.watergraph.model;

import org.jspecify.annotations.Nullable;
import org.watergraph.geo.Line;

/**
 * The graph attributes of a pipe. Normal flow is {@code from} one asset {@code to} another.
 *
 * @param twoWay whether reverse flow is possible
 * @param lengthM null if the length is to be computed from the geometry
 * @param geometry the polyline, starting at {@code from}; null for a straight pipe
 */
public record Pipe(
    String id,
    String from,
    String to,
    boolean twoWay,
    boolean closed,
    @Nullable Double lengthM,
    @Nullable Double diameterMm,
    @Nullable Line geometry)
    implements AttributeValues<PipeAttribute> {

  /** Creates an open, straight pipe with no optional attributes. */
  public Pipe(String id, String from, String to, boolean twoWay) {
    this(id, from, to, twoWay, false, null, null, null);
  }

  public static Builder builder() {
    return new Builder();
  }

  public static Builder builder(String id, String from, String to) {
    return builder().id(id).from(from).to(to);
  }

  public Builder toBuilder() {
    return builder().setAll(PipeAttribute.GRAPH, this);
  }

  /** Returns null for an attribute that only the registry holds. */
  @Override
  public @Nullable Object getValue(PipeAttribute attribute) {
    return attribute.getter == null ? null : attribute.getter.apply(this);
  }

  /** Other classes use this instead of the canonical constructor, whose parameters change. */
  public static final class Builder extends AttributeBuilder<PipeAttribute, Builder> {
    private Builder() {
      super(PipeAttribute.ALL.size());
    }

    public Builder id(String id) {
      return set(PipeAttribute.ID, id);
    }

    public Builder from(String from) {
      return set(PipeAttribute.FROM, from);
    }

    public Builder to(String to) {
      return set(PipeAttribute.TO, to);
    }

    public Builder twoWay(boolean twoWay) {
      return set(PipeAttribute.TWO_WAY, twoWay);
    }

    public Builder closed(boolean closed) {
      return set(PipeAttribute.STATUS, closed);
    }

    public Builder lengthM(@Nullable Double lengthM) {
      return set(PipeAttribute.LENGTH_M, lengthM);
    }

    public Builder diameterMm(@Nullable Double diameterMm) {
      return set(PipeAttribute.DIAMETER_MM, diameterMm);
    }

    public Builder geometry(@Nullable Line geometry) {
      return set(PipeAttribute.GEOMETRY, geometry);
    }

    public Pipe build() {
      return createPipe(this);
    }

    static Pipe createPipe(AttributeBuilder<PipeAttribute, ?> values) {
      return new Pipe(
          (String) values.requireValue(PipeAttribute.ID),
          (String) values.requireValue(PipeAttribute.FROM),
          (String) values.requireValue(PipeAttribute.TO),
          values.getFlag(PipeAttribute.TWO_WAY),
          values.getFlag(PipeAttribute.STATUS),
          values.getDouble(PipeAttribute.LENGTH_M),
          values.getDouble(PipeAttribute.DIAMETER_MM),
          (Line) values.getValue(PipeAttribute.GEOMETRY));
    }
  }
}

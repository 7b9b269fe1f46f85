package org.watergraph.model;

import static org.watergraph.model.AttributeDefinition.defineAttribute;
import static org.watergraph.model.AttributeType.BOOLEAN;
import static org.watergraph.model.AttributeType.DOUBLE;
import static org.watergraph.model.AttributeType.LINE;
import static org.watergraph.model.AttributeType.TEXT;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The attributes of a pipe, in the order of an export's columns. One with a getter is a component
 * of {@link Pipe}, and the graph holds it. One without is in {@link PipeRecord#details}.
 */
@SuppressWarnings("ImmutableEnumChecker") // neither field is modified after construction
public enum PipeAttribute implements Attribute {
  ID(defineAttribute("id", TEXT).column("pipe_id").required(), Pipe::id),
  FROM(defineAttribute("from", TEXT).column("from_asset").required(), Pipe::from),
  TO(defineAttribute("to", TEXT).column("to_asset").required(), Pipe::to),
  TWO_WAY(defineAttribute("two_way", BOOLEAN).required(), Pipe::twoWay),
  STATUS(defineAttribute("status", AttributeType.STATUS).required(), Pipe::closed),
  LENGTH_M(
      defineAttribute("length_m", DOUBLE)
          .min(0)
          .aliases("pipe_length custom_length gis_length length_scaled len longitud"),
      Pipe::lengthM),
  DIAMETER_MM(
      defineAttribute("diameter_mm", DOUBLE)
          .min(0)
          .aliases(
              "pipe_diameter nominal_diameter diameter_nominal diam dia cat_dnom dnom dn"
                  + " pipe_size size diametro diametre"),
      Pipe::diameterMm),
  NAME(defineAttribute("name", TEXT).aliases("asset_name nombre")),
  GEOMETRY(defineAttribute("geometry", LINE), Pipe::geometry),
  /** Hazen-Williams C, unless the registry's hydraulic options name another formula. */
  ROUGHNESS(
      defineAttribute("roughness", DOUBLE)
          .min(0)
          .schemaVersion(2)
          .aliases("c_factor hw_c hazen_williams hazen_williams_c rugosidad")),
  MATERIAL(defineAttribute("material", TEXT).schemaVersion(2).aliases("pipe_material matcat_id"));

  public static final List<PipeAttribute> GRAPH =
      Stream.of(values()).filter(Attribute::isGraphAttribute).toList();
  public static final List<PipeAttribute> DETAILS =
      Stream.of(values()).filter(attribute -> !attribute.isGraphAttribute()).toList();

  /** The graph attributes and then the details, which is the order of a registry query. */
  public static final List<PipeAttribute> ALL =
      Stream.concat(GRAPH.stream(), DETAILS.stream()).toList();

  private final AttributeDefinition definition;
  final @Nullable Function<Pipe, @Nullable Object> getter;

  PipeAttribute(AttributeDefinition definition) {
    this(definition, null);
  }

  PipeAttribute(AttributeDefinition definition, @Nullable Function<Pipe, @Nullable Object> getter) {
    this.definition = definition;
    this.getter = getter;
  }

  @Override
  public AttributeDefinition getDefinition() {
    return definition;
  }

  @Override
  public boolean isGraphAttribute() {
    return getter != null;
  }
}

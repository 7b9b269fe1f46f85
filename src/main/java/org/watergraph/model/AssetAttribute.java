package org.watergraph.model;

import static org.watergraph.model.AttributeDefinition.defineAttribute;
import static org.watergraph.model.AttributeType.DATE;
import static org.watergraph.model.AttributeType.DOUBLE;
import static org.watergraph.model.AttributeType.INTEGER;
import static org.watergraph.model.AttributeType.TEXT;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The attributes of an asset, in the order of an export's columns. One with a getter is a component
 * of {@link Asset}, and the graph holds it. One without is in {@link AssetRecord#details}.
 */
@SuppressWarnings("ImmutableEnumChecker") // neither field is modified after construction
public enum AssetAttribute implements Attribute {
  ID(defineAttribute("id", TEXT).column("asset_id").required(), Asset::id),
  TYPE(defineAttribute("type", TEXT).column("asset_type").required(), Asset::type),
  LNG(defineAttribute("lng", DOUBLE).min(-360).max(360).required(), Asset::lng),
  LAT(defineAttribute("lat", DOUBLE).min(-90).max(90).required(), Asset::lat),
  CRITICALITY(defineAttribute("criticality", INTEGER).min(1).max(5), Asset::criticality),
  COST(
      defineAttribute("cost", DOUBLE)
          .column("replacement_cost")
          .aliases("replacement_cost replacement_value"),
      Asset::cost),
  HEALTH(defineAttribute("health", DOUBLE).min(0).max(1), Asset::health),
  DEMAND_LPS(
      defineAttribute("demand_lps", DOUBLE).aliases("base_demand demanda"), Asset::demandLps),
  STATUS(defineAttribute("status", AttributeType.STATUS).required(), Asset::closed),
  NAME(defineAttribute("name", TEXT).aliases("asset_name nombre")),
  MANUFACTURER(defineAttribute("manufacturer", TEXT).aliases("make")),
  INSTALL_DATE(
      defineAttribute("install_date", DATE)
          .aliases("installation_date date_installed installed built_date")),
  ELEVATION_M(
      defineAttribute("elevation_m", DOUBLE)
          .schemaVersion(2)
          .aliases("elev ground_elevation ground_level top_elev altitude elevacion cota")),
  /** The total head of a source. */
  HEAD_M(
      defineAttribute("head_m", DOUBLE)
          .schemaVersion(2)
          .aliases("total_head base_head hydraulic_grade hgl")),
  /** A tank's diameter. */
  DIAMETER_M(
      defineAttribute("diameter_m", DOUBLE)
          .min(0)
          .schemaVersion(2)
          .aliases("tank_diameter diam diametro")),
  /** A tank's volume at its maximum level. */
  VOLUME_M3(
      defineAttribute("volume_m3", DOUBLE)
          .min(0)
          .schemaVersion(2)
          .aliases("tank_volume storage_volume capacity storage_capacity volumen capacidad")),
  /** A tank's level at time 0. Levels are measured from its elevation. */
  LEVEL_M(
      defineAttribute("level_m", DOUBLE)
          .min(0)
          .schemaVersion(2)
          .aliases("initial_level init_level water_level nivel")),
  MIN_LEVEL_M(
      defineAttribute("min_level_m", DOUBLE)
          .min(0)
          .schemaVersion(2)
          .aliases("minimum_level nivel_minimo")),
  MAX_LEVEL_M(
      defineAttribute("max_level_m", DOUBLE)
          .min(0)
          .schemaVersion(2)
          .aliases("maximum_level nivel_maximo")),
  ADDRESS(defineContact("address", ContactField.ADDRESS)),
  ACCOUNT(defineContact("account", ContactField.ACCOUNT)),
  PHONE(defineContact("phone", ContactField.PHONE)),
  /** The number of homes or premises that a customer connection serves. */
  PROPERTIES(
      defineAttribute("properties", INTEGER)
          .min(0)
          .max(1_000_000)
          .schemaVersion(3)
          .aliases(
              "number_of_properties num_properties no_of_properties property_count properties_served"
                  + " premises number_of_premises premises_count dwellings dwelling_units households homes"
                  + " housing_units units_served number_of_units num_units unit_count viviendas"
                  + " numero_de_viviendas numero_viviendas num_viviendas propiedades numero_de_propiedades"
                  + " hogares inmuebles predios"),
      Asset::properties);

  public static final List<AssetAttribute> GRAPH =
      Stream.of(values()).filter(Attribute::isGraphAttribute).toList();
  public static final List<AssetAttribute> DETAILS =
      Stream.of(values()).filter(attribute -> !attribute.isGraphAttribute()).toList();

  /** The graph attributes and then the details, which is the order of a registry query. */
  public static final List<AssetAttribute> ALL =
      Stream.concat(GRAPH.stream(), DETAILS.stream()).toList();

  private final AttributeDefinition definition;
  final @Nullable Function<Asset, @Nullable Object> getter;

  AssetAttribute(AttributeDefinition definition) {
    this(definition, null);
  }

  AssetAttribute(
      AttributeDefinition definition, @Nullable Function<Asset, @Nullable Object> getter) {
    this.definition = definition;
    this.getter = getter;
  }

  private static AttributeDefinition defineContact(String name, ContactField field) {
    return defineAttribute(name, TEXT).schemaVersion(3).aliases(field.getColumnNames());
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

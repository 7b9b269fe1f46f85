package org.watergraph.ingest.mapping;

import static org.watergraph.ingest.report.InvalidRowException.quoteValue;

import java.time.LocalDate;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.ingest.format.TableRow;
import org.watergraph.ingest.report.ImportIssue.Kind;
import org.watergraph.ingest.report.InvalidRowException;
import org.watergraph.model.AssetAttribute;
import org.watergraph.model.Attribute;
import org.watergraph.model.AttributeType;
import org.watergraph.model.BooleanParser;
import org.watergraph.model.TextNormalizer;

/**
 * Parses the cells of a layer's rows, or throws an {@link InvalidRowException} that names the
 * column.
 */
final class CellParser {
  private static final ImportField HEALTH = ImportField.forAttribute(AssetAttribute.HEALTH);

  private final ImportLayer layer;
  private final ColumnMapping columns;
  private final NumberParser numberParser;
  private final Map<ImportField, DateParser> dateParsers = new HashMap<>();
  private final Map<ImportField, String> units = new HashMap<>();
  private final Map<ImportField, Double> factors = new HashMap<>();

  CellParser(ImportLayer layer, ColumnMapping columns) {
    this.layer = layer;
    this.columns = columns;
    numberParser =
        new NumberParser(
            layer.table(),
            ImportField.ALL.stream()
                .filter(ImportField::isNumber)
                .filter(columns::hasField)
                .map(columns::getColumn)
                .toList(),
            layer.getOptions().decimal());
  }

  /**
   * Sets the unit of each of {@code attributes}: from its column name, else from the options, else
   * from {@code inferUnit}, which returns an empty string for the canonical unit.
   */
  <A extends Attribute> void resolveUnits(List<A> attributes, Function<A, String> inferUnit) {
    for (A attribute : attributes) {
      ImportField field = ImportField.forAttribute(attribute);
      if (UnitConverter.hasUnitOption(field)) {
        resolveUnit(field, () -> inferUnit.apply(attribute));
      }
    }
  }

  private void resolveUnit(ImportField field, Supplier<String> inferredUnit) {
    String statedUnit = findStatedUnit(field);
    String unit = statedUnit.isEmpty() ? inferredUnit.get() : statedUnit;
    Double factor = UnitConverter.findFactor(field, unit);
    if (factor == null && !unit.isEmpty()) {
      throw InvalidRequestException.forBadInput(
          "--unit: " + quoteValue(unit) + " is not a unit of " + field.getOptionName());
    } else if (factor != null) {
      units.put(field, unit);
      factors.put(field, factor);
    }
  }

  /** Returns the unit of a field from its column name or the options, or an empty string. */
  String findStatedUnit(ImportField field) {
    String unit = field.findUnit(columns.getColumnName(field));
    return unit.isEmpty()
        ? layer.getOptions().units().getOrDefault(field.getOptionName(), "")
        : unit;
  }

  @Nullable String readText(TableRow row, ImportField field) {
    String cell = columns.getCell(row, field);
    return cell.isEmpty() ? null : cell;
  }

  /** Returns a number in the field's canonical unit. */
  @Nullable Double readNumber(TableRow row, ImportField field) {
    String cell = columns.getCell(row, field);
    if (TextNormalizer.isMissingValue(cell)) {
      return null;
    }
    try {
      boolean degrees =
          layer.getOptions().crs() == null
              && (field == ImportField.LNG || field == ImportField.LAT);
      NumberParser.Quantity quantity =
          numberParser.parseQuantity(cell, columns.getColumn(field), degrees || field == HEALTH);
      Double factor =
          quantity.unit().isEmpty()
              ? factors.getOrDefault(field, 1.0)
              : UnitConverter.findFactor(field, quantity.unit());
      if (factor == null) {
        throw new InvalidRowException(
            quoteValue(cell) + " is not a number in a unit that suits it");
      }
      double value = quantity.value() * factor;
      // Six inches are 152.4 mm, and not 152.39999999999998.
      return factor == 1 || Math.abs(value) > 1e9 ? value : Math.rint(value * 1e9) / 1e9;
    } catch (InvalidRowException e) {
      throw withColumnName(field, e);
    }
  }

  /** Reads an optional attribute. It may add an invalid value to {@code specs} and return null. */
  @Nullable Object readAttribute(TableRow row, Attribute attribute, Map<String, String> specs) {
    ImportField field = ImportField.forAttribute(attribute);
    return switch (attribute.getType()) {
      case TEXT -> readText(row, field);
      case INTEGER, DOUBLE -> readNumberOrSpec(row, attribute, field, specs);
      case BOOLEAN -> readFlag(row, field);
      case DATE -> readDateOrSpec(row, field, specs);
      case STATUS, LINE -> throw new IllegalArgumentException(attribute + " has its own parser");
    };
  }

  /**
   * An invalid number is not an error in a GIS layer, whose columns are matched only by name, or in
   * a hydraulic column, which connectivity does not depend on.
   */
  private @Nullable Number readNumberOrSpec(
      TableRow row, Attribute attribute, ImportField field, Map<String, String> specs) {
    try {
      Double value = readNumber(row, field);
      if (value == null) {
        return null;
      }
      // Only SQL may store a negative cost.
      double min = attribute == AssetAttribute.COST ? 0 : attribute.getMin();
      double max = attribute.getMax();
      if (!(value >= min && value <= max)) {
        throw createCellException(
            row,
            field,
            max < Double.MAX_VALUE
                ? "from %.0f to %.0f".formatted(min, max)
                : min > -max ? "%.0f or more".formatted(min) : "finite");
      } else if (attribute.getType() == AttributeType.DOUBLE) {
        return value;
      } else if (value != value.intValue()) {
        throw createCellException(row, field, "a whole number");
      }
      return value.intValue();
    } catch (InvalidRowException e) {
      if (!layer.getMetadata().spatial() && attribute.getSchemaVersion() == 1) {
        throw e;
      }
      keepAsSpec(row, field, specs, e);
      return null;
    }
  }

  private @Nullable LocalDate readDateOrSpec(
      TableRow row, ImportField field, Map<String, String> specs) {
    LocalDate date = readDate(row, field);
    if (date == null && !TextNormalizer.isMissingValue(columns.getCell(row, field))) {
      keepAsSpec(row, field, specs, createCellException(row, field, "a whole date"));
    }
    return date;
  }

  /** Returns null unless the cell is a complete date. */
  @Nullable LocalDate readDate(TableRow row, ImportField field) {
    String cell = columns.getCell(row, field);
    try {
      return TextNormalizer.isMissingValue(cell)
          ? null
          : dateParsers.computeIfAbsent(field, this::createDateParser).parseDate(cell);
    } catch (InvalidRowException e) {
      throw withColumnName(field, e);
    }
  }

  /** Keeps an invalid value as a spec, with a warning. */
  private void keepAsSpec(
      TableRow row, ImportField field, Map<String, String> specs, InvalidRowException cause) {
    specs.put(columns.getColumnName(field), columns.getCell(row, field));
    layer.addWarning(Kind.READING, row, cause.getMessage() + ", so it is kept as a spec");
  }

  @Nullable Boolean readFlag(TableRow row, ImportField field) {
    try {
      return parseFlag(columns.getCell(row, field));
    } catch (InvalidRowException e) {
      throw withColumnName(field, e);
    }
  }

  /** Returns whether a hint column has {@code value}. The column may have an unrelated meaning. */
  boolean hasFlagValue(TableRow row, ImportField hint, boolean value) {
    return columns.hasField(hint) && hasFlagValue(row, hint, columns.getCell(row, hint), value);
  }

  /** The same test, for a cell from any of the hint's candidate columns. */
  boolean hasFlagValue(TableRow row, ImportField hint, String cell, boolean value) {
    try {
      return Boolean.valueOf(value).equals(parseFlag(cell));
    } catch (InvalidRowException e) {
      layer.addWarning(
          Kind.READING,
          row,
          withColumnName(hint, e).getMessage() + ", so it is only kept as a spec");
      return false;
    }
  }

  /** Returns the field and unit of each column, for the report. */
  Map<String, String> describeColumns() {
    Map<String, String> descriptions = new LinkedHashMap<>(columns.describeColumns());
    units.forEach(
        (field, unit) -> {
          if (field.rankColumn(columns.getColumnName(field)) != 0) {
            descriptions.put(
                columns.getColumnName(field), field.getOptionName() + " (" + unit + ")");
          }
        });
    return descriptions;
  }

  /** Returns null for an empty cell. */
  private static @Nullable Boolean parseFlag(String cell) {
    Boolean flag = BooleanParser.parseFlag(cell);
    if (flag == null && !TextNormalizer.isMissingValue(cell)) {
      throw new InvalidRowException(quoteValue(cell) + " is neither true nor false");
    }
    return flag;
  }

  private DateParser createDateParser(ImportField field) {
    return new DateParser(layer.table(), columns.getColumn(field), layer.getOptions().dates());
  }

  private InvalidRowException createCellException(
      TableRow row, ImportField field, String expected) {
    return withColumnName(
        field,
        new InvalidRowException(quoteValue(columns.getCell(row, field)) + " is not " + expected));
  }

  private InvalidRowException withColumnName(ImportField field, InvalidRowException cause) {
    return new InvalidRowException(columns.getColumnName(field) + ": " + cause.getMessage());
  }
}

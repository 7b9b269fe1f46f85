package org.watergraph.ingest.inp.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.watergraph.ingest.inp.model.InpFormatException.Effect;

/** The nodes or links of a file, with their annotations. A repeated id names its last element. */
final class ElementTable<T> {
  final List<T> elements = new ArrayList<>();
  private final String elementType;
  private final List<InpDocument.Annotation> definitions = new ArrayList<>();
  private final Map<String, Integer> indexes = new HashMap<>();
  private final Map<Integer, String> tags = new HashMap<>();
  private final Map<Integer, List<InpDocument.Point>> points = new HashMap<>();

  ElementTable(String elementType) {
    this.elementType = elementType;
  }

  void addElement(InpLine line, T element) {
    indexes.put(line.getId(), elements.size());
    elements.add(element);
    definitions.add(
        new InpDocument.Annotation(
            line.number(), line.getFieldCount(), line.comment(), "", List.of()));
  }

  /** The index of the element that a field names. */
  int getIndex(InpLine line, int fieldIndex) {
    String id = line.getField(fieldIndex, elementType);
    Integer index = indexes.get(id);
    if (index == null) {
      // A line that starts with the id describes nothing else, unlike a control or a rule.
      throw line.createError(
          "there is no %s \"%s\"".formatted(elementType, id),
          fieldIndex == 0 ? Effect.LINE_IGNORED : Effect.PARAMETER_OMITTED);
    }
    return index;
  }

  T getElement(InpLine line, int fieldIndex) {
    return elements.get(getIndex(line, fieldIndex));
  }

  /** Replaces the element that the line's first field names. */
  void updateElement(InpLine line, UnaryOperator<T> update) {
    elements.set(getIndex(line, 0), update.apply(getElement(line, 0)));
  }

  /** Parses a line of [TAGS]. Like vertices, tags of undefined elements are common and harmless. */
  void parseTag(InpLine line) {
    Integer index = indexes.get(line.findField(1));
    if (index != null && line.getFieldCount() > 2) {
      tags.put(index, line.getField(2, "tag"));
    }
  }

  void parsePoint(InpLine line, boolean replacesEarlier) {
    Integer index = indexes.get(line.getId());
    if (index != null) {
      var point =
          new InpDocument.Point(
              line.getNumber(1, "x coordinate", 1), line.getNumber(2, "y coordinate", 1));
      if (replacesEarlier) {
        points.remove(index);
      }
      points.computeIfAbsent(index, key -> new ArrayList<>(1)).add(point);
    } else if (replacesEarlier) {
      throw line.createError(
          "there is no %s \"%s\" for these coordinates".formatted(elementType, line.getId()));
    }
  }

  List<InpDocument.Annotation> createAnnotations() {
    return IntStream.range(0, elements.size())
        .mapToObj(
            index -> {
              InpDocument.Annotation definition = definitions.get(index);
              return new InpDocument.Annotation(
                  definition.lineNumber(),
                  definition.fieldCount(),
                  definition.comment(),
                  tags.getOrDefault(index, ""),
                  points.getOrDefault(index, List.of()));
            })
        .toList();
  }
}

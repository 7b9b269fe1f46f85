package org.watergraph.hydraulics;

import it.unimi.dsi.fastutil.objects.Object2IntMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.watergraph.hydraulics.model.Curve;
import org.watergraph.hydraulics.model.HydraulicModel;
import org.watergraph.hydraulics.model.Link;
import org.watergraph.hydraulics.model.Node;
import org.watergraph.hydraulics.model.TimePattern;

/** Looks up a model's elements by id. Immutable. */
final class ModelIndex {
  static final int ABSENT = -1;

  final HydraulicModel model;
  private final Object2IntMap<String> nodeIndexes;
  private final Object2IntMap<String> linkIndexes;
  private final Object2IntMap<String> patternIndexes;
  private final Object2IntMap<String> curveIndexes;
  private final double[][] multipliers;

  ModelIndex(HydraulicModel model) {
    this.model = model;
    nodeIndexes = indexById("node", model.nodes(), Node::id);
    linkIndexes = indexById("link", model.links(), Link::id);
    patternIndexes = indexById("pattern", model.patterns(), TimePattern::id);
    curveIndexes = indexById("curve", model.curves(), Curve::id);
    multipliers =
        model.patterns().stream()
            .map(
                pattern ->
                    pattern.multipliers().stream().mapToDouble(Double::doubleValue).toArray())
            .toArray(double[][]::new);
  }

  int findNode(@Nullable String id) {
    return nodeIndexes.getInt(id);
  }

  int findLink(@Nullable String id) {
    return linkIndexes.getInt(id);
  }

  int findPattern(@Nullable String id) {
    return patternIndexes.getInt(id);
  }

  /** The points of a curve; none if there is no such curve. */
  List<Curve.Point> getPoints(@Nullable String curveId) {
    int index = curveIndexes.getInt(curveId);
    return index == ABSENT ? List.of() : model.curves().get(index).points();
  }

  /** The number of pattern steps that have passed at a time. */
  long getPatternPeriod(long timeS) {
    return (timeS + model.times().patternStartS()) / model.times().patternStepS();
  }

  /** A pattern's multiplier; 1 if {@code pattern} is {@link #ABSENT}. */
  double getMultiplier(int pattern, long period) {
    return pattern == ABSENT || multipliers[pattern].length == 0
        ? 1
        : multipliers[pattern][(int) (period % multipliers[pattern].length)];
  }

  boolean hasNegativeMultiplier(int pattern) {
    return Arrays.stream(multipliers[pattern]).anyMatch(multiplier -> multiplier < 0);
  }

  private static <T> Object2IntMap<String> indexById(
      String elementType, List<T> elements, Function<T, String> getId) {
    Object2IntMap<String> indexes = new Object2IntOpenHashMap<>(elements.size());
    indexes.defaultReturnValue(ABSENT);
    for (T element : elements) {
      if (indexes.put(getId.apply(element), indexes.size()) != ABSENT) {
        throw HydraulicsException.createInvalidModel(
            elementType, getId.apply(element), "is defined twice");
      }
    }
    return indexes;
  }
}

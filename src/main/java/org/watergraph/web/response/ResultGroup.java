package org.watergraph.web.response;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntComparator;
import it.unimi.dsi.fastutil.ints.IntComparators;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.watergraph.graph.TraversalMode;
import org.watergraph.trace.BreadthFirstTraversal;
import org.watergraph.trace.Element;
import org.watergraph.trace.HandleSet;

/**
 * The assets and pipes with one role in a result: a layer of its drawing, and rows of its download.
 * Members are indexed from 0, assets first.
 */
public final class ResultGroup {
  static final String WAVE = "wave";

  final String name;
  final IntList assets;
  final IntList pipes;
  final Map<String, IntFunction<@Nullable Object>> columns = new LinkedHashMap<>();
  IntComparator rowOrder = IntComparators.NATURAL_COMPARATOR;
  boolean unlimited;
  @Nullable String reason;
  IntList affectedAssets = IntList.of();
  @Nullable TraversalMode pipeMode;
  IntPredicate neighbourFilter = asset -> true;

  public ResultGroup(String name, IntList assets, IntList pipes) {
    this.name = name;
    this.assets = assets;
    this.pipes = pipes;
  }

  public ResultGroup(String name, IntList assets) {
    this(name, assets, IntList.of());
  }

  public static ResultGroup fromElements(String name, List<Element> elements) {
    return new ResultGroup(
        name,
        Element.selectHandles(elements, Element.Kind.ASSET),
        Element.selectHandles(elements, Element.Kind.PIPE));
  }

  /** Returns the assets that a traversal reached, drawn with the pipes in {@code reverseMode}. */
  public static ResultGroup fromTraversal(
      String name, BreadthFirstTraversal traversal, TraversalMode reverseMode) {
    int[] starts = new int[traversal.waveSizes().size()];
    for (int wave = 1; wave < starts.length; wave++) {
      starts[wave] = starts[wave - 1] + traversal.waveSizes().getInt(wave - 1);
    }
    ResultGroup group =
        new ResultGroup(name, traversal.getAssetsAfterStarts()).drawPipes(reverseMode);
    group.neighbourFilter = HandleSet.fromList(traversal.assets())::contains;
    return group.addColumn(
        WAVE,
        member -> {
          int found = Arrays.binarySearch(starts, member + 1);
          return found >= 0 ? found : -found - 2;
        });
  }

  /** Returns a group of ranked items, with an {@code order} column and {@code columns}. */
  public static <T> ResultGroup fromRanking(
      String name,
      List<T> items,
      Function<T, Element> elementGetter,
      List<Map.Entry<String, Function<T, Object>>> columns) {
    List<Element> elements = items.stream().map(elementGetter).toList();
    List<Integer> ranks =
        IntStream.range(0, items.size())
            .boxed()
            .sorted(Comparator.comparing(rank -> elements.get(rank).kind()))
            .toList();
    ResultGroup group = fromElements(name, elements);
    group.rowOrder = (first, second) -> ranks.get(first).compareTo(ranks.get(second));
    group.addColumn("order", member -> ranks.get(member) + 1);
    columns.forEach(
        column ->
            group.addColumn(
                column.getKey(), member -> column.getValue().apply(items.get(ranks.get(member)))));
    return group;
  }

  Element getMember(int member) {
    return member < assets.size()
        ? Element.ofAsset(assets.getInt(member))
        : Element.ofPipe(pipes.getInt(member - assets.size()));
  }

  /** Returns the members in download order: at most {@code limit} assets, and as many pipes. */
  IntList listMembers(int limit) {
    int maxCount = unlimited ? Integer.MAX_VALUE : limit;
    IntList members =
        IntArrayList.toList(
            IntStream.concat(
                IntStream.range(0, Math.min(assets.size(), maxCount)),
                IntStream.range(assets.size(), assets.size() + Math.min(pipes.size(), maxCount))));
    members.sort(rowOrder);
    return members;
  }

  /** Adds a column with a number, a string or null for each member. */
  public ResultGroup addColumn(String column, IntFunction<@Nullable Object> values) {
    columns.put(column, values);
    return this;
  }

  /** Lists its customers in {@code rows=customers}, with the group's name as the reason. */
  public ResultGroup affectCustomers() {
    return affectCustomers(name, assets);
  }

  /**
   * Lists the customers among {@code affectedAssets} in {@code rows=customers}. A customer in
   * several groups gets the first group's {@code reason}.
   */
  public ResultGroup affectCustomers(String reason, IntList affectedAssets) {
    this.reason = reason;
    this.affectedAssets = affectedAssets;
    return this;
  }

  /** Makes a download list every member regardless of the limit, since a subset would mislead. */
  public ResultGroup ignoreLimit() {
    unlimited = true;
    return this;
  }

  /** Makes the drawing include the pipes that {@code mode} follows from its assets. */
  public ResultGroup drawPipes(TraversalMode mode) {
    pipeMode = mode;
    return this;
  }
}

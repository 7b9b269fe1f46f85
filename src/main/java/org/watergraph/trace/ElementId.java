package org.watergraph.trace;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.Topology;

/**
 * The id of an asset or a pipe. Unlike an {@link Element}, it is valid in any view. The original id
 * of a pipe that an import split resolves to all its parts, unless a pipe still has that id.
 */
public record ElementId(Element.Kind kind, String id) {
  public static ElementId ofAsset(String id) {
    return new ElementId(Element.Kind.ASSET, id);
  }

  public static ElementId ofPipe(String id) {
    return new ElementId(Element.Kind.PIPE, id);
  }

  /** Returns the assets, then the pipes. */
  public static List<ElementId> fromIds(List<String> assetIds, List<String> pipeIds) {
    return Stream.concat(
            assetIds.stream().map(ElementId::ofAsset), pipeIds.stream().map(ElementId::ofPipe))
        .toList();
  }

  public static List<ElementId> fromElements(GraphView view, List<Element> elements) {
    return elements.stream().map(each -> new ElementId(each.kind(), each.getId(view))).toList();
  }

  /** Resolves {@code ids} in order, and omits those that {@code view} does not contain. */
  public static List<Element> findElements(GraphView view, List<ElementId> ids) {
    return ids.stream().flatMap(each -> each.resolveElements(view).stream()).toList();
  }

  /** Resolves the ids of the request parameters {@code id} and {@code pipe}. */
  public static List<Element> requireElements(GraphView view, List<ElementId> ids) {
    return requireElements(view, ids, "id", "pipe");
  }

  /**
   * Resolves {@code ids} in order.
   *
   * @throws InvalidRequestException for an unknown id, naming it and the parameter of its kind
   */
  public static List<Element> requireElements(
      GraphView view, List<ElementId> ids, String assetParameter, String pipeParameter) {
    List<Element> elements = new ArrayList<>(ids.size());
    for (ElementId each : ids) {
      if (!elements.addAll(each.resolveElements(view))) {
        throw each.createNotFoundError(
            each.kind == Element.Kind.ASSET ? assetParameter : pipeParameter);
      }
    }
    return elements;
  }

  /** Returns the handles of the asset ids of one request {@code parameter}. */
  public static IntList requireAssets(GraphView view, List<String> ids, String parameter) {
    return IntArrayList.toList(
        ids.stream().mapToInt(id -> ofAsset(id).requireHandle(view, parameter)));
  }

  public int requireHandle(GraphView view, String parameter) {
    int handle = findHandle(view);
    if (handle == Topology.NONE) {
      throw createNotFoundError(parameter);
    }
    return handle;
  }

  public InvalidRequestException createNotFoundError(String parameter) {
    return InvalidRequestException.forUnknownId(
        parameter + ": there is no " + kind.getExternalName() + " '" + id + "'");
  }

  private List<Element> resolveElements(GraphView view) {
    int handle = findHandle(view);
    if (handle != Topology.NONE) {
      return List.of(new Element(kind, handle));
    }
    return kind == Element.Kind.ASSET
        ? List.of()
        : PipePartSearch.findParts(view, id).intStream().mapToObj(Element::ofPipe).toList();
  }

  private int findHandle(GraphView view) {
    return kind == Element.Kind.ASSET ? view.findAsset(id) : view.findPipe(id);
  }
}

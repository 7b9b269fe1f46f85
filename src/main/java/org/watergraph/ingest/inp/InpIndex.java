package org.watergraph.ingest.inp;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.watergraph.hydraulics.model.HydraulicModel;
import org.watergraph.hydraulics.model.Link;
import org.watergraph.hydraulics.model.Node;
import org.watergraph.ingest.inp.model.InpDocument;
import org.watergraph.ingest.inp.model.InpDocument.Annotation;

/** A document's nodes and links in order of id, so that the order of its lines has no effect. */
final class InpIndex {
  final HydraulicModel model;
  final List<Entry<Node>> nodes;
  final List<Entry<Link>> links;
  private final Map<String, Integer> nodeIndexes = new HashMap<>();
  private final Map<String, Link> linksById = new HashMap<>();

  record Entry<T>(T element, Annotation annotation) {}

  InpIndex(InpDocument document) {
    model = document.model();
    nodes = sortEntries(model.nodes(), document.nodeAnnotations(), Node::id);
    links = sortEntries(model.links(), document.linkAnnotations(), Link::id);
    for (int index = 0; index < nodes.size(); index++) {
      nodeIndexes.put(nodes.get(index).element.id(), index);
    }
    model.links().forEach(link -> linksById.put(link.id(), link));
  }

  /** Returns the index of a node in {@link #nodes}, or -1. */
  int findNodeIndex(String id) {
    return nodeIndexes.getOrDefault(id, -1);
  }

  /** Returns the link that a status, control or rule means by {@code id}. */
  @Nullable Link findLink(String id) {
    return linksById.get(id);
  }

  /** Returns whether a pump or valve has the id of {@code link} too, and takes precedence. */
  boolean isShadowed(Link link) {
    return linksById.getOrDefault(link.id(), link).getClass() != link.getClass();
  }

  /** Returns whether the ends of {@code link} are two different nodes of the model. */
  boolean isConnected(Link link) {
    return findNodeIndex(link.fromId()) >= 0
        && findNodeIndex(link.toId()) >= 0
        && !link.fromId().equals(link.toId());
  }

  /** Returns the id of a pipe, or of the asset that represents a pump or valve. */
  static String getRegistryId(Link link) {
    return switch (link) {
      case Link.Pipe pipe -> pipe.id();
      case Link.Pump pump -> "pump:" + pump.id();
      case Link.Valve valve -> "valve:" + valve.id();
    };
  }

  /** Returns null unless the link is a pipe whose line has a length. */
  static @Nullable Double findLengthM(Entry<Link> link) {
    return link.element instanceof Link.Pipe pipe && link.annotation.fieldCount() > 3
        ? pipe.lengthM()
        : null;
  }

  /** Returns null for a pump, and for a pipe whose line has no diameter. */
  static @Nullable Double findDiameterMm(Entry<Link> link) {
    return switch (link.element) {
      case Link.Pipe pipe when link.annotation.fieldCount() > 4 -> pipe.diameterMm();
      case Link.Valve valve -> valve.diameterMm();
      default -> null;
    };
  }

  private static <T> List<Entry<T>> sortEntries(
      List<T> elements, List<Annotation> annotations, Function<T, String> getId) {
    return IntStream.range(0, elements.size())
        .mapToObj(index -> new Entry<>(elements.get(index), annotations.get(index)))
        .sorted(Comparator.comparing(entry -> getId.apply(entry.element)))
        .toList();
  }
}

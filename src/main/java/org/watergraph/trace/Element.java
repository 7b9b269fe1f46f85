package org.watergraph.trace;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.Topology;

/** The handle of an asset or a pipe, where a result may contain either. */
public record Element(Kind kind, int handle) {
  public enum Kind {
    ASSET,
    PIPE;

    /** Returns the name of this kind in the API. */
    public String getExternalName() {
      return this == ASSET ? "asset" : "pipe";
    }
  }

  public static Element ofAsset(int handle) {
    return new Element(Kind.ASSET, handle);
  }

  public static Element ofPipe(int handle) {
    return new Element(Kind.PIPE, handle);
  }

  /** Returns the handles of the {@code elements} of one {@code kind}. */
  public static IntList selectHandles(List<Element> elements, Kind kind) {
    return IntArrayList.toList(
        elements.stream().filter(element -> element.kind == kind).mapToInt(Element::handle));
  }

  public String getId(GraphView view) {
    return kind == Kind.ASSET ? view.getAssetId(handle) : view.getPipeId(handle);
  }

  public boolean isClosed(Topology topology) {
    return kind == Kind.ASSET ? topology.isClosed(handle) : topology.isPipeClosed(handle);
  }

  /** Returns the asset whose location represents this element. */
  public int getAnchorAsset(Topology topology) {
    return kind == Kind.ASSET ? handle : topology.getFromAsset(handle);
  }
}

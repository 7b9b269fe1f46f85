package org.watergraph.trace;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.stream.Stream;

/** Assets and pipes that are out of service together, each listed once. */
public final class Failure {
  static final Failure NONE = new Failure(IntList.of(), IntList.of());

  private final HandleSet assetSet = new HandleSet();
  private final HandleSet pipeSet = new HandleSet();
  private final IntList assets;
  private final IntList pipes;

  public Failure(IntList assets, IntList pipes) {
    this.assets = HandleLists.filterHandles(assets, assetSet::add);
    this.pipes = HandleLists.filterHandles(pipes, pipeSet::add);
  }

  public static Failure fromElements(List<Element> elements) {
    return new Failure(
        Element.selectHandles(elements, Element.Kind.ASSET),
        Element.selectHandles(elements, Element.Kind.PIPE));
  }

  /** Returns the assets, then the pipes. */
  public List<Element> listElements() {
    return Stream.concat(
            assets.intStream().mapToObj(Element::ofAsset),
            pipes.intStream().mapToObj(Element::ofPipe))
        .toList();
  }

  public IntList getAssets() {
    return assets;
  }

  public IntList getPipes() {
    return pipes;
  }

  boolean hasElement(Element element) {
    return (element.kind() == Element.Kind.ASSET ? assetSet : pipeSet).contains(element.handle());
  }

  boolean hasAsset(int asset) {
    return assetSet.contains(asset);
  }

  boolean hasPipe(int pipe) {
    return pipeSet.contains(pipe);
  }
}

package org.watergraph.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.TestNetwork;

class ElementIdTest {
  private final GraphView view = TestNetwork.parse("source -> a").toSnapshot();
  private final List<ElementId> ids =
      List.of(ElementId.ofPipe("source>a"), ElementId.ofPipe("a"), ElementId.ofAsset("a"));

  @Test
  void omitsUnknownIdsAndKeepsOrder() {
    assertThat(ElementId.fromElements(view, ElementId.findElements(view, ids)))
        .containsExactly(ElementId.ofPipe("source>a"), ElementId.ofAsset("a"));
  }

  @Test
  void namesParameterOfUnknownRequiredId() {
    assertThatThrownBy(() -> ElementId.requireElements(view, ids))
        .hasMessage("pipe: there is no pipe 'a'");
    assertThatThrownBy(() -> ElementId.requireElements(view, ids, "open", "open_pipe"))
        .hasMessage("open_pipe: there is no pipe 'a'");
  }
}

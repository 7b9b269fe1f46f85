package org.watergraph.trace;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.watergraph.graph.GraphView;
import org.watergraph.graph.TestNetwork;
import org.watergraph.model.Asset;
import org.watergraph.model.Pipe;

class PipePartSearchTest {
  /** Each pipe is its id, then one letter for each of its assets. */
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          all parts            | P:1=ab P:2=bc P:3=cd Q:1=de P1:1=ax    | P:1 P:2 P:3
          id still in use      | P=ab P:2=bc P:3=cd                     | P
          long gap in numbers  | P:1=ab P:40=bc P:41=cd                 | P:1 P:40 P:41
          deleted middle part  | P:1=ab P:2=bc P:4=de                   | P:1 P:2 P:4
          part split again     | P:1=ab P:1:2=bc P:2=cd                 | P:1 P:1:2 P:2
          part id was taken    | P:1=xy P:1~2=ab P:2=bc                 | P:1~2 P:2
          line ends on itself  | P:1=ab P:2=bc P:3=cb                   | P:1 P:2 P:3
          multipart feature    | P:part1=ab P:part2:1=xy P:part2:2=yz   | P:part1 P:part2:1 P:part2:2
          unrelated pipes      | P:1=ab P:2=xy                          | ''
          layer prefix         | P:1=ab P:2=bc P:3=bd P:4=de P:5=df     | ''
          """)
  void resolvesOriginalId(String description, String pipes, String expectedIds) {
    TestNetwork network = new TestNetwork();
    for (String pipe : pipes.split(" +", -1)) {
      String[] tokens = pipe.split("=", -1);
      String from = tokens[1].substring(0, 1);
      String to = tokens[1].substring(1);
      network.add(new Asset(from, "Junction", 1, 1)).add(new Asset(to, "Junction", 1, 1));
      network.add(Pipe.builder(tokens[0], from, to).closed(from.equals("b")).build());
    }
    GraphView view = network.toSnapshot();
    assertThat(
            ElementId.findElements(view, List.of(ElementId.ofPipe("P"))).stream()
                .map(element -> element.getId(view))
                .sorted()
                .collect(Collectors.joining(" ")))
        .isEqualTo(expectedIds);
  }
}

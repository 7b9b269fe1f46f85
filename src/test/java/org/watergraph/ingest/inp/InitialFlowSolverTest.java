package org.watergraph.ingest.inp;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.StringReader;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.watergraph.ingest.TestDirectory;
import org.watergraph.ingest.inp.model.InpModelReader;

class InitialFlowSolverTest {
  @Test
  void stopsAtTimeout() throws IOException {
    InpIndex index =
        new InpIndex(
            InpModelReader.readDocument(
                new StringReader(TestDirectory.readSampleText("loop.inp"))));

    assertThatThrownBy(
            () ->
                InitialFlowSolver.computeFlows(index, new LinkStatusResolver(index), Duration.ZERO))
        .isInstanceOf(InitialFlowSolver.UnsolvedModelException.class)
        .hasMessageContaining("did not finish");
  }
}

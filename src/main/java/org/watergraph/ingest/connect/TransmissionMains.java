package org.watergraph.ingest.connect;

import java.util.BitSet;
import java.util.List;
import org.watergraph.ingest.mapping.Vocabulary;
import org.watergraph.ingest.staging.StagedNetwork;
import org.watergraph.model.TextNormalizer;

/** Identifies transmission mains by a spec value such as "Trunk Main", or by their layer's name. */
final class TransmissionMains {
  private static final Vocabulary WORDS = new Vocabulary("pipes");

  private final StagedNetwork network;
  private final SegmentIndex segmentIndex;
  private final BitSet classifiedLines = new BitSet();
  private final BitSet transmissionLines = new BitSet();

  TransmissionMains(StagedNetwork network, SegmentIndex segmentIndex) {
    this.network = network;
    this.segmentIndex = segmentIndex;
  }

  boolean containsLine(int line) {
    if (!classifiedLines.get(line)) {
      classifiedLines.set(line);
      int pipe = segmentIndex.getPipe(line);
      String layerName =
          network.getPipes().getOrigin(pipe).file().replaceAll(".*[/\\\\]|\\.\\w+$", "");
      transmissionLines.set(
          line,
          isTransmissionTerm(layerName)
              || network.getPipes().get(pipe).specs().values().stream()
                  .anyMatch(TransmissionMains::isTransmissionTerm));
    }
    return transmissionLines.get(line);
  }

  /** Every word must match, since "Trunk Road" is a street name. */
  private static boolean isTransmissionTerm(String text) {
    List<String> words =
        List.of(TextNormalizer.toWords(text).split(" ", -1)).stream()
            .filter(word -> !WORDS.getWords("generic").contains(word))
            .toList();
    return !words.isEmpty() && WORDS.getWords("transmission").containsAll(words);
  }
}

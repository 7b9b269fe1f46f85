package org.watergraph.store.cassandra;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

class GraphStateTest {
  private static final String FIRST_RELEASE_JSON =
      """
      {"position": {"registry": "r", "generation": 2, "version": 3},
       "provenance": {"direction": "GIVEN", "schematic": false},
       "precision": 5, "seed": 7, "target": 3, "stamp": 8,
       "totals": {"assets": 4, "pipes": 3, "supplies": 1,
                  "extent": {"west": 1.0, "south": 2.0, "east": 3.0, "north": 4.0}}}""";

  @Test
  void readsTheFirstReleaseAsVersionOneAndAddsNoOtherField() {
    ObjectNode expected = (ObjectNode) JsonMapper.shared().readTree(FIRST_RELEASE_JSON);

    String json = GraphState.fromJson(FIRST_RELEASE_JSON).toJson();

    assertThat(JsonMapper.shared().readTree(json)).isEqualTo(expected.put("schemaVersion", 1));
  }
}

package org.watergraph.web.map;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.watergraph.geo.BoundingBox;
import org.watergraph.graph.GraphStore;
import org.watergraph.web.AbstractServerTest;
import tools.jackson.databind.json.JsonMapper;

class ViewportResponseTest extends AbstractServerTest {
  @Autowired GraphStore graphStore;
  @Autowired JsonMapper mapper;

  @Test
  void describesEveryStreamedField() {
    byte[] full =
        graphStore.executeQuery(
            view -> ViewportContent.findFullContent(view, BoundingBox.WORLD).toJson(0));
    byte[] overview =
        graphStore.executeQuery(
            view -> ViewportContent.createOverview(view, BoundingBox.WORLD, 1).toJson(0));
    for (byte[] json : List.of(full, overview)) {
      // The mapper rejects a field that the record lacks.
      ViewportResponse response = mapper.readValue(json, ViewportResponse.class);
      assertThat(response.assets()).isNotEmpty();
      assertThat(response.cells().isEmpty()).isEqualTo(response.detail().equals("full"));
    }
  }
}

package org.watergraph.web;

import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.web.server.LocalServerPort;
import org.springframework.test.annotation.DirtiesContext;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;
import org.watergraph.graph.GraphStore;

/** Runs the application on loopback, with the demo network. */
@SpringBootTest(webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT)
@DirtiesContext
public abstract class AbstractServerTest {
  @TempDir protected static Path dataDirectory;
  @LocalServerPort protected int port;
  @Autowired private GraphStore store;

  @DynamicPropertySource
  static void registerProperties(DynamicPropertyRegistry settings) {
    settings.add("watergraph.data", dataDirectory::toString);
    settings.add("watergraph.tiles.url", () -> "off");
  }

  @BeforeEach
  void awaitSeed() {
    await().atMost(Duration.ofMinutes(1)).pollDelay(Duration.ZERO).until(store::isReady);
  }

  protected RawHttpConnection.Response get(String target, String... headers) {
    return RawHttpConnection.get(port, target, headers);
  }

  protected RawHttpConnection.Response post(String target, String json, String... headers) {
    return RawHttpConnection.post(port, target, json, headers);
  }
}

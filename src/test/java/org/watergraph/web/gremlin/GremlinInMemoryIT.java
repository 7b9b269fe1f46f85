package org.watergraph.web.gremlin;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.http.WebSocket;
import java.net.http.WebSocketHandshakeException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.watergraph.gremlin.GremlinScripts;
import tools.jackson.databind.JsonNode;

/** Also tests store-independent behavior: serialization, access control and memory limits. */
class GremlinInMemoryIT extends DriversContract {
  private static final String GRAPHBINARY_TYPE = "application/vnd.graphbinary-v1.0";
  private static final String GRAPHSON_TYPE = "application/vnd.gremlin-v3.0+json";

  @Override
  Map<String, String> getSettings() {
    return Map.of("WATERGRAPH_GREMLIN_TIMEOUT", "3m", "WATERGRAPH_LIMITS_DEADLINE", "3m");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          g.E('L-1') | [{"label":"feeds","id":"L-1","from":"TP-1","to":"TK-1","pipe_id":"L-1","two_way":false,"status":"open","diameter_mm":900.0}]
          g.V('TP-1').elementMap('id','type') | [{"id":"TP-1","label":"asset","type":"TreatmentPlant"}]
          g.V('TP-1').properties('geohash')   | [{"key":"geohash","value":"de2by"}]
          g.V('TP-1').as('a').path().by('id') | [{"labels":[["a"]],"objects":["TP-1"]}]
          g.V('TP-1').groupCount()            | [{"TP-1":1}]
          g.inject([1:'a','1':'b'])           | [[{"key":1,"value":"a"},{"key":"1","value":"b"}]]
          g.inject(null,NaN,1.5)              | [null,"NaN",1.5]
          """)
  void serializesValuesAsJson(String script, String expected) {
    assertThat(server.executeScript(script).path("result")).hasToString(expected);
  }

  @Test
  void validatesRequestBody() {
    assertThat(
            server
                .postGremlin(
                    Map.of(
                        "gremlin",
                        "g.V(wanted).count()",
                        "bindings",
                        Map.of("wanted", List.of("TP-1", "TK-1"))))
                .get("result"))
        .hasToString("[2]");
    assertThat(server.postGremlin(Map.of()).get("detail").asString())
        .startsWith("gremlin: must be");
    assertThat(
            server.postGremlin(Map.of("gremlin", "g.V()", "bindings", 1)).get("detail").asString())
        .startsWith("bindings:");
    assertThat(server.executeScript("g.V().drop()").get("status").asInt()).isEqualTo(400);
  }

  @Test
  void rejectsConcurrentMemoryExhaustingQueriesInSmallHeap() throws IOException {
    try (ExecutorService clients = Executors.newFixedThreadPool(8)) {
      List<CompletableFuture<JsonNode>> responses =
          GremlinScripts.MEMORY_EXHAUSTING.stream()
              .map(
                  script ->
                      CompletableFuture.supplyAsync(() -> server.executeScript(script), clients))
              .toList();
      for (CompletableFuture<JsonNode> response : responses) {
        assertThat(server.getJson("impact?id=TP-1").get("count").asInt()).isEqualTo(25);
        assertThat(response.join().toString()).contains("\"status\":413", "memory limit");
      }
    }
    assertThat(server.executeScript("g.V().count()").get("result")).hasToString("[39]");
    assertThat(server.jar.readOutput()).doesNotContain("OutOfMemoryError");
  }

  @Test
  void requiresLoginAndSameOriginForHandshake() {
    String bearer = "Bearer " + GremlinServer.TOKEN;
    assertThat(getHandshakeStatus("X-Nothing", "none")).isEqualTo(401);
    assertThat(getHandshakeStatus("Authorization", bearer, "Origin", "https://elsewhere.example"))
        .isEqualTo(403);
    assertThat(
            getHandshakeStatus(
                "Authorization", bearer, "Origin", "http://" + server.address.getAuthority()))
        .isEqualTo(101);
  }

  @Test
  void rejectsMalformedDriverRequests() throws Exception {
    byte[] hugeLength =
        ByteBuffer.allocate(21)
            .put((byte) 0x81)
            .putLong(1)
            .putLong(2)
            .putInt(2_000_000_000)
            .array();
    assertThat(sendMessage(GRAPHBINARY_TYPE, hugeLength)).contains("longer than the request");
    assertThat(sendMessage(GRAPHBINARY_TYPE, new byte[3])).isEqualTo("The request has no id");
    assertThat(sendMessage("application/x-java-serialized-object", new byte[30]))
        .contains("Use GraphBinary");
    assertThat(sendWithBinding("{\"@type\":\"gx:InetAddress\",\"@value\":\"127.0.0.1\"}"))
        .contains("addresses are refused");
    String strategy =
"""
{"@type":"g:Bytecode","@value":{"source":[["withStrategies",{"fqcn":"java.lang.Thread","conf":{}}]]}}""";
    assertThat(sendWithBinding(strategy)).contains("is not a TraversalStrategy");
    assertThat(sendWithBinding("[".repeat(5000) + "]".repeat(5000))).contains("could not be read");
  }

  private String sendWithBinding(String value) throws Exception {
    String request =
        """
        {"requestId":"%s","op":"eval","args":{"gremlin":"g.inject(x)","bindings":{"x":%s}}}"""
            .formatted(new UUID(1, 2), value);
    return sendMessage(GRAPHSON_TYPE, request.getBytes(StandardCharsets.UTF_8));
  }

  /** Returns the first response as text, or the close reason. */
  private String sendMessage(String mimeType, byte[] body) throws Exception {
    CompletableFuture<String> response = new CompletableFuture<>();
    WebSocket.Listener listener =
        new WebSocket.Listener() {
          @Override
          public CompletionStage<?> onBinary(WebSocket socket, ByteBuffer data, boolean last) {
            response.complete(StandardCharsets.ISO_8859_1.decode(data).toString());
            return null;
          }

          @Override
          public CompletionStage<?> onClose(WebSocket socket, int status, String reason) {
            response.complete(reason);
            return null;
          }
        };
    WebSocket socket =
        openWebSocket(listener, "Authorization", "Bearer " + GremlinServer.TOKEN).join();
    try {
      ByteBuffer message = ByteBuffer.allocate(1 + mimeType.length() + body.length);
      message
          .put((byte) mimeType.length())
          .put(mimeType.getBytes(StandardCharsets.UTF_8))
          .put(body);
      socket.sendBinary(message.flip(), true).join();
      return response.get(1, TimeUnit.MINUTES);
    } finally {
      socket.abort();
    }
  }

  private int getHandshakeStatus(String... headers) {
    try {
      openWebSocket(new WebSocket.Listener() {}, headers).join().abort();
      return 101;
    } catch (CompletionException e) {
      return ((WebSocketHandshakeException) e.getCause()).getResponse().statusCode();
    }
  }

  private CompletableFuture<WebSocket> openWebSocket(
      WebSocket.Listener listener, String... headers) {
    WebSocket.Builder builder = GremlinServer.HTTP.newWebSocketBuilder();
    for (int i = 0; i < headers.length; i += 2) {
      builder.header(headers[i], headers[i + 1]);
    }
    return builder.buildAsync(server.getWebSocketUri(), listener);
  }
}

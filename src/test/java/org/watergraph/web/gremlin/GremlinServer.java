package org.watergraph.web.gremlin;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.driver.Cluster;
import org.apache.tinkerpop.gremlin.util.ser.Serializers;
import org.watergraph.cli.JarProcess;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Runs the jar on the demo with a 256 MB heap and token authentication, and creates its clients.
 */
final class GremlinServer implements AutoCloseable {
  static final String TOKEN = "a-token-for-the-gremlin-tests";
  static final HttpClient HTTP = HttpClient.newHttpClient();
  static final JsonMapper JSON = new JsonMapper();

  final JarProcess jar;
  final URI address;

  GremlinServer(Path directory, Map<String, String> settings) throws IOException {
    Map<String, String> environment = new HashMap<>(settings);
    environment.put("WATERGRAPH_TOKEN", TOKEN);
    jar = new JarProcess(directory, environment, "serve", "--port", "0");
    address = URI.create(jar.awaitUrl());
  }

  URI getWebSocketUri() {
    return URI.create("ws://" + address.getAuthority() + "/gremlin");
  }

  JsonNode getJson(String path) {
    return sendRequest(buildRequest(path));
  }

  JsonNode postGremlin(Map<String, Object> body) {
    return sendRequest(
        buildRequest("gremlin")
            .POST(HttpRequest.BodyPublishers.ofString(JSON.writeValueAsString(body))));
  }

  JsonNode executeScript(String script) {
    return postGremlin(Map.of("gremlin", script));
  }

  Cluster createDriver(Serializers format) {
    return Cluster.build(address.getHost())
        .port(address.getPort())
        .serializer(format)
        .minConnectionPoolSize(1)
        .requestInterceptor(
            handshake -> {
              handshake.headers().set("Authorization", "Bearer " + TOKEN);
              return handshake;
            })
        .create();
  }

  static List<String> toStrings(JsonNode list) {
    return list.valueStream().map(JsonNode::asString).toList();
  }

  @Override
  public void close() {
    jar.close();
  }

  private HttpRequest.Builder buildRequest(String path) {
    return HttpRequest.newBuilder(address.resolve("/api/" + path))
        .header("Authorization", "Bearer " + TOKEN);
  }

  private static JsonNode sendRequest(HttpRequest.Builder request) {
    return JSON.readTree(
        HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join().body());
  }
}

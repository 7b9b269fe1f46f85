package org.watergraph.sync;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.http.MediaType;
import org.springframework.http.client.SimpleClientHttpRequestFactory;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.RestClientException;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.common.ServiceUnavailableException;
import org.watergraph.model.Asset;
import org.watergraph.model.Pipe;
import org.watergraph.model.Provenance;
import org.watergraph.replication.GraphProjection;
import org.watergraph.replication.ReplicationPosition;
import tools.jackson.core.JacksonException;

/** The contents of a running server's graph. */
public final class RemoteGraph implements GraphProjection {
  private static final int TIMEOUT_MS = 60_000;

  private final String serverUrl;
  private final RestClient client;
  private final ProjectionJsonCodec.Header header;

  public RemoteGraph(String serverUrl, @Nullable String token) {
    if (!serverUrl.matches("https?://\\S+")) {
      throw InvalidRequestException.forBadInput(
          "--url must be like http://localhost:8200, not " + serverUrl);
    }
    this.serverUrl = serverUrl.replaceFirst("/+$", "");
    RestClient.Builder builder = RestClient.builder().requestFactory(createRequestFactory());
    if (token != null) {
      builder.defaultHeaders(requestHeaders -> requestHeaders.setBearerAuth(token));
    }
    this.client = builder.build();
    List<ProjectionJsonCodec.Header> headers = new ArrayList<>();
    readResource("label", ProjectionJsonCodec.Header.class, headers::add);
    this.header = headers.getFirst();
  }

  @Override
  public ReplicationPosition position() {
    return header.position();
  }

  @Override
  public Provenance provenance() {
    return header.provenance();
  }

  @Override
  public void forEachAsset(Consumer<Asset> sink) {
    readResource("assets", Asset.class, sink);
  }

  @Override
  public void forEachPipe(Consumer<Pipe> sink) {
    readResource("pipes", Pipe.class, sink);
  }

  /** The JDK's HttpClient has no timeout for a body that stalls; HttpURLConnection does. */
  private static SimpleClientHttpRequestFactory createRequestFactory() {
    SimpleClientHttpRequestFactory factory =
        new SimpleClientHttpRequestFactory() {
          @Override
          protected void prepareConnection(HttpURLConnection connection, String method)
              throws IOException {
            super.prepareConnection(connection, method);
            connection.setInstanceFollowRedirects(false);
          }
        };
    factory.setConnectTimeout(TIMEOUT_MS);
    factory.setReadTimeout(TIMEOUT_MS);
    return factory;
  }

  private <T> void readResource(String resource, Class<T> type, Consumer<T> sink) {
    try {
      client
          .get()
          .uri(URI.create(serverUrl + "/api/contents/" + resource))
          .accept(MediaType.APPLICATION_JSON)
          .exchange(
              (request, response) -> {
                checkStatus(response.getStatusCode().value());
                ProjectionJsonCodec.readArray(response.getBody(), type, sink);
                return true;
              });
    } catch (RestClientException | JacksonException e) {
      throw new ServiceUnavailableException(
          "Could not read the graph at "
              + serverUrl
              + ": "
              + NestedExceptionUtils.getMostSpecificCause(e).getMessage(),
          e);
    }
  }

  private void checkStatus(int status) {
    switch (status) {
      case 200 -> {}
      case 401, 403 ->
          throw InvalidRequestException.forBadInput(
              serverUrl + " refused the request. Check --token.");
      case 503 ->
          throw new ServiceUnavailableException(
              serverUrl
                  + " has no complete graph in memory. Wait for its seed or, if its mirror is off,"
                  + " verify the cluster without --url.");
      default ->
          throw InvalidRequestException.forBadInput(
              serverUrl + " returned HTTP status " + status + ". Check --url.");
    }
  }
}

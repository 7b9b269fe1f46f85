package org.watergraph.web.gremlin;

import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.socket.config.annotation.EnableWebSocket;
import org.springframework.web.socket.config.annotation.WebSocketConfigurer;
import org.watergraph.graph.GraphStore;
import org.watergraph.gremlin.GremlinExecutor;

/** Sets the limits and opens the WebSocket. */
@Configuration(proxyBeanMethods = false)
@EnableWebSocket
class GremlinConfiguration {
  @Bean
  GremlinExecutor gremlinExecutor(GraphStore store, GremlinSettings settings) {
    return new GremlinExecutor(store, settings.toLimits());
  }

  /** The handshake's origin is checked in {@code web.security}, which handles proxies. */
  @Bean
  WebSocketConfigurer gremlinWebSocketConfigurer(GremlinExecutor gremlin) {
    return registry ->
        registry.addHandler(new DriverWebSocketHandler(gremlin), "/gremlin").setAllowedOrigins("*");
  }
}

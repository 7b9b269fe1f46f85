package org.watergraph.web.gremlin;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONMapper;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.apache.tinkerpop.gremlin.util.message.ResponseMessage;
import org.apache.tinkerpop.gremlin.util.ser.GraphSONMessageSerializerV3;
import org.apache.tinkerpop.shaded.jackson.core.JsonParser;
import org.apache.tinkerpop.shaded.jackson.databind.DeserializationContext;
import org.apache.tinkerpop.shaded.jackson.databind.JsonDeserializer;
import org.apache.tinkerpop.shaded.jackson.databind.ObjectMapper;
import org.apache.tinkerpop.shaded.jackson.databind.module.SimpleModule;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.gremlin.AllowedStrategies;
import org.watergraph.gremlin.limits.SerializedSizeEstimator;

/**
 * TinkerPop's GraphSON 3, hardened for untrusted input. By default it loads any class that a
 * request names, and resolves any host name.
 */
final class GraphSonFormat implements WireFormat {
  static final WireFormat INSTANCE = new GraphSonFormat();

  private static final Pattern REQUEST_ID =
      Pattern.compile(
          "\"requestId\"[^,]*(?:,\\s*\"@value\"[^,]*)?\"(\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12})\"");

  private final ObjectMapper mapper;

  private GraphSonFormat() {
    SimpleModule guards =
        new SimpleModule("guards")
            .addDeserializer(Class.class, new StrategyClassDeserializer())
            .addDeserializer(InetAddress.class, new RejectingAddressDeserializer());
    // A step takes four levels of JSON.
    GraphSONMapper.Builder builder =
        GraphSONMapper.build()
            .addDefaultXModule(true)
            .addCustomModule(guards)
            .maxNestingDepth(4 * SerializedSizeEstimator.MAX_DEPTH);
    mapper = new GraphSONMessageSerializerV3(builder).getMapper();
  }

  @Override
  public RequestMessage readRequest(byte[] body) throws IOException {
    return mapper.readValue(body, RequestMessage.class);
  }

  @Override
  public @Nullable UUID findRequestId(byte[] body) {
    // Drivers put it first.
    Matcher id =
        REQUEST_ID.matcher(new String(body, 0, Math.min(body.length, 200), StandardCharsets.UTF_8));
    return id.find() ? UUID.fromString(id.group(1)) : null;
  }

  @Override
  public void writeResponse(ResponseMessage response, ByteBuf out) throws IOException {
    mapper.writeValue((OutputStream) new ByteBufOutputStream(out), response);
  }

  private static final class StrategyClassDeserializer extends JsonDeserializer<Class<?>> {
    @Override
    public Class<?> deserialize(JsonParser parser, DeserializationContext context)
        throws IOException {
      return AllowedStrategies.findStrategyClass(parser.getText());
    }
  }

  private static final class RejectingAddressDeserializer extends JsonDeserializer<InetAddress> {
    @Override
    public InetAddress deserialize(JsonParser parser, DeserializationContext context) {
      throw InvalidRequestException.forBadInput("Network addresses are refused");
    }
  }
}

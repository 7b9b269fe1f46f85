package org.watergraph.web.gremlin;

import io.netty.buffer.ByteBuf;
import java.io.IOException;
import java.util.UUID;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.apache.tinkerpop.gremlin.util.message.ResponseMessage;
import org.apache.tinkerpop.gremlin.util.ser.SerTokens;
import org.jspecify.annotations.Nullable;

/** The serialization format of a driver's requests and responses. */
sealed interface WireFormat permits GraphBinaryFormat, GraphSonFormat {
  static @Nullable WireFormat findByMimeType(String mimeType) {
    return switch (mimeType) {
      case SerTokens.MIME_GRAPHBINARY_V1 -> GraphBinaryFormat.INSTANCE;
      case SerTokens.MIME_GRAPHSON_V3, SerTokens.MIME_JSON -> GraphSonFormat.INSTANCE;
      default -> null;
    };
  }

  RequestMessage readRequest(byte[] body) throws IOException;

  /** Finds the id even in a malformed request, so that its driver receives the error. */
  @Nullable UUID findRequestId(byte[] body);

  void writeResponse(ResponseMessage response, ByteBuf out) throws IOException;
}

package org.watergraph.web.gremlin;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.buffer.UnpooledHeapByteBuf;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.UUID;
import org.apache.tinkerpop.gremlin.structure.io.Buffer;
import org.apache.tinkerpop.gremlin.structure.io.binary.DataType;
import org.apache.tinkerpop.gremlin.structure.io.binary.GraphBinaryReader;
import org.apache.tinkerpop.gremlin.structure.io.binary.GraphBinaryWriter;
import org.apache.tinkerpop.gremlin.structure.io.binary.TypeSerializerRegistry;
import org.apache.tinkerpop.gremlin.structure.io.binary.types.ClassSerializer;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.apache.tinkerpop.gremlin.util.message.ResponseMessage;
import org.apache.tinkerpop.gremlin.util.ser.binary.RequestMessageSerializer;
import org.apache.tinkerpop.gremlin.util.ser.binary.ResponseMessageSerializer;
import org.jspecify.annotations.Nullable;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.gremlin.AllowedStrategies;
import org.watergraph.gremlin.limits.SerializedSizeEstimator;

/**
 * TinkerPop's GraphBinary, hardened for untrusted input. By default it loads any class that a
 * request names, and allocates any length that a request declares.
 */
final class GraphBinaryFormat implements WireFormat {
  static final WireFormat INSTANCE = new GraphBinaryFormat();

  private static final TypeSerializerRegistry TYPES =
      TypeSerializerRegistry.build().add(Class.class, new StrategyClassSerializer()).create();

  @Override
  public RequestMessage readRequest(byte[] body) throws IOException {
    LengthCheckingBuffer request = new LengthCheckingBuffer(body);
    return new RequestMessageSerializer().readValue(request, new ValidatingReader(request));
  }

  /** The id follows a one-byte version. */
  @Override
  public @Nullable UUID findRequestId(byte[] body) {
    ByteBuffer bytes = ByteBuffer.wrap(body);
    return body.length < 17 ? null : new UUID(bytes.getLong(1), bytes.getLong(9));
  }

  @Override
  public void writeResponse(ResponseMessage response, ByteBuf out) throws IOException {
    new ResponseMessageSerializer().writeValue(response, out, new GraphBinaryWriter());
  }

  private static final class StrategyClassSerializer extends ClassSerializer {
    @Override
    protected Class<?> readValue(Buffer buffer, GraphBinaryReader reader) throws IOException {
      return AllowedStrategies.findStrategyClass(reader.readValue(buffer, String.class, false));
    }
  }

  /** Validates each four-byte integer as a length, unless a number is expected. */
  private static final class LengthCheckingBuffer extends UnpooledHeapByteBuf {
    /** Years and time zone offsets are below this, and are harmless as lengths. */
    private static final int MAX_UNCHECKED_VALUE = 65_536;

    boolean expectsNumber;

    LengthCheckingBuffer(byte[] body) {
      super(UnpooledByteBufAllocator.DEFAULT, body, body.length);
    }

    @Override
    public int readInt() {
      int value = super.readInt();
      if (!expectsNumber && value > Math.max(MAX_UNCHECKED_VALUE, readableBytes())) {
        throw InvalidRequestException.forBadInput(
            "a length of " + value + " is longer than the request");
      }
      return value;
    }
  }

  private static final class ValidatingReader extends GraphBinaryReader {
    private final LengthCheckingBuffer request;
    private int depth;

    ValidatingReader(LengthCheckingBuffer request) {
      super(TYPES);
      this.request = request;
    }

    @Override
    @SuppressWarnings("TypeParameterUnusedInFormals") // The signature is TinkerPop's.
    public <V> V read(Buffer buffer) throws IOException {
      DataType type = DataType.get(request.getUnsignedByte(request.readerIndex()));
      if (type == null || type == DataType.GRAPH) {
        throw InvalidRequestException.forBadInput("it holds a value of a type that is not served");
      }
      if (++depth > SerializedSizeEstimator.MAX_DEPTH) {
        throw InvalidRequestException.forTooLarge(
            "it is nested more than " + SerializedSizeEstimator.MAX_DEPTH + " deep");
      }
      request.expectsNumber = type == DataType.INT || type == DataType.FLOAT;
      V value = super.read(buffer);
      request.expectsNumber = false;
      depth--;
      return value;
    }
  }
}

package org.watergraph.web.response;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.IntConsumer;
import org.watergraph.common.Deadline;
import org.watergraph.graph.GraphView;
import tools.jackson.core.io.JsonStringEncoder;
import tools.jackson.core.io.NumberOutput;

/**
 * Streams JSON. It replaces Jackson's generator for responses of tens of megabytes: ids are copied
 * from the store's bytes to the buffer, and short decimals are written without a string. The
 * benchmark {@code JsonRace} compares the two.
 *
 * <p>Each value is followed by a comma, which is removed when its array or object is closed.
 */
public final class JsonWriter implements GraphView.Utf8Consumer {
  private static final int MAX_BUFFER_BYTES = 64 * 1024;
  private static final int MAX_NUMBER_BYTES = 32;
  private static final int SCALE = 10_000_000;
  private static final long ONES = 0x0101010101010101L;
  private static final long ZEROS = '0' * ONES;
  private static final VarHandle EIGHT_BYTES =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private final OutputStream out;
  private byte[] buffer = new byte[2048];
  private int size;
  private boolean flushed;

  /** A field name of up to 13 ASCII characters, encoded once for repeated use. */
  public static final class EncodedName {
    private final long first;
    private final long second;
    private final int length;

    public EncodedName(String name) {
      byte[] bytes = new byte[16];
      length =
          ByteBuffer.wrap(bytes)
              .put(('"' + name + "\":").getBytes(StandardCharsets.UTF_8))
              .position();
      first = (long) EIGHT_BYTES.get(bytes, 0);
      second = (long) EIGHT_BYTES.get(bytes, 8);
    }
  }

  public JsonWriter(OutputStream out) {
    this.out = out;
  }

  public JsonWriter writeName(EncodedName name) {
    ensureCapacity(16);
    EIGHT_BYTES.set(buffer, size, name.first);
    EIGHT_BYTES.set(buffer, size + 8, name.second);
    size += name.length;
    return this;
  }

  public JsonWriter writeName(String name) {
    writeValue(name);
    buffer[size - 1] = ':';
    return this;
  }

  public JsonWriter startObject() {
    return openBracket('{');
  }

  public JsonWriter endObject() {
    return closeBracket('}');
  }

  public JsonWriter startArray() {
    return openBracket('[');
  }

  public JsonWriter endArray() {
    return closeBracket(']');
  }

  public JsonWriter writeValue(String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    acceptUtf8(bytes, 0, bytes.length);
    return this;
  }

  public JsonWriter writeValue(boolean flag) {
    return writeLiteral(Boolean.toString(flag));
  }

  public JsonWriter writeValue(long number) {
    if (number != (int) number) {
      return writeLiteral(Long.toString(number));
    }
    ensureCapacity(MAX_NUMBER_BYTES);
    size = NumberOutput.outputInt((int) number, buffer, size);
    buffer[size++] = ',';
    return this;
  }

  /** Writes a number so that it reads back exactly, or null if it is not finite. */
  public JsonWriter writeValue(double number) {
    double magnitude = Math.abs(number);
    double scaled = Math.rint(magnitude * SCALE);
    if (!(magnitude < 1e8) || scaled / SCALE != magnitude) {
      return number == (long) number
          ? writeValue((long) number)
          : writeLiteral(Double.isFinite(number) ? NumberOutput.toString(number, true) : "null");
    }
    ensureCapacity(MAX_NUMBER_BYTES);
    if (number < 0) {
      buffer[size++] = '-';
    }
    long integerDigits = packDigits((long) scaled / SCALE);
    int leadingZeros = Math.min(7, Long.numberOfTrailingZeros(integerDigits) / 8);
    EIGHT_BYTES.set(buffer, size, (integerDigits | ZEROS) >>> (8 * leadingZeros));
    size += 8 - leadingZeros;
    // A fraction has seven digits, so the decimal point replaces the eighth.
    long fraction = packDigits((long) scaled % SCALE);
    EIGHT_BYTES.set(buffer, size, (fraction | ZEROS) - '0' + '.');
    size += 8 - Long.numberOfLeadingZeros(fraction) / 8;
    buffer[size++] = ',';
    return this;
  }

  /** Encodes a string as JSON, for repeated use with {@link #writeEncoded}. */
  static byte[] encodeString(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    JsonStringEncoder.getInstance().quoteAsString(text, quoted);
    return quoted.append('"').toString().getBytes(StandardCharsets.UTF_8);
  }

  JsonWriter writeEncoded(byte[] value) {
    ensureCapacity(value.length + 1);
    System.arraycopy(value, 0, buffer, size, value.length);
    size += value.length;
    buffer[size++] = ',';
    return this;
  }

  /** Writes a field, unless {@code number} is NaN. */
  public JsonWriter writeIfPresent(EncodedName name, double number) {
    return Double.isNaN(number) ? this : writeName(name).writeValue(number);
  }

  /** Writes a field as true, or omits it. */
  public JsonWriter writeIfTrue(String name, boolean flag) {
    return flag ? writeName(name).writeValue(true) : this;
  }

  /**
   * Writes a string. Where the source array allows, it is copied sixteen bytes at a time, which may
   * read and write past its end; a byte loop takes several times as long.
   */
  @Override
  public void acceptUtf8(byte[] bytes, int from, int to) {
    ensureCapacity(to - from + 19);
    if (to + 16 <= bytes.length) {
      long escapeBits = 0;
      int offset = 0;
      do {
        long first = (long) EIGHT_BYTES.get(bytes, from + offset);
        long second = (long) EIGHT_BYTES.get(bytes, from + offset + 8);
        EIGHT_BYTES.set(buffer, size + 1 + offset, first);
        EIGHT_BYTES.set(buffer, size + 9 + offset, second);
        escapeBits |= findBytesToEscape(first) | findBytesToEscape(second);
        offset += 16;
      } while (offset < to - from);
      if (escapeBits == 0) {
        int end = size + 1 + to - from;
        buffer[size] = '"';
        buffer[end] = '"';
        buffer[end + 1] = ',';
        size = end + 2;
        return;
      }
    }
    writeStringSlowly(bytes, from, to);
  }

  /**
   * Returns non-zero if any byte of {@code word} is a control character, a quote or a backslash.
   */
  private static long findBytesToEscape(long word) {
    long borrows =
        (word - ' ' * ONES) | ((word ^ ('"' * ONES)) - ONES) | ((word ^ ('\\' * ONES)) - ONES);
    return borrows & ~word & (ONES << 7);
  }

  private void writeStringSlowly(byte[] bytes, int from, int to) {
    byte[] target = buffer;
    int index = size;
    target[index++] = '"';
    for (int i = from; i < to; i++) {
      byte b = bytes[i];
      if ((b & 0xE0) == 0 || b == '"' || b == '\\') {
        writeEncoded(encodeString(new String(bytes, from, to - from, StandardCharsets.UTF_8)));
        return;
      }
      target[index++] = b;
    }
    target[index++] = '"';
    target[index++] = ',';
    size = index;
  }

  /** Flushes the rest. If nothing was flushed earlier, first reports the total length. */
  public void finishDocument(IntConsumer contentLengthConsumer) {
    size--;
    if (!flushed) {
      contentLengthConsumer.accept(size);
    }
    flushBuffer();
  }

  /**
   * Returns eight decimal digits, one per byte with the first lowest, computed in parallel halves.
   */
  private static long packDigits(long number) {
    long fours = (number / 10_000) | ((number % 10_000) << 32);
    long hundreds = ((fours * 10_486) >>> 20) & 0x0000007F0000007FL;
    long twos = hundreds | ((fours - 100 * hundreds) << 16);
    long tens = ((twos * 103) >>> 10) & 0x000F000F000F000FL;
    return tens | ((twos - 10 * tens) << 8);
  }

  private JsonWriter writeLiteral(String text) {
    return writeEncoded(text.getBytes(StandardCharsets.UTF_8));
  }

  private JsonWriter openBracket(char bracket) {
    ensureCapacity(1);
    buffer[size++] = (byte) bracket;
    return this;
  }

  private JsonWriter closeBracket(char bracket) {
    if (buffer[size - 1] == ',') {
      size--;
    }
    ensureCapacity(2);
    buffer[size++] = (byte) bracket;
    buffer[size++] = ',';
    return this;
  }

  private void ensureCapacity(int bytes) {
    if (size + bytes > buffer.length) {
      flushOrGrow(bytes);
    }
  }

  private void flushOrGrow(int bytes) {
    if (buffer.length >= MAX_BUFFER_BYTES) {
      Deadline.checkCurrent();
      flushBuffer();
    }
    if (size + bytes > buffer.length) {
      buffer =
          Arrays.copyOf(
              buffer, Math.max(size + bytes, Math.min(MAX_BUFFER_BYTES, 8 * buffer.length)));
    }
  }

  private void flushBuffer() {
    try {
      out.write(buffer, 0, size);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    flushed = true;
    size = 0;
  }
}

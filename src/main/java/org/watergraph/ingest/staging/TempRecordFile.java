package org.watergraph.ingest.staging;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.BufferOverflowException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.function.Consumer;

/**
 * Keeps records in a temporary file, since ten million do not fit in memory as objects. Each is
 * read back by its offset, fastest in the order written. One thread uses it at a time.
 */
public final class TempRecordFile<R> implements AutoCloseable {
  private static final int SEQUENTIAL_READ_BYTES = 1 << 16;
  private static final int RANDOM_READ_BYTES = 512;

  private final RecordCodec<R> codec;
  private final FileChannel file;
  private ByteBuffer writeBuffer = ByteBuffer.allocate(SEQUENTIAL_READ_BYTES);
  private long writtenBytes;
  private ByteBuffer window = ByteBuffer.allocate(0);
  private long windowStart;

  public TempRecordFile(RecordCodec<R> codec) {
    this.codec = codec;
    try {
      file =
          FileChannel.open(
              Files.createTempFile("watergraph", ".spool"), READ, WRITE, DELETE_ON_CLOSE);
    } catch (IOException e) {
      throw wrapException(e);
    }
  }

  /** Returns the record's offset. */
  public long add(R record) {
    while (true) {
      int start = writeBuffer.position();
      try {
        codec.write(record, writeBuffer.putInt(0));
        writeBuffer.putInt(start, writeBuffer.position() - start - Integer.BYTES);
        return writtenBytes + start;
      } catch (BufferOverflowException full) {
        writeBuffer.position(start);
        flush();
        if (start == 0) {
          writeBuffer = ByteBuffer.allocate(2 * writeBuffer.capacity());
        }
      }
    }
  }

  R get(long offset) {
    int length = seekWindow(offset, Integer.BYTES).getInt();
    return codec.read(seekWindow(offset + Integer.BYTES, length));
  }

  public void forEach(Consumer<R> action) {
    long offset = 0;
    while (offset < writtenBytes + writeBuffer.position()) {
      R record = get(offset);
      offset = windowStart + window.position();
      action.accept(record);
    }
  }

  /**
   * Returns the read window positioned at {@code offset}, refilled if it lacks {@code length} bytes
   * there.
   */
  private ByteBuffer seekWindow(long offset, int length) {
    long windowEnd = windowStart + window.limit();
    if (offset < windowStart || offset + length > windowEnd) {
      flush();
      boolean sequential = offset >= windowStart && offset <= windowEnd;
      int size = Math.max(length, sequential ? SEQUENTIAL_READ_BYTES : RANDOM_READ_BYTES);
      window = size > window.capacity() ? ByteBuffer.allocate(size) : window.clear();
      window.limit((int) Math.min(size, writtenBytes - offset));
      windowStart = offset;
      try {
        while (window.hasRemaining()) {
          file.read(window, offset + window.position());
        }
      } catch (IOException e) {
        throw wrapException(e);
      }
    }
    return window.position((int) (offset - windowStart));
  }

  private void flush() {
    writeBuffer.flip();
    try {
      while (writeBuffer.hasRemaining()) {
        writtenBytes += file.write(writeBuffer, writtenBytes);
      }
    } catch (IOException e) {
      throw wrapException(e);
    }
    writeBuffer.clear();
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException e) {
      throw wrapException(e);
    }
  }

  private static UncheckedIOException wrapException(IOException cause) {
    String directory = System.getProperty("java.io.tmpdir");
    return new UncheckedIOException(
        "Cannot use a temporary file in " + directory + ": " + cause.getMessage(), cause);
  }
}

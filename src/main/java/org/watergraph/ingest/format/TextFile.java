package org.watergraph.ingest.format;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.glaforge.i18n.io.CharsetToolkit;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.List;

/** A text file in its detected encoding. A byte that is invalid in it is never replaced. */
public final class TextFile {
  /** The library examines one array, which may take an eighth of the heap. */
  private static final long MAX_BUFFER_BYTES =
      Math.min(Runtime.getRuntime().maxMemory() / 8, 1 << 30);

  /** The library does not examine this many bytes at the end of its array. */
  private static final int LOOKAHEAD_BYTES = 6;

  private final InputFile source;
  private final Charset charset;

  public TextFile(InputFile source) throws IOException {
    this.source = source;
    try (InputStream input = Files.newInputStream(source.path())) {
      charset = detectCharset(input, Files.size(source.path()));
    }
  }

  /** Returns the charset of a byte-order mark, else UTF-8 if it is valid, else Windows-1252. */
  static Charset detectCharset(InputStream input, long byteCount) throws IOException {
    byte[] buffer = new byte[(int) Math.min(byteCount + LOOKAHEAD_BYTES, MAX_BUFFER_BYTES)];
    input.readNBytes(buffer, 0, buffer.length);
    Charset charset = new CharsetToolkit(buffer, Charset.forName("windows-1252")).guessEncoding();
    return charset.equals(US_ASCII) ? UTF_8 : charset;
  }

  /** Returns the report's warning for a detected charset, unless it is Unicode. */
  static List<String> listWarnings(Charset charset) {
    return charset.name().startsWith("UTF")
        ? List.of()
        : List.of("it is not UTF-8 and declares no encoding; it is read as " + charset.name());
  }

  /** Starts after the byte-order mark, if there is one. */
  public BufferedReader openReader() throws IOException {
    Reader decoder =
        new InputStreamReader(Files.newInputStream(source.path()), charset.newDecoder()) {
          @Override
          public int read(char[] buffer, int offset, int length) throws IOException {
            try {
              return super.read(buffer, offset, length);
            } catch (CharacterCodingException e) {
              close();
              throw source.createException(
                  "it has bytes that are invalid in " + charset + "; save it as UTF-8");
            }
          }
        };
    BufferedReader text = new BufferedReader(decoder);
    text.mark(1);
    if (text.read() != '\uFEFF') {
      text.reset();
    }
    return text;
  }

  public List<String> getWarnings() {
    return listWarnings(charset);
  }
}

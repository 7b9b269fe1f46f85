package org.watergraph.web.limits;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.watergraph.web.RawHttpConnection;

/** Uploads files as multipart form data. */
final class MultipartUploads {
  static final String CONTENT_TYPE_HEADER = "Content-Type: multipart/form-data; boundary=between";

  private MultipartUploads() {}

  static RawHttpConnection.Response uploadFiles(int port, List<byte[]> files) throws IOException {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    for (int i = 0; i < files.size(); i++) {
      String name = i + (files.get(i)[0] == 'P' ? ".zip" : ".csv");
      body.write(
          "--between\r\nContent-Disposition: form-data; name=\"files\"; filename=\"%s\"\r\n\r\n"
              .formatted(name)
              .getBytes(US_ASCII));
      body.write(files.get(i));
      body.write("\r\n".getBytes(US_ASCII));
    }
    body.write("--between--\r\n".getBytes(US_ASCII));
    try (RawHttpConnection connection = new RawHttpConnection(port)) {
      connection.sendHeaders(
          "POST /api/import", CONTENT_TYPE_HEADER, "Content-Length: " + body.size());
      return connection.send(body.toByteArray()).readResponse();
    }
  }

  static byte[] createZipOfEmptyFiles(int count) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (int i = 0; i < count; i++) {
        zip.putNextEntry(new ZipEntry(i + ".csv"));
      }
    }
    return bytes.toByteArray();
  }
}

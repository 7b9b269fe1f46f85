package org.watergraph.web.response;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;
import org.watergraph.service.RecordService;
import org.watergraph.sync.ReplicationService;
import org.watergraph.web.request.ResponseOptions;

/** Writes a {@link QueryResponse} in the requested format. */
@Component
public final class QueryResponseWriter {
  private final RecordService recordService;
  private final ReplicationService replication;

  QueryResponseWriter(RecordService recordService, ReplicationService replication) {
    this.recordService = recordService;
    this.replication = replication;
  }

  /** {@code fileName} is the name of a download, without its extension. */
  public void writeResponse(String fileName, QueryResponse result, HttpServletResponse response)
      throws IOException {
    if (result.options.rows() == ResponseOptions.Rows.CUSTOMERS) {
      writeCustomers(fileName, result, response);
    } else if (result.options.isDownload()) {
      writeDownload(fileName, result, response);
    } else {
      writeQueryJson(response, result::writeFields);
    }
  }

  private void writeCustomers(String queryName, QueryResponse result, HttpServletResponse response)
      throws IOException {
    ResponseOptions options = result.options;
    CustomerRows rows = new CustomerRows(result.mapper, options.reason());
    if (options.names()) {
      recordService.checkAvailable();
    }
    CustomerListWriter writer =
        new CustomerListWriter(rows, options.names() ? recordService : null, options.getMaxCount());
    // Contact details must not stay in a shared or on-disk cache.
    response.setHeader(HttpHeaders.CACHE_CONTROL, "no-store");
    if (!options.isDownload()) {
      long version = result.mapper.getView().getSummary().version();
      writeQueryJson(
          response, json -> writer.writeFields(json.writeName("version").writeValue(version)));
      return;
    }
    List<String> specNames = writer.collectSpecNames();
    String fileName = CustomerListWriter.createFileName(queryName, result.mapper);
    response.setHeader(
        HttpHeaders.CONTENT_DISPOSITION, CustomerListWriter.formatDisposition(fileName));
    response.setContentType("text/csv;charset=UTF-8");
    writer.writeCsv(specNames, response.getOutputStream());
  }

  private void writeQueryJson(HttpServletResponse response, Consumer<JsonWriter> fields)
      throws IOException {
    writeJson(
        response,
        "application/json",
        json -> {
          replication
              .getPermanentFailure()
              .ifPresent(error -> json.writeName("sync_error").writeValue(error));
          fields.accept(json);
        });
  }

  private void writeDownload(String fileName, QueryResponse result, HttpServletResponse response)
      throws IOException {
    ResponseOptions options = result.options;
    if (options.names()) {
      recordService.checkAvailable();
    }
    DownloadRows rows =
        new DownloadRows(
            result.mapper, options.names() ? recordService : null, options.getMaxCount());
    String extension = options.format().name().toLowerCase(Locale.ROOT);
    response.setHeader(
        "Content-Disposition", "attachment; filename=\"" + fileName + "." + extension + "\"");
    if (options.format() == ResponseOptions.Format.CSV) {
      response.setContentType("text/csv;charset=UTF-8");
      CsvDownload.writeCsv(rows, response.getOutputStream());
    } else {
      writeJson(response, "application/geo+json", json -> GeoJsonDownload.writeGeoJson(rows, json));
    }
  }

  private static void writeJson(
      HttpServletResponse response, String contentType, Consumer<JsonWriter> fields)
      throws IOException {
    response.setContentType(contentType);
    JsonWriter json = new JsonWriter(response.getOutputStream()).startObject();
    try {
      fields.accept(json);
      json.endObject().finishDocument(response::setContentLength);
    } catch (UncheckedIOException e) {
      // Spring recognizes a disconnected client by this exception, and does not log it.
      throw e.getCause();
    }
  }
}

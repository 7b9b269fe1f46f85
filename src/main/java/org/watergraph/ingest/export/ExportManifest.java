package org.watergraph.ingest.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.watergraph.ingest.format.InputFile;
import org.watergraph.ingest.format.TextFile;
import org.watergraph.model.FlowDirectionSource;
import org.watergraph.model.Provenance;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/** An export's {@code network.json}, which holds what no row does, and each file's SHA-256. */
public final class ExportManifest {
  public static final String FILE_NAME = "network.json";

  /** A larger file is a GeoJSON network that happens to have the same name. */
  private static final int MAX_BYTES = 4096;

  private ExportManifest() {}

  /** The digest of the provenance is listed under the manifest's own name. */
  static String formatJson(Provenance provenance, Map<String, String> digestsByFileName) {
    Map<String, String> digests = new TreeMap<>(digestsByFileName);
    digests.put(
        FILE_NAME,
        digestProvenance(provenance.direction().getExternalName(), provenance.schematic()));
    return "{\"direction\": \"%s\", \"schematic\": %b, \"sha256\": %s}\n"
        .formatted(
            provenance.direction().getExternalName(),
            provenance.schematic(),
            JsonMapper.shared().writeValueAsString(digests));
  }

  /** Whether the manifest beside the file records its present content. */
  static boolean isUnmodified(Path file) throws IOException {
    JsonNode json = parseFile(file.resolveSibling(FILE_NAME));
    JsonNode expected = json.path("sha256").path(file.getFileName().toString());
    return expected.isString()
        && Files.isRegularFile(file)
        && expected
            .asString()
            .equals(
                file.endsWith(FILE_NAME)
                    ? digestProvenance(
                        json.path("direction").asString(""),
                        json.path("schematic").asBoolean(false))
                    : digestFile(file));
  }

  /** All of the export's files, or none if any of them is modified or missing. */
  static Set<Path> listUnmodifiedExport(Path manifest) throws IOException {
    JsonNode digests = parseFile(manifest).path("sha256");
    Set<Path> files = new HashSet<>();
    for (String name : NetworkExporter.FILES) {
      if (digests.has(name)) {
        if (!isUnmodified(manifest.resolveSibling(name))) {
          return Set.of();
        }
        files.add(manifest.resolveSibling(name));
      }
    }
    return files;
  }

  static String digestFile(Path file) throws IOException {
    try (InputStream input = Files.newInputStream(file)) {
      MessageDigest digest = createDigest();
      input.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
      return HexFormat.of().formatHex(digest.digest());
    }
  }

  private static String digestProvenance(String direction, boolean schematic) {
    return HexFormat.of()
        .formatHex(createDigest().digest((direction + " " + schematic).getBytes(UTF_8)));
  }

  private static MessageDigest createDigest() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  /** A missing node for anything that cannot be a manifest. */
  private static JsonNode parseFile(Path manifest) throws IOException {
    if (!Files.isRegularFile(manifest) || Files.size(manifest) > MAX_BYTES) {
      return MissingNode.getInstance();
    }
    try {
      return JsonMapper.shared().readTree(Files.readAllBytes(manifest));
    } catch (JacksonException malformed) {
      return MissingNode.getInstance();
    }
  }

  /** Returns null if {@code source} is not a manifest. */
  public static @Nullable Provenance readProvenance(InputFile source) throws IOException {
    if (!source.path().endsWith(FILE_NAME) || Files.size(source.path()) > MAX_BYTES) {
      return null;
    }
    try (Reader reader = new TextFile(source).openReader()) {
      JsonNode json = JsonMapper.shared().readTree(reader);
      if (json.has("type")) {
        return null;
      }
      JsonNode schematic = json.path("schematic");
      for (FlowDirectionSource direction : FlowDirectionSource.values()) {
        if (direction.getExternalName().equalsIgnoreCase(json.path("direction").asString("given"))
            && (schematic.isBoolean() || schematic.isMissingNode())) {
          return new Provenance(direction, schematic.asBoolean(false));
        }
      }
      throw source.createException(
          "direction must be given, hydraulic or estimated, and schematic true or false");
    } catch (JacksonException e) {
      throw source.createException("it is not JSON: " + e.getOriginalMessage());
    }
  }
}

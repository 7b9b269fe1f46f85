package org.watergraph.ingest.export;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.geo.Line;
import org.watergraph.hydraulics.model.HydraulicModel;
import org.watergraph.hydraulics.model.Link;
import org.watergraph.ingest.inp.model.InpDocument;
import org.watergraph.ingest.inp.model.InpDocument.Annotation;
import org.watergraph.ingest.inp.model.InpDocument.Point;
import org.watergraph.ingest.inp.model.InpModelWriter;
import org.watergraph.model.Asset;
import org.watergraph.model.RecordStream;
import org.watergraph.simulation.network.AssembledNetwork;
import org.watergraph.simulation.network.DataGap;
import org.watergraph.simulation.network.ModelMapping;
import org.watergraph.simulation.network.RecordCollector;
import org.watergraph.simulation.network.StandaloneModelBuilder;

/** Writes the model that simulations use as an EPANET file, with longitudes and latitudes. */
public final class InpExporter {
  private static final String FILE_NAME = "network.inp";

  private InpExporter() {}

  /** Writes network.inp, and returns the values that it estimated. It replaces no other model. */
  public static List<DataGap> exportInp(RecordStream records, Path outputDirectory) {
    Map<String, Line> geometries = new HashMap<>();
    var collector = new RecordCollector(geometries::put);
    records.writeTo(collector);
    AssembledNetwork network = collector.assembleNetwork();
    ModelMapping mapping = network.mapping();
    if (mapping == null) {
      throw InvalidRequestException.forBadInput(
          "The registry has no complete hydraulic model. It lacks "
              + formatGaps(network.missing()));
    }
    try {
      writeFile(createDocument(mapping, geometries, network.estimated()), outputDirectory);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot write to " + outputDirectory + ": " + e, e);
    }
    return network.estimated();
  }

  public static String formatGaps(List<DataGap> gaps) {
    return gaps.stream().map(DataGap::formatText).collect(Collectors.joining("; "));
  }

  /** An earlier export is recognized by its checksum file, so that an edited model is kept. */
  private static void writeFile(InpDocument document, Path outputDirectory) throws IOException {
    Path file = Files.createDirectories(outputDirectory).resolve(FILE_NAME);
    Path checksumFile = outputDirectory.resolve("." + FILE_NAME + ".sha256");
    Path tempFile = outputDirectory.resolve("." + FILE_NAME + ".part");
    try {
      try (Writer writer = Files.newBufferedWriter(tempFile)) {
        InpModelWriter.writeDocument(document, writer);
      }
      if (Files.exists(file)
          && !(Files.exists(checksumFile)
              && Files.readString(checksumFile).equals(ExportManifest.digestFile(file)))) {
        throw InvalidRequestException.forBadInput(
            file
                + " exists and is not from an export, or has been edited since. Move it away, or"
                + " name another directory.");
      }
      Files.move(tempFile, file, REPLACE_EXISTING);
      Files.writeString(checksumFile, ExportManifest.digestFile(file));
    } finally {
      Files.deleteIfExists(tempFile);
    }
  }

  private static InpDocument createDocument(
      ModelMapping mapping, Map<String, Line> geometries, List<DataGap> estimated) {
    HydraulicModel model = StandaloneModelBuilder.buildModel(mapping);
    List<String> title =
        new ArrayList<>(List.of("Exported by WaterGraph. Coordinates are EPSG:4326."));
    if (!estimated.isEmpty()) {
      title.add("Estimated: " + formatGaps(estimated).replace(';', ','));
    }
    return new InpDocument(
        model,
        title,
        "LPS",
        IntStream.range(0, model.nodes().size())
            .mapToObj(node -> locateNode(mapping, node))
            .toList(),
        model.links().stream().map(link -> locateVertices(link, geometries)).toList());
  }

  private static Annotation locateNode(ModelMapping mapping, int node) {
    Asset asset = mapping.getNetwork().getAsset(mapping.getAsset(node));
    return createAnnotation(List.of(new Point(asset.lng(), asset.lat())));
  }

  private static Annotation locateVertices(Link link, Map<String, Line> geometries) {
    Line line = link instanceof Link.Pipe ? geometries.get(link.id()) : null;
    return line == null
        ? Annotation.EMPTY
        : createAnnotation(
            IntStream.range(1, line.getPointCount() - 1)
                .mapToObj(i -> new Point(line.getLng(i), line.getLat(i)))
                .toList());
  }

  private static Annotation createAnnotation(List<Point> points) {
    return new Annotation(0, 0, "", "", points);
  }
}

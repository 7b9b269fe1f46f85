package org.watergraph.ingest.inp.model;

import java.io.IOException;
import java.io.Reader;
import java.util.List;
import java.util.function.Consumer;
import org.watergraph.hydraulics.model.HydraulicModel;
import org.watergraph.hydraulics.model.Link;
import org.watergraph.hydraulics.model.Node;
import org.watergraph.ingest.format.CellText;
import org.watergraph.ingest.inp.model.InpFormatException.Effect;
import org.watergraph.ingest.inp.model.InpSections.Section;

/**
 * Reads an INP file into a metric model. It checks each line; the solver checks the model as a
 * whole. So elements with a repeated id, or with an undefined end node, pattern or curve, are kept.
 */
public final class InpModelReader {
  private InpModelReader() {}

  /** Reads a file, and throws {@link InpFormatException} at the first invalid line of the model. */
  public static InpDocument readDocument(Reader input) throws IOException {
    return readDocument(
        input,
        error -> {
          if (error.getEffect() != Effect.POINT_OMITTED) {
            throw error;
          }
        });
  }

  /** Reads a file. Each invalid line is passed to {@code errorHandler} and left out. */
  public static InpDocument readDocument(Reader input, Consumer<InpFormatException> errorHandler)
      throws IOException {
    var sections = new InpSections(input, errorHandler);
    var options = new OptionsParser(sections);
    var curves = new CurveTable(sections, options.flowUnit);
    ElementTable<Node> nodes = new NodeParser(sections, options, curves).nodes;
    ElementTable<Link> links = new LinkParser(sections, options, curves).links;
    var controls = new ControlParser(sections, options, nodes, links);
    sections.parseSection(Section.COORDINATES, line -> nodes.parsePoint(line, true));
    sections.parseSection(Section.VERTICES, line -> links.parsePoint(line, false));
    sections.parseSection(
        Section.TAGS, line -> (line.hasKeyword(0, "NODE") ? nodes : links).parseTag(line));
    var model =
        new HydraulicModel(
            nodes.elements,
            links.elements,
            curves.getPatterns(),
            curves.getUsedCurves(),
            controls.controls,
            controls.createRules(),
            options.createOptions(),
            options.createTimes());
    return new InpDocument(
        model,
        sections.getTitle(),
        options.flowUnit.name(),
        nodes.createAnnotations(),
        links.createAnnotations(),
        curves.hasPattern(options.defaultPatternId) ? options.defaultPatternId : null);
  }

  /** Returns the fields of one line of a file, without its comment. */
  public static List<String> splitFields(String line) {
    return InpLine.parseLine(0, CellText.normalizeText(line)).fields();
  }
}

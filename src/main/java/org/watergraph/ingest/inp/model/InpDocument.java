package org.watergraph.ingest.inp.model;

import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.watergraph.hydraulics.model.HydraulicModel;

/**
 * A model, and what its INP file says besides hydraulics.
 *
 * @param flowUnit the unit of the file that was read; a written file is always in LPS
 * @param nodeAnnotations one for each of the model's nodes, in their order
 * @param linkAnnotations one for each of the model's links, in their order
 * @param defaultPatternId the pattern that the reader gave to demands with none
 */
public record InpDocument(
    HydraulicModel model,
    List<String> title,
    String flowUnit,
    List<Annotation> nodeAnnotations,
    List<Annotation> linkAnnotations,
    @Nullable String defaultPatternId) {
  public InpDocument {
    title = List.copyOf(title);
    nodeAnnotations = List.copyOf(nodeAnnotations);
    linkAnnotations = List.copyOf(linkAnnotations);
  }

  /** A document with no default pattern. */
  public InpDocument(
      HydraulicModel model,
      List<String> title,
      String flowUnit,
      List<Annotation> nodeAnnotations,
      List<Annotation> linkAnnotations) {
    this(model, title, flowUnit, nodeAnnotations, linkAnnotations, null);
  }

  /** A document with no title, geometry, tags or comments. */
  public InpDocument(HydraulicModel model) {
    this(
        model,
        List.of(),
        "LPS",
        Collections.nCopies(model.nodes().size(), Annotation.EMPTY),
        Collections.nCopies(model.links().size(), Annotation.EMPTY));
  }

  /**
   * The description of a node or link.
   *
   * @param fieldCount the number of fields in its line; those that it omits have EPANET's defaults
   * @param tag empty if it has none
   * @param points a node's coordinates, if it has any, or a link's interior vertices
   */
  public record Annotation(
      int lineNumber, int fieldCount, String comment, String tag, List<Point> points) {
    public static final Annotation EMPTY = new Annotation(0, 0, "", "", List.of());

    public Annotation {
      points = List.copyOf(points);
    }
  }

  /** A position in the file's own coordinate system. */
  public record Point(double x, double y) {}
}

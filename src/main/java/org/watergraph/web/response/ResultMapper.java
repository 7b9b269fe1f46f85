package org.watergraph.web.response;

import java.util.List;
import org.watergraph.graph.GraphView;
import org.watergraph.trace.Element;

/** Maps one service result to JSON fields, and to the groups of its drawing and download. */
public interface ResultMapper {
  /** Returns the view that the result's handles belong to. */
  GraphView getView();

  void writeFields(GraphJsonWriter writer);

  List<ResultGroup> createGroups();

  /** Returns the failed or start elements, which identify the event in a file name. */
  default List<Element> listSubjects() {
    return List.of();
  }

  /** Throws if a part of the result failed, for a format that cannot say so. */
  default void requireComplete() {}

  default List<ResultGroup> createDownloadGroups() {
    return createGroups();
  }
}

package org.watergraph.service;

import org.watergraph.ingest.report.ImportReport;
import org.watergraph.replication.ReplicationPosition;

/** The report of an import, and the registry position at which it was computed. */
public record ImportPreview(ImportReport report, ReplicationPosition position) {

  /** A replace would overwrite any change since the preview. A merge or a refresh is recomputed. */
  public boolean isOutdatedAt(ReplicationPosition current, boolean isIncremental) {
    return !current.registry().equals(position.registry())
        || current.generation() != position.generation()
        || (!isIncremental && current.version() != position.version());
  }

  /** History and detail do not advance the position, so the reports are compared too. */
  public boolean matchesPreview(ImportPreview current, boolean isIncremental) {
    return !isOutdatedAt(current.position, isIncremental) && report.equals(current.report);
  }
}

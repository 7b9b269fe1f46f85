package org.watergraph.service;

import org.watergraph.ingest.PreparedImport;
import org.watergraph.ingest.report.ImportReport;
import org.watergraph.model.RecordStream;

/** Observes an import. Each method may throw to cancel it. */
public interface ImportListener {
  void onStep(String description);

  /** Called once, before anything is committed, even if {@code report} has errors. */
  void onReport(PreparedImport prepared, ImportReport report);

  /** Wraps the {@code records} that are about to be written to the registry. */
  RecordStream trackProgress(RecordStream records);
}

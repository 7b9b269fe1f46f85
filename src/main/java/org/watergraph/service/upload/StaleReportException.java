package org.watergraph.service.upload;

import org.watergraph.common.InvalidRequestException;

/** The report that a user confirmed no longer describes what the import would do. */
final class StaleReportException extends InvalidRequestException {
  StaleReportException() {
    super(
        Kind.CONFLICT,
        "Nothing was imported: the registry has changed since this report. Check the files again.");
  }
}

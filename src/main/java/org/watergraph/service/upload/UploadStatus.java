package org.watergraph.service.upload;

import org.jspecify.annotations.Nullable;
import org.watergraph.ingest.report.ImportReport;

/**
 * The state of an upload, and its report once it has been checked.
 *
 * @param revision counts the checks, and so identifies the report
 * @param options those of the last check
 * @param stale whether it failed because the registry changed after the check
 * @param backup the file that holds the records that a replace overwrote
 */
public record UploadStatus(
    String id,
    String state,
    int revision,
    ImportOptionsRequest options,
    String registry,
    boolean stale,
    @Nullable String backup,
    @Nullable String progress,
    @Nullable String error,
    @Nullable ImportReport report) {}

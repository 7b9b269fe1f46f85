// Import tool: upload, validate, confirm. The registry is unchanged until the confirmation.

/** @import { ImportReport, Upload } from "../../model/types.js" */
/** @import { Child } from "../../ui/dom.js" */
/** @import { Refresh, Tool, ToolResult } from "../tool.js" */

import { ApiError, fetchJson, sendRequest } from "../../api/client.js";
import { status } from "../../api/status.js";
import { hasPermission } from "../../api/user.js";
import { text } from "../../i18n/catalog.js";
import { bringIntoView } from "../../map/map.js";
import { navigateTo, Query } from "../../model/url-state.js";
import { downloadFile } from "../../panels/downloads.js";
import * as ui from "../../ui/components.js";
import { createElement } from "../../ui/dom.js";
import { createModeSelector, createOptionsForm, getMode, hasUncheckedOptions } from "./options.js";
import { createReportOverlay, describeRefresh, describeReplace, renderReport } from "./report.js";

const messages = text.import;
const INITIAL_QUERY = new Query("import");

/** @type {ToolResult | undefined} the upload's progress or error */
let uploadResult;

/** @type {XMLHttpRequest | undefined} the latest upload; a newer one aborts it */
let latestRequest;

/** @type {string | undefined} the upload whose last confirmation returned 409 */
let rejectedUploadId;

/** @type {Tool} */
export const importTool = {
  renderControls(query, refresh) {
    if (!status.registry.importable) return ui.createNotice("info", messages.disabled);
    if (!hasPermission("import")) return ui.createNotice("info", text.errors[403]);
    if (query.get("upload")) {
      return createElement(
        "header",
        { className: "panel-header" },
        createElement("h2", { className: "title secondary" }, messages.title),
        ui.createRemoveButton(text.close, INITIAL_QUERY),
      );
    }
    const onFiles = (/** @type {File[]} */ files) => uploadFiles(files, refresh);
    const picker = ui.createFilePicker(messages.chooseFiles, onFiles, { multiple: true });
    return [ui.createIntro(messages), picker, ui.createNote(messages.formats)];
  },

  async executeQuery(query, signal, refresh) {
    const id = query.get("upload");
    if (!id) return uploadResult;
    const path = `import/${encodeURIComponent(id)}`;
    /** @type {Upload} */
    const uploadStatus = await fetchJson({ path }, signal);
    const { state, progress, error, report } = uploadStatus;
    const discard = ui.createTaskButton(messages.discard, async () => {
      await sendRequest({ path, method: "DELETE" });
      if (status.extent) bringIntoView(status.extent);
      navigateTo(INITIAL_QUERY);
    });
    if (signal.aborted) return undefined;
    const checkAgain = (/** @type {object} */ options) => checkUpload(path, options).then(refresh);
    const renderOptions = () => createOptionsForm(uploadStatus, !report?.ok, checkAgain);
    switch (state) {
      case "checking":
        return { pending: true, body: [renderProgress(messages.checking, progress), discard] };
      case "loading":
        return { pending: true, body: renderProgress(messages.loading, progress) };
      case "loaded":
        return { focus: report?.extent, body: renderCompletion(path, uploadStatus) };
      default:
        return {
          overlay: report && createReportOverlay(report),
          focus: report?.schematic ? undefined : report?.extent,
          body: [
            ui.createHeadline(report?.ok && !error ? messages.ready : messages.notReady),
            createModeSelector(uploadStatus, checkAgain),
            error && ui.createNotice("error", uploadStatus.stale ? messages.staleReport : error),
            report
              ? renderReport(report, [
                  renderConfirmation(path, uploadStatus, report, discard, refresh),
                  renderOptions(),
                ])
              : [discard, renderOptions()],
          ],
        };
    }
  },
};

/**
 * Uploads `files` for validation. Uses XMLHttpRequest, because `fetch` reports no upload progress.
 * @param {File[]} files
 * @param {Refresh} refresh
 */
export function uploadFiles(files, refresh) {
  navigateTo(INITIAL_QUERY);
  if (!status.registry.importable || !files.length) return;
  const form = new FormData();
  for (const file of files) form.append("files", file);
  const progressBar = createElement("progress", { value: 0 });
  const request = Object.assign(new XMLHttpRequest(), { responseType: "json" });
  request.upload.onprogress = ({ loaded, total }) =>
    Object.assign(progressBar, { value: loaded, max: total });
  const previousRequest = latestRequest;
  latestRequest = request;
  previousRequest?.abort();
  request.onloadend = () => {
    if (request !== latestRequest) return;
    const { status, response } = request;
    if (status === 202) {
      uploadResult = undefined;
      const reportQuery = INITIAL_QUERY.withParam("upload", response.id);
      // The user may have opened another report meanwhile, and be about to confirm it.
      if (Query.parse(location.hash).get("upload")) {
        uploadResult = {
          body: ui.createButtonRow(ui.createQueryButton(messages.openReport, reportQuery)),
        };
      } else {
        navigateTo(reportQuery);
      }
    } else {
      uploadResult = { body: ui.createErrorNotice(new ApiError(status, response?.detail)) };
      refresh();
    }
  };
  request.open("POST", "api/import");
  request.send(form);
  uploadResult = { body: [ui.createHeadline(messages.uploading(files.length)), progressBar] };
  refresh();
}

/** @param {string} path @param {object} options */
function checkUpload(path, options) {
  rejectedUploadId = undefined;
  return sendRequest({ path: `${path}/check`, body: options });
}

/** @param {string} title @param {string | undefined} progress */
function renderProgress(title, progress) {
  return [ui.createHeadline(title), createElement("progress"), ui.createNote(progress)];
}

/**
 * Returns the effects of the import, and the confirm and discard buttons.
 * @param {string} path
 * @param {Upload} uploadStatus
 * @param {ImportReport} report
 * @param {Child} discard
 * @param {Refresh} refresh
 */
function renderConfirmation(path, uploadStatus, report, discard, refresh) {
  if (!report.ok) return [ui.createNote(messages.fixErrorsHint), ui.createButtonRow(discard)];
  if (uploadStatus.state === "failed") {
    const checkAgain = () => checkUpload(path, uploadStatus.options).then(refresh);
    return ui.createButtonRow(
      ui.createTaskButton(messages.refreshReport, checkAgain, { variant: "primary" }),
      discard,
    );
  }
  const mode = getMode(uploadStatus);
  const confirmImport = async () => {
    if (hasUncheckedOptions(uploadStatus)) throw new ApiError(409, messages.uncheckedOptions);
    const body = { mode, revision: uploadStatus.revision };
    // After a 409, the upload's status identifies what changed: the registry or the report.
    await sendRequest({ path: `${path}/confirm`, body }).catch((error) => {
      if (error.status !== 409) throw error;
      rejectedUploadId = uploadStatus.id;
    });
    await refresh();
  };
  const confirm = ui.createTaskButton(messages[mode], confirmImport, {
    variant: "primary",
  });
  return [
    rejectedUploadId === uploadStatus.id && ui.createNotice("error", messages.reportChanged),
    report.refresh && describeRefresh(report.refresh),
    report.replace && describeReplace(report.replace),
    ui.createNote(messages.targetRegistry(uploadStatus.registry)),
    createSkippedNotice(path, report),
    ui.createButtonRow(confirm, discard),
  ];
}

/** @param {string} path @param {Upload} uploadStatus */
function renderCompletion(path, { report, registry, backup }) {
  return [
    ui.createHeadline(report && messages.completed(report.assets, report.pipes)),
    ui.createNote(messages.targetRegistry(registry)),
    backup && ui.createNote(messages.backupWritten(backup)),
    report && createSkippedNotice(path, report),
    ui.createButtonRow(
      ui.createQueryButton(messages.explore, new Query("explore"), { variant: "primary" }),
      ui.createQueryButton(messages.importMore, INITIAL_QUERY),
    ),
  ];
}

/** @param {string} path @param {ImportReport} report */
function createSkippedNotice(path, { skipped: skippedCount }) {
  const saveFile = () => downloadFile({ path: `${path}/skipped` }, "skipped-rows.csv");
  return (
    skippedCount > 0 &&
    ui.createNotice(
      "warning",
      messages.skipped(skippedCount),
      ui.createTaskButton(messages.downloadSkipped, saveFile),
    )
  );
}

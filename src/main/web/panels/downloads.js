/** @import { ApiRequest } from "../api/client.js" */

import { sendRequest, withParams } from "../api/client.js";
import { status } from "../api/status.js";
import { sleep } from "../api/timers.js";
import { text } from "../i18n/catalog.js";
import { createButton, createButtonRow, createTaskButton } from "../ui/components.js";
import { createElement } from "../ui/dom.js";

/**
 * Returns the buttons that print a result, download it or copy its URL.
 * @param {ApiRequest | Promise<ApiRequest>} download
 * @param {boolean} printable
 */
export function createExportActions(download, printable) {
  const fileButtons = Object.entries({ csv: "CSV", geojson: "GeoJSON" }).map(([format, label]) => {
    const saveFile = async () => {
      const request = await download;
      const names = String(status.registry.available);
      return downloadFile(
        withParams(request, { format, names }),
        `watergraph-${request.path}.${format}`,
      );
    };
    return createTaskButton(label, saveFile, { variant: "borderless", icon: "download" });
  });
  const copyUrl = async () => {
    await navigator.clipboard.writeText(location.href);
    copyButton.lastChild?.replaceWith(text.copied);
    await sleep(1500);
    copyButton.lastChild?.replaceWith(text.copyLink);
  };
  const copyButton = createButton(text.copyLink, copyUrl, { variant: "borderless", icon: "link" });
  const printButton =
    printable &&
    createButton(text.break.print, () => print(), { variant: "borderless", icon: "print" });
  return createButtonRow(printButton, fileButtons, isSecureContext && copyButton);
}

/**
 * Saves the response only after it is complete, so a failure leaves no partial file.
 * @param {ApiRequest} request
 * @param {string} [name] by default, the file name that the server gives
 */
export async function downloadFile(request, name) {
  const response = await sendRequest(request);
  const disposition = response.headers.get("Content-Disposition");
  const encodedName = disposition?.match(/filename\*=UTF-8''([^;]+)/)?.[1] ?? "";
  saveBlob(await response.blob(), name ?? decodeURIComponent(encodedName));
}

/** @param {Blob} blob @param {string} fileName */
export function saveBlob(blob, fileName) {
  const href = URL.createObjectURL(blob);
  createElement("a", { href, download: fileName }).click();
  sleep(60_000).then(() => URL.revokeObjectURL(href));
}

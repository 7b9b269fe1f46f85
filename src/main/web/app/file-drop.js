import { getElement } from "../ui/dom.js";

/**
 * Calls `onFiles` with the files that are dropped anywhere on the page.
 * @param {(files: File[]) => void} onFiles
 */
export function initFileDrop(onFiles) {
  const dropZone = getElement("drop-zone");
  addEventListener("dragenter", ({ dataTransfer }) => {
    if (dataTransfer?.types.includes("Files")) dropZone.hidden = false;
  });
  dropZone.ondragover = (event) => event.preventDefault();
  dropZone.ondragleave = () => {
    dropZone.hidden = true;
  };
  addEventListener("drop", async (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    dropZone.hidden = true;
    const items = [...event.dataTransfer.items].map((item) => {
      const entry = item.webkitGetAsEntry();
      return entry ? listFiles(entry) : (item.getAsFile() ?? []);
    });
    onFiles((await Promise.all(items)).flat());
  });
}

/**
 * Returns the file of `entry`, or all files under it if it is a directory.
 * @param {FileSystemEntry} entry
 * @returns {Promise<File[]>}
 */
async function listFiles(entry) {
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    return [await new Promise((resolve, reject) => file.file(resolve, reject))];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  for (;;) {
    /** @type {FileSystemEntry[]} one batch, of at most 100 entries in Chromium */
    const entries = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!entries.length) return files;
    files.push(...(await Promise.all(entries.map(listFiles))).flat());
  }
}

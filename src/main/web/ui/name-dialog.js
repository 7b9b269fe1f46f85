import { getDeclaredName, setDeclaredName, user } from "../api/user.js";
import { text } from "../i18n/catalog.js";
import { createButton, createButtonRow, createNote } from "./components.js";
import { createElement } from "./dom.js";

let wasRequested = false;

/** Asks for the user's name if none is known, at most once per page load. */
export async function requestName() {
  if (user.name || getDeclaredName() || wasRequested) return;
  wasRequested = true;
  await showNameDialog();
}

/** Resolves when the dialog closes, whether or not a name was saved. */
export function showNameDialog() {
  const messages = text.account;
  const input = createElement("input", {
    value: getDeclaredName() ?? "",
    required: true,
    pattern: ".*\\S.*",
    maxLength: 100,
    autocomplete: "name",
  });
  /** @type {HTMLDialogElement} */
  const dialog = createElement(
    "dialog",
    { className: "name-dialog", ariaLabel: messages.name },
    createElement(
      "form",
      {
        className: "account-form",
        method: "dialog",
        onsubmit: () => setDeclaredName(input.value.trim()),
      },
      createElement("label", {}, messages.name, input),
      createNote(messages.nameHint),
      createButtonRow(
        createElement("button", { className: "button primary" }, messages.saveName),
        createButton(messages.skipName, () => dialog.close()),
      ),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.remove());
  });
}

// The app bar's account menu, and the controls that depend on the user's permissions.

/** @import { ApiError } from "../api/client.js" */

import { status } from "../api/status.js";
import {
  getDeclaredName,
  hasPermission,
  loadUser,
  openLoginPage,
  signOut,
  user,
} from "../api/user.js";
import { text } from "../i18n/catalog.js";
import { flushQueue } from "../tools/incidents/queue-notice.js";
import { createButton, createButtonRow, createTaskButton } from "../ui/components.js";
import { createElement, createSvgElement, getElement, setChildren } from "../ui/dom.js";
import { showNameDialog } from "../ui/name-dialog.js";

const USER_ICON_PATH = "M8 8a4 4 0 1 0 8 0 4 4 0 1 0-8 0M4 21a8 7 0 0 1 16 0";

/** The HTTP status of the last failed status request; undefined after a successful one. */
let errorStatus = /** @type {number | undefined} */ (undefined);

/** Resolves once the user is loaded, or the request has failed. */
export function initAccountMenu() {
  addEventListener("namechange", renderMenu);
  // Another tab may have signed in as a different user.
  document.addEventListener("visibilitychange", () => document.hidden || refreshUser());
  return refreshUser();
}

/** @param {ApiError} [error] set if the status request failed */
export function renderAccess(error) {
  const hasChanged = error?.status !== errorStatus;
  errorStatus = error?.status;
  renderImportTab();
  if (hasChanged) refreshUser();
}

async function refreshUser() {
  await loadUser().catch(() => {}); // The status line reports connection and login errors.
  renderImportTab();
  renderMenu();
}

function renderImportTab() {
  getElement("tab-import").hidden = !status?.registry.importable || !hasPermission("import");
}

function renderMenu() {
  const messages = text.account;
  const container = getElement("account");
  if (errorStatus === 401) {
    setChildren(container, createButton(messages.signIn, openLoginPage, { variant: "small" }));
    return;
  }
  const name = user.name ?? getDeclaredName();
  const menu = createElement(
    "div",
    { id: "account-menu", popover: "auto" },
    createElement("b", {}, name ?? messages.anonymous),
    name && (user.self_declared || !user.name) && createElement("small", {}, messages.selfDeclared),
    createElement("p", {}, messages.permissions[user.permissions.at(-1) ?? "read"]),
    createButtonRow(
      !user.name && createButton(name ? messages.changeName : messages.enterName, showNameDialog),
      user.login === "session" && createTaskButton(messages.signOut, flushAndSignOut),
    ),
  );
  const button = createElement(
    "button",
    { id: "account-button", type: "button", title: messages.title, popoverTargetElement: menu },
    createSvgElement(
      "svg",
      { viewBox: "0 0 24 24", class: "icon", "aria-hidden": "true" },
      createSvgElement("path", { d: USER_ICON_PATH }),
    ),
    name && createElement("span", {}, name),
  );
  setChildren(container, button, menu);
}

/** Sends the queued operations first, so that they are not logged under the next user's name. */
async function flushAndSignOut() {
  await flushQueue();
  await signOut();
}

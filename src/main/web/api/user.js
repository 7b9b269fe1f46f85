// The current user. The last one is stored, so that the page keeps its controls while offline; the
// server enforces the permissions.

import { fetchJson } from "./client.js";
import { clearSavedResults } from "./saved-results.js";

/**
 * @typedef {"read" | "operate" | "import"} Permission
 * @typedef {{name?: string, self_declared?: boolean, permissions: Permission[],
 *   login?: "none" | "session" | "header"}} User
 */

const USER_KEY = "user";
const NAME_KEY = "name";

/** The page waits for the user, and must start on a weak signal too. */
const LOAD_TIMEOUT_MS = 10_000;

/** @type {User} */
export let user = JSON.parse(globalThis.window?.localStorage.getItem(USER_KEY) ?? "null") ?? {
  permissions: [],
};

export async function loadUser() {
  user = await fetchJson({ path: "user" }, AbortSignal.timeout(LOAD_TIMEOUT_MS));
  localStorage.setItem(USER_KEY, JSON.stringify(user));
}

/** @param {Permission} permission */
export function hasPermission(permission) {
  return user.permissions.includes(permission);
}

/** Returns the name to send as a request's `user`, unless the server knows the user's name. */
export function getDeclaredName() {
  return user.name ? undefined : (localStorage.getItem(NAME_KEY) ?? undefined);
}

/** @param {string} name */
export function setDeclaredName(name) {
  localStorage.setItem(NAME_KEY, name);
  dispatchEvent(new Event("namechange"));
}

/** Ends the session, at the issuer too, and opens the sign-in page. */
export async function signOut() {
  const response = await fetchJson({ path: "session", method: "DELETE" });
  for (const key of [USER_KEY, NAME_KEY]) localStorage.removeItem(key);
  await clearSavedResults();
  location.assign(response.issuer_logout_url ?? "login?state=signed-out");
}

/** Opens the sign-in page, which returns to the current URL. */
export function openLoginPage() {
  const params = new URLSearchParams({ next: location.pathname + location.search });
  location.assign(`login?${params}${location.hash}`);
}

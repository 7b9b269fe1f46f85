// The sign-in page. It loads before any login, so it imports only what the server leaves public.

import { switchLanguage, text } from "../i18n/catalog.js";
import { language } from "../i18n/format.js";
import { createElement, getElement, setChildren } from "../ui/dom.js";

const ISSUER_URL = "oauth2/authorization/oidc";
const RETURN_URL_KEY = "returnUrl";

const messages = text.account;
const params = new URLSearchParams(location.search);

document.documentElement.lang = language;
initPage().catch(() => showMessage("error", messages.disconnected));

async function initPage() {
  const state = params.get("state");
  const next = params.get("next");
  const requestedLanguage = new URLSearchParams(next?.split("?")[1]).get("lang");
  if (requestedLanguage && !params.has("lang")) {
    params.set("lang", requestedLanguage);
    return location.replace(`login?${params}${location.hash}`);
  }
  if (next) sessionStorage.setItem(RETURN_URL_KEY, next + location.hash);
  if (state === "signed-in") return openReturnUrl();

  const { password, issuer } = await (await fetch("login/methods.json")).json();
  if (next && !password) return location.replace(ISSUER_URL);
  setChildren(
    getElement("login-language"),
    createActionButton(messages.otherLanguage, "borderless", switchLanguage),
  );
  if (state === "denied") return renderDenied();
  if (state === "signed-out") showMessage("info", messages.signedOut);
  if (state === "failed") showMessage("error", messages.issuerFailed);
  if (state === "unavailable") showMessage("error", messages.issuerUnavailable);
  setChildren(
    getElement("login-methods"),
    issuer && createActionButton(messages.useIssuer, "primary", () => location.assign(ISSUER_URL)),
    password && createPasswordForm(issuer ? "" : "primary"),
  );
}

/** Shows which role the user lacks, and lets them sign out to use another account. */
async function renderDenied() {
  const { detail } = await (await fetch("api/user")).json();
  showMessage("error", messages.denied, detail);
  const signOut = async () => {
    const response = await (await fetch("api/session", { method: "DELETE" })).json();
    location.assign(response.issuer_logout_url ?? "login?state=signed-out");
  };
  setChildren(getElement("login-methods"), createActionButton(messages.signOut, "", signOut));
}

/** @param {string} variant of the submit button */
function createPasswordForm(variant) {
  const name = createElement("input", {
    name: "name",
    required: true,
    pattern: ".*\\S.*",
    maxLength: 100,
    autocomplete: "username",
    value: localStorage.getItem("name") ?? "",
  });
  const password = createElement("input", {
    name: "password",
    type: "password",
    required: true,
    autocomplete: "current-password",
  });
  const submit = createElement("button", { className: `button ${variant}` }, messages.signIn);
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    submit.disabled = true;
    const error = await signIn(name.value.trim(), password.value.trim());
    submit.disabled = false;
    if (!error) return openReturnUrl();
    showMessage("error", error);
    password.select();
  };
  return createElement(
    "form",
    { className: "account-form", method: "post", onsubmit },
    createElement("label", {}, messages.name, name),
    createElement("small", {}, messages.nameHint),
    createElement("label", {}, messages.password, password),
    submit,
  );
}

/**
 * Resolves to an error message, or to undefined on success.
 * @param {string} name
 * @param {string} password
 */
async function signIn(name, password) {
  const credentials = new TextEncoder().encode(`${encodeURIComponent(name)}:${password}`);
  const response = await fetch("api/session", {
    method: "POST",
    headers: {
      Authorization: `Basic ${btoa(String.fromCharCode(...credentials))}`,
      "Content-Type": "application/json",
    },
    body: JSON.stringify({ name }),
  }).catch(() => undefined);
  if (!response) return messages.disconnected;
  if (response.ok) return localStorage.setItem("name", name);
  if (response.status === 401) return messages.wrongPassword;
  if (response.status === 429)
    return messages.throttled(Number(response.headers.get("Retry-After")));
  return (await response.json().catch(() => ({}))).detail ?? messages.disconnected;
}

/** Opens the page that required the login. Any link can set `next`, so its origin is checked. */
function openReturnUrl() {
  const url = URL.parse(sessionStorage.getItem(RETURN_URL_KEY) ?? "./", location.href);
  sessionStorage.removeItem(RETURN_URL_KEY);
  if (url?.searchParams.has("lang") && params.has("lang")) url.searchParams.set("lang", language);
  const isLocal = url?.href.startsWith(`${location.origin}/`);
  location.replace(url && isLocal ? url : "./");
}

/**
 * @param {string} label
 * @param {string} variant
 * @param {() => unknown} onclick
 */
function createActionButton(label, variant, onclick) {
  return createElement(
    "button",
    { className: `button ${variant}`, type: "button", onclick },
    label,
  );
}

/**
 * @param {"info" | "error"} severity
 * @param {string} message
 * @param {string} [detail]
 */
function showMessage(severity, message, detail) {
  setChildren(
    getElement("login-message"),
    createElement(
      "div",
      { className: `notice ${severity}` },
      message,
      detail && createElement("small", {}, detail),
    ),
  );
}

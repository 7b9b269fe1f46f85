// The printable notice to customers. While its dialog is open, it is printed instead of the page.

/** @import { ApiRequest } from "../api/client.js" */

import { fetchCustomers } from "../api/customers.js";
import { text } from "../i18n/catalog.js";
import { en } from "../i18n/en/index.js";
import { es } from "../i18n/es/index.js";
import { language } from "../i18n/format.js";
import { listStreets } from "../model/customers.js";
import { createButton, createButtonRow } from "../ui/components.js";
import { createElement, setChildren } from "../ui/dom.js";
import { toLocalInputValue } from "../ui/form-dialog.js";

/**
 * @typedef {{start?: string, end?: string, planned?: boolean}} EventTimes ISO instants
 * @typedef {{kind: "break" | "planned" | "outage", start: string, end: string, streets: string,
 *   contact: string}} NoticeValues
 */

const messages = text.people.notice;

const NOTICE_TEXTS = { en: en.people.noticeText, es: es.people.noticeText };
const CONTACT_KEY = "noticeContact";

/** The streets are a sample of a large outage, and the notice says only that it includes them. */
const [MAX_SAMPLED_CUSTOMERS, MAX_STREETS] = [2000, 20];

/**
 * @param {ApiRequest} request the outage or isolation that the notice is for
 * @param {EventTimes} times
 */
export async function openNoticeDialog(request, { start, end, planned = Boolean(start && end) }) {
  const { customers } = await fetchCustomers(request, MAX_SAMPLED_CUSTOMERS);
  const streets = listStreets(customers).slice(0, MAX_STREETS).toSorted(Intl.Collator().compare);
  const unplannedKind = request.path === "isolate" ? "break" : "outage";
  const fields = {
    kind: createSelect(messages.kinds, planned ? "planned" : unplannedKind),
    language: createSelect(
      { en: "English", es: "Español", "en,es": "English + Español" },
      language,
    ),
    start: createTimeInput(start),
    end: createTimeInput(end),
    streets: createElement("textarea", { value: streets.join(", "), rows: 3 }),
    contact: createElement("input", { value: localStorage.getItem(CONTACT_KEY) ?? "" }),
  };
  const notice = createElement("div", { id: "customer-notice" });

  const renderNotice = () => {
    const values = /** @type {NoticeValues} */ (
      Object.fromEntries(Object.entries(fields).map(([key, { value }]) => [key, value.trim()]))
    );
    fields.start.required = fields.end.required = values.kind === "planned";
    const isReversed = values.start && values.end && values.end <= values.start;
    fields.end.setCustomValidity(isReversed ? messages.endBeforeStart : "");
    const languages = /** @type {("en" | "es")[]} */ (fields.language.value.split(","));
    setChildren(
      notice,
      languages.map((tag) => createNoticePage(tag, values)),
    );
  };

  /** @param {Event} event */
  const printNotice = (event) => {
    event.preventDefault();
    localStorage.setItem(CONTACT_KEY, fields.contact.value);
    print();
  };

  const dialog = createElement("dialog", { className: "form-dialog", ariaLabel: messages.title });
  const labels = new Map(Object.entries(messages.fields));
  dialog.append(
    createElement(
      "form",
      { className: "notice-form", oninput: renderNotice, onsubmit: printNotice },
      createElement("h2", { className: "title" }, messages.title),
      Object.entries(fields).map(([key, field]) =>
        createElement("label", {}, createElement("span", {}, labels.get(key)), field),
      ),
      createButtonRow(
        createButton(text.close, () => dialog.close()),
        createElement("button", { className: "button primary" }, messages.print),
      ),
    ),
  );
  dialog.onclose = () => {
    dialog.remove();
    notice.remove();
  };
  renderNotice();
  document.body.append(dialog, notice);
  dialog.showModal();
}

/**
 * A notice is posted in public, so it has no name, house number, account or customer's phone.
 * @param {"en" | "es"} tag
 * @param {NoticeValues} values
 */
function createNoticePage(tag, { kind, start, end, streets, contact }) {
  const texts = NOTICE_TEXTS[tag];
  const locale = navigator.languages.find((other) => other.startsWith(tag)) ?? `${tag}-US`;
  const { format } = new Intl.DateTimeFormat(locale, { dateStyle: "full", timeStyle: "short" });
  const facts = [
    [texts.start, start && format(new Date(start))],
    [texts.end, end ? format(new Date(end)) : texts.unknownEnd],
    [texts.streets, streets],
    [texts.contact, contact],
  ].filter(([, value]) => value);
  const advice = [kind === "planned" && texts.storeWater, ...texts.advice].filter(Boolean);
  return createElement(
    "article",
    { lang: tag },
    createElement("h1", {}, texts[kind].title),
    createElement("p", {}, texts[kind].summary),
    createElement(
      "dl",
      {},
      facts.map(([label, value]) => [
        createElement("dt", {}, label),
        createElement("dd", {}, value),
      ]),
    ),
    createElement(
      "ul",
      {},
      advice.map((line) => createElement("li", {}, line)),
    ),
    createElement("footer", {}, texts.issued(format(new Date()))),
  );
}

/** @param {Record<string, string>} labels by value @param {string} selectedValue */
function createSelect(labels, selectedValue) {
  const options = Object.entries(labels).map(([value, label]) =>
    createElement("option", { value, selected: value === selectedValue }, label),
  );
  return createElement("select", {}, options);
}

/** @param {string | undefined} instant */
function createTimeInput(instant) {
  const value = instant ? toLocalInputValue(new Date(instant)) : "";
  return createElement("input", { type: "datetime-local", value });
}

// The customers that an outage or an isolation affects: their list, its download and the notice.

/** @import { Contact, Customer, CustomerList } from "../model/customers.js" */
/** @import { ApiRequest } from "../api/client.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { EventTimes } from "./customer-notice.js" */
/** @import { Simulation } from "./pressure/findings.js" */

import { MAX_ROWS, withParams } from "../api/client.js";
import { fetchCustomers } from "../api/customers.js";
import { waitWithTimeout } from "../api/timers.js";
import { text } from "../i18n/catalog.js";
import { formatNumber } from "../i18n/format.js";
import { parsePhone } from "../model/customers.js";
import { toAssetTarget } from "../model/target.js";
import * as ui from "../ui/components.js";
import { createElement, setChildren, updateChildren } from "../ui/dom.js";
import { openNoticeDialog } from "./customer-notice.js";
import { downloadFile } from "./downloads.js";
import { createList, createRow, createSection, createTargetButton } from "./lists.js";
import { formatProperties } from "./property-count.js";

const messages = text.people;

/** Rows that are visible without expanding the list. */
const VISIBLE_ROW_COUNT = 5;

const REASON_LABELS = new Map(Object.entries(messages.reasons));

/**
 * Returns the panel. Contact details come from the registry, so after a timeout it is filled later.
 * @param {object} options
 * @param {ApiRequest} options.request an outage or an isolation
 * @param {AbortSignal} options.signal
 * @param {Promise<Simulation>} [options.simulation] adds the customers on low pressure
 * @param {EventTimes} [options.times] the notice's initial values
 */
export async function createCustomerPanel({ request, signal, simulation, times = {} }) {
  const panel = createElement(
    "div",
    { id: "customers", tabIndex: -1 },
    ui.createNote(text.loading),
  );
  // The list, the download and the notice must cover the same customers.
  const completeRequest = Promise.resolve(simulation).then((result) =>
    result?.state === "completed" && result.lowLayer ? result.request : request,
  );

  /** @param {ApiRequest} listRequest */
  const loadList = async (listRequest) => {
    const content = await fetchCustomers(listRequest, MAX_ROWS, signal).then(
      (list) => renderList(list, completeRequest, times),
      (error) => [
        ui.createNote(messages.unavailable),
        ui.createErrorNotice(error, () => completeRequest.then(loadList)),
      ],
    );
    if (!signal.aborted) updateChildren(panel, content);
  };

  const loaded = loadList(request);
  loaded
    .then(() => completeRequest)
    .then((next) => (next === request ? undefined : loadList(next)));
  await waitWithTimeout(loaded);
  return panel;
}

/**
 * Returns the label-value pairs of an asset's contact details.
 * @param {Contact} contact
 * @returns {[string, Child][]}
 */
export function listContactDetails({ address, account, phone, properties }) {
  return [
    [messages.address, address],
    [messages.account, account],
    [messages.phone, phone && createPhoneLinks(phone)],
    [messages.propertyCount, properties !== undefined && formatNumber(properties)],
  ];
}

/**
 * @param {CustomerList} list
 * @param {Promise<ApiRequest>} request
 * @param {EventTimes} times
 */
function renderList({ count, properties, customers }, request, times) {
  if (count === 0) return undefined;
  const downloadList = async () =>
    downloadFile(withParams(await request, { format: "csv", rows: "customers" }));
  const openNotice = async () => openNoticeDialog(await request, times);
  const rows = customers.map(createCustomerRow);
  const hiddenCount = count - VISIBLE_ROW_COUNT;
  const propertyTotal = formatProperties({ customers: count, properties });
  return createSection(
    messages.title,
    { count, open: true },
    ui.createButtonRow(
      ui.createTaskButton(messages.download, downloadList, { variant: "small", icon: "download" }),
      ui.createTaskButton(messages.notice.open, openNotice, { variant: "small", icon: "print" }),
    ),
    propertyTotal && ui.createNote(`${text.customers(count)} · ${propertyTotal}`),
    createList(rows.slice(0, VISIBLE_ROW_COUNT)),
    hiddenCount > 0 &&
      createSection(
        messages.others,
        { count: hiddenCount },
        createList(rows.slice(VISIBLE_ROW_COUNT), hiddenCount),
      ),
  );
}

/** @param {Customer} customer */
function createCustomerRow({ id, name, reason, critical, address, phone, properties }) {
  const button = createTargetButton(toAssetTarget(id));
  setChildren(
    button,
    createElement("b", {}, name ?? id),
    " ",
    name && createElement("span", { className: "name" }, id),
  );
  const details = [
    REASON_LABELS.get(reason) ?? reason,
    formatProperties({ customers: 1, properties }),
  ];
  return createRow(
    createElement(
      "div",
      {},
      button,
      address && createElement("p", {}, address),
      createElement(
        "small",
        {},
        critical && [createElement("em", { className: "tag" }, messages.critical), " "],
        details.filter(Boolean).join(" · "),
      ),
    ),
    phone && createPhoneLinks(phone),
  );
}

/** @param {string} phone */
function createPhoneLinks(phone) {
  return createElement(
    "span",
    { className: "phone" },
    parsePhone(phone).map(({ label, url }) =>
      url ? createElement("a", { href: url }, label) : label,
    ),
  );
}

// Main break tool: shows the isolation plan, and edits its breaks, stuck valves and back-feeds.

/** @import { Target } from "../../model/target.js" */
/** @import { BackFeed, Drawing, Isolation } from "../../model/types.js" */
/** @import { Choice } from "../../model/url-state.js" */
/** @import { Marker } from "../../map/markers.js" */
/** @import { Child } from "../../ui/dom.js" */
/** @import { SheetContent } from "./crew-sheet.js" */
/** @import { Plan } from "./plan.js" */
/** @import { Tool } from "../tool.js" */

import { text } from "../../i18n/catalog.js";
import { withSettings } from "../../model/simulation-settings.js";
import { includesTarget } from "../../model/target.js";
import { Query, toParam, toTarget } from "../../model/url-state.js";
import { createCustomerPanel } from "../../panels/customers.js";
import {
  createAssetSection,
  createList,
  createRow,
  createSection,
  createTargetButton,
} from "../../panels/lists.js";
import {
  createLocationDetails,
  createOfflineNotice,
  findLocation,
} from "../../panels/location-labels.js";
import {
  createOutageSections,
  createOutageStats,
  formatCustomersOut,
} from "../../panels/outage-summary.js";
import {
  createPressurePanel,
  getDownloadRequest,
  withLowPressure,
} from "../../panels/pressure/pressure-panel.js";
import { appendProperties } from "../../panels/property-count.js";
import * as ui from "../../ui/components.js";
import { createElement } from "../../ui/dom.js";
import { createBadge } from "../../ui/icons.js";
import { createSaveActions } from "../incidents/lifecycle-dialogs.js";
import { createRequest, hasBreak, loadBreak } from "./break-data.js";
import { createCrewSheet, listRestrictionRows } from "./crew-sheet.js";
import {
  diffIsolations,
  formatSourcesWarning,
  MAX_LISTED_IDS,
  OPEN_KEYS,
  STUCK_KEYS,
  sumOutages,
} from "./plan.js";

const messages = text.break;

/** @type {Tool} */
export const breakTool = {
  renderControls(query) {
    if (!hasBreak(query)) return ui.createIntro(messages);
    const { broken, stuck } = messages.markers;
    const labels = {
      id: broken,
      pipe: broken,
      skip: stuck,
      open: messages.tryBackFeed,
      open_pipe: messages.tryBackFeed,
    };
    const clear = ui.createRemoveButton(messages.reset, new Query("break"));
    return createElement(
      "div",
      { className: "toolbar" },
      ui.createParamChips(query, labels),
      clear,
    );
  },

  async executeQuery(urlQuery, signal, retry) {
    if (!hasBreak(urlQuery)) return undefined;
    const requestedQuery = withSettings(urlQuery);
    const data = await loadBreak(requestedQuery, signal);
    const { query, isolation, previous, plan, locations, focus, network, savedAt } = data;
    const { drawing, counts, sources_inside: sourcesInside } = isolation;
    const request = createRequest(query);
    const change = previous && diffIsolations(previous, isolation);
    const totalOutage = { ...isolation, summary: sumOutages(isolation) };
    const alreadyOnStorage = isolation.summary.already_on_storage.customers;
    const headline = formatHeadline(isolation, plan);
    const openBoundaryValves = isolation.boundary.filter(
      (valve) => !isolation.close.includes(valve),
    );
    /** @param {"already_dry" | "already_on_storage"} group */
    const createGroupSection = (group) =>
      createAssetSection(text.groups[group], isolation[group], { count: counts[group] });
    const addedValves = change ? change.added : [];
    const stepLists = [
      plan.close.map((valve) =>
        createValveRow(
          valve,
          query,
          addedValves.includes(valve.id) && messages.new,
          createLocationDetails(locations, valve),
        ),
      ),
      plan.unsafe.map((marker) => createMarkerRow(marker, marker.description)),
      plan.keepClosed.map((marker) => createKeepClosedRow(marker, query, drawing)),
      plan.opened.map((marker) => createMarkerRow(marker, messages.thenOpen)),
    ];
    const overlay = { drawing, markers: Object.values(plan).flat(), network };
    const sheetContent = createSheetContent(data, headline);
    const [firstBreak] = plan.broken;
    const { address, name } = findLocation(locations, firstBreak) ?? {};
    const pressure = createPressurePanel({ request, query, signal, retry });
    return {
      request,
      download: pressure.simulation.then((simulation) => getDownloadRequest(simulation, request)),
      followUp: pressure.simulation.then((simulation) => ({
        ...withLowPressure(simulation, { overlay, request }),
        sheet: createCrewSheet(sheetContent, simulation),
      })),
      focus,
      overlay,
      sheet: createCrewSheet(sheetContent, { state: "pending" }),
      getChoices: (target) => getPlanChoices(plan, query, target),
      body: [
        savedAt &&
          createOfflineNotice(
            savedAt,
            query.hash !== requestedQuery.hash && text.offline.changeNotApplied,
          ),
        ui.createHeadline(headline),
        pressure.verdict,
        sourcesInside.length > 0 &&
          ui.createNotice(
            "error",
            formatSourcesWarning(sourcesInside),
            counts.boundary === 0 && createElement("p", {}, messages.importValves),
          ),
        plan.unsafe.length > 0 &&
          ui.createNotice("warning", messages.doNotOpen(plan.unsafe.map(({ id }) => id))),
        change && createChangeNotice(query, change, plan.unsafe),
        stepLists.map((rows) => rows.length > 0 && createList(rows)),
        !savedAt && createSaveActions(query, address ?? name ?? firstBreak.id),
        createOutageStats(
          totalOutage,
          alreadyOnStorage > 0 && messages.alreadyOnStorageNote(alreadyOnStorage),
        ),
        plan.backFeeds.length > 0 &&
          createSection(
            messages.backFeeds,
            { count: plan.backFeeds.length, open: true },
            createList(
              plan.backFeeds.map((marker, i) =>
                createBackFeedRow(marker, isolation.restore[i], query),
              ),
            ),
          ),

        ui.createNote(messages.addHint),
        await createCustomerPanel({ request, signal, simulation: pressure.simulation }),
        pressure.section,
        createOutageSections(totalOutage, [
          createAssetSection(messages.sourcesInsideTitle, sourcesInside),
          createAssetSection(text.groups.segment, isolation.segment.assets, {
            count: counts.segment,
          }),
          createAssetSection(text.groups.boundary, openBoundaryValves),
          createGroupSection("already_dry"),
          createGroupSection("already_on_storage"),
        ]),
      ],
    };
  },

  getChoices(query, target) {
    const isFirstBreak = !hasBreak(query);
    const next = (isFirstBreak ? new Query("break") : query).toggleParam(...toParam(target));
    if (isFirstBreak) return [{ label: text.isolate, query: next, isDefault: true }];
    const isRemoval = next.params.length < query.params.length;
    return [{ label: isRemoval ? messages.removeBreak : messages.addBreak, query: next }];
  },
};

/**
 * Returns the headline of the panel and the crew sheet: the steps, then the outage.
 * @param {Isolation} isolation
 * @param {Plan} plan
 */
function formatHeadline(isolation, { close, keepClosed, unsafe }) {
  const { already_out, already_on_storage } = isolation.summary;
  const cannotIsolate = close.length === 0 && isolation.sources_inside.length > 0;
  const steps = [
    cannotIsolate ? messages.noValves : messages.closeValves(close.length),
    keepClosed.length > 0 && messages.keepClosed(keepClosed.length),
    unsafe.length > 0 && messages.unsafe(unsafe.map(({ id }) => id)),
  ];
  const lines = [
    steps.filter(Boolean).join(" "),
    `${formatCustomersOut({ ...isolation, summary: sumOutages(isolation) })}.`,
    already_out.customers > 0 &&
      appendProperties(messages.alreadyOut(already_out.customers), already_out),
    already_on_storage.customers > 0 &&
      appendProperties(messages.alreadyOnStorage(already_on_storage.customers), already_on_storage),
  ];
  return lines.filter(Boolean).join("\n");
}

/**
 * @param {Awaited<ReturnType<typeof loadBreak>>} data
 * @param {string} headline
 * @returns {SheetContent}
 */
function createSheetContent({ plan, ...data }, headline) {
  const sourcesInside = data.isolation.sources_inside;
  const rows = [
    ...plan.close.map((marker) => ({ marker, instruction: text.sheet.close, isDefault: true })),
    ...listRestrictionRows(plan),
    ...plan.opened.map((marker) => ({ marker, instruction: messages.thenOpen })),
  ];
  return {
    ...data,
    title: text.sheet.title(plan.broken.map(({ id }) => id)),
    headline,
    note: text.incidents.sheet.notSaved,
    warnings: sourcesInside.length ? [formatSourcesWarning(sourcesInside)] : [],
    groups: [{ rows }],
    broken: plan.broken,
    stuck: plan.stuck,
    mapMarkers: rows.map(({ marker }) => marker),
  };
}

/** @param {Query} query @param {Target} target */
function toggleOpen(query, { kind, id }) {
  return query.toggleParam(kind === "pipe" ? "open_pipe" : "open", id);
}

/**
 * Returns the choices for `target` if it is a marker of `plan`.
 * @param {Plan} plan
 * @param {Query} query
 * @param {Target} target
 * @returns {Choice[] | undefined}
 */
function getPlanChoices(plan, query, target) {
  const isIn = (/** @type {Marker[]} */ markers) => includesTarget(markers, target);
  const [stuck, open] = [query.toggleParam("skip", target.id), toggleOpen(query, target)];
  if (isIn(plan.close)) return [{ label: messages.markStuck, query: stuck, isClickDefault: true }];
  if (isIn(plan.stuck))
    return [{ label: messages.unmarkStuck, query: stuck, isClickDefault: true }];
  if (isIn(plan.backFeeds))
    return [{ label: messages.tryBackFeed, query: open, isClickDefault: true }];
  if (isIn(plan.unsafe)) return [{ label: messages.leaveClosed, query: open }];
  if (isIn(plan.opened))
    return [{ label: messages.leaveClosed, query: open, isClickDefault: true }];
}

/**
 * @param {Query} query
 * @param {ReturnType<typeof diffIsolations>} change
 * @param {Marker[]} unsafe
 */
function createChangeNotice(query, { added, removed, customers }, unsafe) {
  const [key, id] = query.params[query.params.length - 1];
  const opening = OPEN_KEYS.includes(key);
  const undo = ui.createQueryButton(messages.undo, query.removeLastParam(), {
    variant: "small",
    icon: "undo",
  });
  if (opening && includesTarget(unsafe, toTarget([key, id]))) return ui.createButtonRow(undo);
  const cause = opening
    ? messages.opening
    : STUCK_KEYS.includes(key)
      ? messages.withStuck
      : messages.withBreak;
  const removedValves = removed.filter((valve) => valve !== id);
  const effects = [
    added.length
      ? (opening ? messages.closeFirst : messages.alsoClose)(added)
      : messages.noMoreValves,
    removedValves.length > MAX_LISTED_IDS
      ? messages.fewerValves(removedValves.length)
      : removedValves.length > 0 && messages.noLongerClose(removedValves),
    customers < 0 ? messages.fewerOut(-customers) : messages.moreOut(customers),
  ];
  return ui.createNotice(
    "info",
    createElement(
      "p",
      {},
      createElement("b", {}, cause(id)),
      " ",
      effects.filter(Boolean).join(" "),
    ),
    undo,
  );
}

/** @param {Marker} marker @param {string | false} [tag] @param {Child} [details] */
function createMarkerRow(marker, tag, details) {
  return createRow(
    createBadge(marker.badgeText, marker.badge),
    createElement("div", {}, createTargetButton(marker), details),
    tag && createElement("em", { className: "tag" }, tag),
  );
}

/**
 * Returns a marker row with a button that marks the valve as stuck.
 * @param {Marker} valve
 * @param {Query} query
 * @param {string | false} [tag]
 * @param {Child} [details]
 */
function createValveRow(valve, query, tag, details) {
  const row = createMarkerRow(valve, tag, details);
  const stuck = query.toggleParam("skip", valve.id);
  row.append(
    ui.createQueryButton(messages.stuck, stuck, { variant: "small", labelSuffix: valve.id }),
  );
  return row;
}

/**
 * A valve that is closed in the registry can also be marked stuck, if it leaks.
 * @param {Marker} marker
 * @param {Query} query
 * @param {Drawing} drawing
 */
function createKeepClosedRow(marker, query, drawing) {
  const { kind, id, description } = marker;
  const asset = drawing.keep_closed.assets.find((other) => other.id === id);
  const isValve = kind === "asset" && asset?.type === "Valve";
  return isValve
    ? createValveRow(marker, query, description)
    : createMarkerRow(marker, description);
}

/** @param {Marker} marker @param {BackFeed} backFeed @param {Query} query */
function createBackFeedRow(marker, { restored, also_close }, query) {
  const effect = [
    messages.restores(restored),
    also_close.length > 0 && messages.closeFirst(also_close),
  ];
  return createRow(
    createBadge(marker.badgeText, marker.badge),
    createElement(
      "div",
      {},
      createTargetButton(marker),
      createElement("small", {}, effect.filter(Boolean).join(" ")),
    ),
    ui.createQueryButton(messages.tryBackFeed, toggleOpen(query, marker), {
      variant: "small",
      labelSuffix: marker.id,
    }),
  );
}

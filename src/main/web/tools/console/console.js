// Console tool: read-only Gremlin queries.

/** @import { Asset } from "../../model/types.js" */
/** @import { Diagnostic } from "../../model/gremlin-types.js" */
/** @import { Tool } from "../tool.js" */

import { ApiError, fetchJson, MAX_ROWS } from "../../api/client.js";
import { getBoundingBox } from "../../geo/box.js";
import { text } from "../../i18n/catalog.js";
import { navigateTo, Query } from "../../model/url-state.js";
import { downloadFile } from "../../panels/downloads.js";
import { createAssetSection, createList, createRow, createSection } from "../../panels/lists.js";
import {
  createButton,
  createButtonRow,
  createDefinitionList,
  createHeadline,
  createIntro,
  createNote,
  createTaskButton,
} from "../../ui/components.js";
import { createElement } from "../../ui/dom.js";
import { createDiagnosticNotice } from "./diagnostics.js";
import { canReturnPipeIds, collectIds, formatValue } from "./results.js";

const messages = text.console;

/** Equal to the server's feature limit for a drawing. */
const MAX_HIGHLIGHTS = 3000;
const MAX_LINE_LENGTH = 400;

/** The examples contain no ids, so they work on any network. */
const EXAMPLES = {
  sources: "g.V().has('type', within('TreatmentPlant', 'Reservoir', 'Well')).limit(500)",
  poorHealth: "g.V().has('criticality', gte(4)).has('health', lt(0.5)).limit(500)",
  downstream: `g.V().has('type', 'Tank').limit(1).
  repeat(out('feeds').dedup()).emit().
  limit(2000).values('id')`,
  deadEnds: "g.V().where(bothE().count().is(1)).limit(500)",
  types: "g.V().groupCount().by('type')",
};

const PROPERTY_KEYS = {
  asset: "id, type, lng, lat, criticality, cost, health, demand_lps, status, properties, geohash",
  feeds: "pipe_id, two_way, status, length_m, diameter_mm, geometry",
};

/** The editor's unrun text, and the script in the URL when it was typed. */
let draft = { baseScript: "", script: "" };

/** @type {Tool} */
export const consoleTool = {
  renderControls(query, refresh) {
    const baseScript = query.get("gremlin") ?? "";
    if (draft.baseScript !== baseScript) draft = { baseScript, script: baseScript };
    const editor = createElement("textarea", {
      id: "gremlin",
      value: draft.script,
      placeholder: "g.V().limit(10)",
      ariaLabel: messages.title,
      rows: 5,
      spellcheck: false,
      autocapitalize: "off",
    });
    const runScript = (script = editor.value) => {
      editor.value = script;
      draft.script = script;
      if (script === query.get("gremlin")) refresh();
      else navigateTo(new Query("console").withParam("gremlin", script));
    };
    editor.oninput = () => {
      draft.script = editor.value;
    };
    editor.onkeydown = ({ key, ctrlKey, metaKey }) => {
      if (key === "Enter" && (ctrlKey || metaKey)) runScript();
    };
    const examples = Object.entries(EXAMPLES).map(([name, script]) => {
      const label = messages.examples[/** @type {keyof typeof EXAMPLES} */ (name)];
      return createButton(label, () => runScript(script), { variant: "small" });
    });
    return [
      createIntro(messages),
      editor,
      createButtonRow(
        createButton(messages.run, () => runScript(), { variant: "primary" }),
        createNote(messages.shortcut),
      ),
      createSection(messages.examplesTitle, { open: true }, createButtonRow(examples)),
      createSection(
        messages.propertiesTitle,
        {},
        createDefinitionList(Object.entries(PROPERTY_KEYS)),
      ),
    ];
  },

  async executeQuery(query, signal) {
    const script = query.get("gremlin");
    if (!script?.trim()) return undefined;
    const body = { gremlin: script };
    let response;
    try {
      response = await executeGremlin(body, signal);
    } catch (error) {
      if (!(error instanceof ApiError && error.diagnostic)) throw error;
      return { body: createDiagnosticNotice("error", error.diagnostic, script) };
    }
    const { count, result, warnings = [] } = response;
    const notices = warnings.map((warning) => createDiagnosticNotice("warning", warning, script));
    if (count === 0 && notices.length > 0) return { body: notices };
    const downloadResults = () =>
      downloadFile({ path: "gremlin", body }, "watergraph-gremlin.json");
    const found = collectIds(result);
    const ids = [...new Set(found.map(({ id }) => id))];
    const candidates = await fetchAssets(ids.slice(0, MAX_HIGHLIGHTS), signal);
    const vertexIds = new Set(found.filter(({ isVertex }) => isVertex).map(({ id }) => id));
    const unverifiedIds = candidates.map(({ id }) => id).filter((id) => !vertexIds.has(id));
    const pipeIds = new Set(
      canReturnPipeIds(script) ? await findPipeIds(unverifiedIds, signal) : [],
    );
    const assets = candidates.filter(({ id }) => !pipeIds.has(id));
    const extent = getBoundingBox(assets.map(({ lng, lat }) => [lng, lat]));
    const lines = result
      .slice(0, MAX_ROWS)
      .map((value) => createRow(createElement("code", {}, truncateLine(formatValue(value)))));
    return {
      overlay: { drawing: { returned: { count: assets.length, assets, pipes: [], extent } } },
      focus: extent,
      body: [
        createHeadline(messages.results(count, assets.length)),
        notices,
        count > 0 &&
          createButtonRow(
            createTaskButton(messages.download, downloadResults, {
              variant: "small",
              icon: "download",
            }),
          ),
        assets.length > 0 &&
          Math.max(count, ids.length) > MAX_HIGHLIGHTS &&
          createNote(messages.highlightLimit(MAX_HIGHLIGHTS)),
        pipeIds.size > 0 && createNote(messages.ambiguousIds(pipeIds.size)),
        createAssetSection(
          messages.onMap,
          assets.map(({ id }) => id),
        ),
        count > 0 && createList(lines, count),
      ],
    };
  },
};

/**
 * @param {{gremlin: string, bindings?: object}} body
 * @param {AbortSignal} signal
 * @returns {Promise<{count: number, result: any[], warnings?: Diagnostic[]}>}
 */
function executeGremlin(body, signal) {
  return fetchJson({ path: "gremlin", params: [["limit", String(MAX_HIGHLIGHTS)]], body }, signal);
}

/**
 * @param {string[]} ids
 * @param {AbortSignal} signal
 * @returns {Promise<Asset[]>}
 */
async function fetchAssets(ids, signal) {
  const gremlin = "g.V().has('asset', 'id', within(assetIds))";
  return ids.length
    ? (await executeGremlin({ gremlin, bindings: { assetIds: ids } }, signal)).result
    : [];
}

/**
 * @param {string[]} ids
 * @param {AbortSignal} signal
 * @returns {Promise<string[]>} those of `ids` that name a pipe
 */
async function findPipeIds(ids, signal) {
  const gremlin = "g.E().has('feeds', 'pipe_id', within(candidateIds)).values('pipe_id')";
  return ids.length
    ? (await executeGremlin({ gremlin, bindings: { candidateIds: ids } }, signal)).result
    : [];
}

/** @param {string} line */
function truncateLine(line) {
  return line.length > MAX_LINE_LENGTH ? `${line.slice(0, MAX_LINE_LENGTH)}…` : line;
}

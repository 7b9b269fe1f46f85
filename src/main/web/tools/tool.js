// The interface of a tool. Each tab has one, and app/tool-controller.js runs it.

/** @import { Target } from "../model/target.js" */
/** @import { Box } from "../model/types.js" */
/** @import { Choice, Query } from "../model/url-state.js" */
/** @import { ApiRequest } from "../api/client.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Overlay } from "../map/layer-renderer.js" */

/** @typedef {() => Promise<void>} Refresh executes the current query again */

/**
 * @typedef {object} Tool
 * @property {(query: Query, refresh: Refresh) => Child} renderControls the top of the panel
 * @property {(query: Query, signal: AbortSignal, refresh: Refresh) =>
 *   Promise<ToolResult | undefined>} executeQuery resolves to undefined if the query is incomplete;
 *   called again on each network change
 * @property {(query: Query, target: Target) => Choice[]} [getChoices] the actions on `target`
 * @property {(query: Query, file: File) => Promise<boolean>} [handleFile] resolves to whether
 *   it consumed the file
 */

/**
 * The renderable result of a query.
 * @typedef {object} ToolResult
 * @property {Child} body for the panel
 * @property {Overlay} [overlay] for the map
 * @property {ApiRequest} [request] repeated for downloads and for other viewports
 * @property {ApiRequest | Promise<ApiRequest>} [download] replaces `request` for downloads
 * @property {Box} [focus] the bounds to bring into view
 * @property {boolean} [followsFocus] `focus` applies whenever it changes, and even if the URL has a
 *   view, which may have been shared from a larger screen
 * @property {(target: Target) => Choice[] | undefined} [getChoices] overrides the tool's choices
 * @property {Child} [sheet] printed instead of the page
 * @property {Promise<Pick<ToolResult, "overlay" | "request" | "sheet">>} [followUp] a slower part of
 *   the result, which replaces these properties unless a newer query has started
 * @property {boolean} [pending] the result is not final, and is polled
 */

/**
 * One of several views of a tool, which delegates to it.
 * @typedef {Pick<Tool, "executeQuery"> & Partial<Tool>} View
 */

export {};

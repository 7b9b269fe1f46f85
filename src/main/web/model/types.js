// Types of the API response fields that the page reads. See docs/api.md.

/** @import { Contact } from "./customers.js" */

/** @typedef {[west: number, south: number, east: number, north: number]} Box */
/** @typedef {[lng: number, lat: number]} Position */
/** @typedef {"asset" | "pipe"} Kind */

/**
 * @typedef {{id: string, type: string, lng: number, lat: number, health?: number,
 *   closed?: boolean, wave?: number}} Asset
 * @typedef {{id: string, line: Position[], two_way?: boolean, closed?: boolean,
 *   diameter_mm?: number, wave?: number, customers?: number, risk?: number}} Pipe
 * @typedef {{bounds: Box, count: number, wave?: number, customers?: number,
 *   risk?: number}} Cell
 * @typedef {{assets: Asset[], pipes: Pipe[], cells?: Cell[], extent?: Box}} Layer
 * @typedef {Record<string, Layer & {count: number, clipped?: boolean}>} Drawing
 * @typedef {{version: number, drawing: Drawing}} DrawableResult
 * @typedef {"given" | "hydraulic" | "estimated"} Direction
 */

/**
 * @typedef {{assets: number, pipes: number, store: string, extent?: Box, direction: Direction,
 *   schematic: boolean, version: number, seeded_at: string, sync_lag_ms?: number,
 *   sync_error?: string,
 *   operations: {configured: boolean, temporary: boolean, version: number, error?: string},
 *   registry: {available: boolean, demo: boolean, importable: boolean}}} Status
 * @typedef {{kind: Kind | "location", id: string, name?: string, type?: string, lng?: number,
 *   lat?: number, address?: string, account?: string, gis_id?: string}} SearchResult
 */

/**
 * @typedef {{date?: string, kind?: string, note?: string, at?: string, user?: string,
 *   incident?: number}} HistoryEntry
 * @typedef {{name?: string, status?: string, specs?: Record<string, unknown>,
 *   problems?: string[]}} RecordDetails
 * @typedef {RecordDetails & Contact & Partial<Asset> & {criticality?: number, cost?: number,
 *   demand_lps?: number, manufacturer?: string, install_date?: string, history?: HistoryEntry[],
 *   elevation_m?: number, head_m?: number, diameter_m?: number, volume_m3?: number,
 *   level_m?: number, min_level_m?: number, max_level_m?: number}} AssetRecord
 * @typedef {RecordDetails & {id: string, from: string, to: string, two_way: boolean,
 *   length_m?: number, diameter_mm?: number, roughness?: number, material?: string}} PipeRecord
 */

/**
 * @typedef {{customers: number, properties?: number, demand_lps: number,
 *   critical: string[]}} AssetTotals
 * @typedef {DrawableResult & {count: number, waves: number[], direction: Direction}} Trace
 * @typedef {Trace & {downstream: string[], summary: AssetTotals,
 *   impact: {value: number, unpriced: number}}} Impact
 * @typedef {Trace & {upstream: string[], sources: string[]}} Upstream
 * @typedef {{precision: number, cell_count: number, cells: string[], candidates: number}} Prefilter
 * @typedef {DrawableResult & {count: number, assets: Asset[], prefilter?: Prefilter,
 *   replacement: {value: number, unpriced: number}, summary: AssetTotals}} Region
 */

/**
 * @typedef {{id: string, kind: Kind, column: string, value: string}} UnknownValue
 * @typedef {DrawableResult & {dry: string[], on_storage: string[], counts: Record<string, number>,
 *   unknown_values: UnknownValue[], sync_error?: string,
 *   summary: {out: AssetTotals, on_storage: AssetTotals}}} OutageSummary
 * @typedef {{id: string, kind: Kind, customers: number, off_storage: number}} Repair
 * @typedef {OutageSummary & {failed: {assets: string[], pipes: string[]}, restore_order?: Repair[]}} Outage
 * @typedef {{id: string, kind: Kind, restored: number, also_close: string[]}} BackFeed
 * @typedef {OutageSummary & {segment: {assets: string[], pipes: string[]}, boundary: string[],
 *   close: string[], sources_inside: string[], restore: BackFeed[],
 *   keep_closed: {id: string, kind: Kind}[], unsafe_to_open: {id: string, kind: Kind}[],
 *   open: {id: string, kind: Kind}[], already_dry: string[], already_on_storage: string[],
 *   summary: {already_out: AssetTotals, already_on_storage: AssetTotals,
 *   total_out: AssetTotals}}} Isolation
 */

/**
 * @typedef {DrawableResult & {paths: {assets: string[], pipes: string[], length_m: number}[]}} Route
 * @typedef {{id: string, lost: number, customers: number, dry_customers: number,
 *   on_storage_customers: number, lng: number, lat: number,
 *   type?: string, health?: number}} RankingEntry
 * @typedef {DrawableResult & {count: number, ranking: RankingEntry[]}} Criticality
 * @typedef {{size: number, customers: number, sources: number, example: string, extent: Box}} Component
 * @typedef {DrawableResult & {count: number, components: Component[], unfed: number}} Components
 */

/**
 * @typedef {{severity: "error" | "warning", kind: string, message: string, file?: string,
 *   line?: number, id?: string, lng?: number, lat?: number}} ImportIssue
 * @typedef {{name: string, holds: string, rows: number, crs?: string,
 *   columns?: Record<string, string>, types?: Record<string, string>}} ImportedFile
 * @typedef {{ok: boolean, assets: number, pipes: number, types: Record<string, number>,
 *   direction: Direction, schematic: boolean, extent?: Box, pieces: number, unfed: number,
 *   skipped: number, errors: number, warnings: number, files: ImportedFile[],
 *   counts: Record<string, number>, problems: ImportIssue[],
 *   merge?: Record<"added" | "updated" | "removed", {assets: number, pipes: number}>
 *     & {history: number},
 *   refresh?: RefreshSummary, replace?: ReplaceSummary}} ImportReport
 * @typedef {Record<"added" | "updated" | "removed", {assets: number, pipes: number}>
 *   & {removed_ids: {assets: string[], pipes: string[]}, history: number, hydraulics: number,
 *   status_changes: {id: string, kind: string, status: string}[],
 *   supply_changes: {id: string, supplied: boolean}[]}} RefreshSummary
 * @typedef {{count: number, ids: string[]}} IdSample
 * @typedef {{total: number, removed: IdSample, overwritten: number, opened: IdSample,
 *   closed: IdSample}} ReplaceChanges
 * @typedef {{assets: ReplaceChanges, pipes: ReplaceChanges, history_discarded: number,
 *   history_kept: number, model_discarded: boolean}} ReplaceSummary
 * @typedef {{id: string, state: "checking" | "checked" | "loading" | "loaded" | "failed",
 *   revision: number, options: Record<string, unknown>, registry: string, stale: boolean,
 *   backup?: string, progress?: string, error?: string, report?: ImportReport}} Upload
 */

export {};

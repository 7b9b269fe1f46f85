// Types of the planning response fields that the page reads. See docs/api.md.

/** @import { AssetTotals, Direction, DrawableResult, UnknownValue } from "./types.js" */

/**
 * @typedef {{code: string, message: string}} RankingNotice
 * @typedef {DrawableResult & {count: number, notices: RankingNotice[]}} Ranking
 * @typedef {{pipe: string, lng: number, lat: number, customers: number, critical: number,
 *   on_storage: number, close_count: number, risk?: number}} SegmentRow
 * @typedef {Ranking & {has_risk: boolean, ranking: SegmentRow[]}} SegmentRanking
 * @typedef {{id: string, lng: number, lat: number, added_customers: number, pipe?: string,
 *   last_operated?: string}} ValveRow
 * @typedef {Ranking & {ranking: ValveRow[]}} ValveRanking
 * @typedef {{pipe: string, asset: string, mean_customers: number, lng: number,
 *   lat: number}} ValveSite
 * @typedef {Ranking & {mean_customers: number, sites: ValveSite[]}} ValveSites
 */

/**
 * @typedef {DrawableResult & {possible: string[], normal: string[], close: string[],
 *   sources_inside: string[], polygon?: object, counts: Record<string, number>,
 *   summary: Record<"possible" | "normal" | "notice", AssetTotals>, direction: Direction,
 *   unknown_values: UnknownValue[], sync_error?: string}} Reach
 */

export {};

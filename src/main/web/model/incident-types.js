// Types of the incident endpoints. See docs/incidents.md.

/** @import { AssetTotals, Kind } from "./types.js" */

/** @typedef {{id: string, kind: Kind}} ElementId */
/** @typedef {"close" | "open" | "stuck"} ValveAction */
/** @typedef {"isolate" | "open_back_feed" | "reopen" | "close_back_feed"} Phase */

/**
 * @typedef {ElementId & {number: number, action: "close" | "open", phase: Phase,
 *   state: "pending" | "done" | "stuck" | "dropped"}} Step
 * @typedef {ElementId & {entry: number, at: string, user: string, self_declared: boolean,
 *   action: ValveAction | "void", note?: string, key?: string, voids?: number,
 *   voided: boolean}} LogEntry
 * @typedef {AssetTotals & {properties: number}} PropertyTotals
 * @typedef {{id: number, title: string, state: "planned" | "active" | "completed" | "cancelled",
 *   created_at: string, created_by: string, start?: string, end?: string, finished_at?: string,
 *   lng: number, lat: number, pending_steps: number, plan_error?: string,
 *   summary: Record<"out" | "on_storage" | "already_out", PropertyTotals>
 *     & {out_without_stuck_back_feeds?: PropertyTotals}}} IncidentSummary
 * @typedef {IncidentSummary & {ids: string[], pipes: string[], skip?: string[], steps: Step[],
 *   keep_closed: ElementId[], unsafe_to_open: ElementId[], sources_inside: string[],
 *   flush: string[], unrestored: (ElementId & {state: "closed" | "open"})[], left?: string[],
 *   finished_by?: string, conflicts: {incident: number, title: string, customers: number}[],
 *   log: LogEntry[], operations_version: number}} Incident
 */

/**
 * @typedef {ElementId & {state: "closed" | "open" | "stuck", closed?: boolean, user: string,
 *   self_declared: boolean, at: string, incident: number, missing: boolean, lng?: number,
 *   lat?: number}} FieldPosition
 * @typedef {ElementId & {name?: string, address?: string, diameter_mm?: number, lng?: number,
 *   lat?: number}} ElementLocation
 * @typedef {{id: string, properties: number, off: string, on?: string, minutes: number}} Interruption
 * @typedef {{customers: number, properties: number, property_minutes: number,
 *   properties_over_hours: Record<string, number>, count: number, interruptions: Interruption[],
 *   incidents: {id: number, title: string, planned: boolean}[]}} InterruptionReport
 */

/**
 * An operation that the server has not acknowledged.
 * @typedef {object} QueuedOperation
 * @property {string} key makes a repeated request idempotent
 * @property {number} sequence the sending order
 * @property {number} incident
 * @property {string} id
 * @property {Kind} kind
 * @property {ValveAction | "void"} action
 * @property {string} at
 * @property {string} [note]
 * @property {string} [user]
 * @property {boolean} [force]
 * @property {number} [entry] the log entry to void
 * @property {string} [voidedKey] replaces `entry` if the operation to void had no entry number yet
 * @property {{status: number, detail: string, code?: string, incidents?: number[]}} [rejection]
 */

export {};

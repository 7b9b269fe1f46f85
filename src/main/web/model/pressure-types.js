// Types of the hydraulic API fields that the page reads. Hours count from the model's time 0.

/** @import { AssetTotals, Kind } from "./types.js" */

/**
 * @typedef {"hydraulic" | "volume" | "none"} Method
 * @typedef {{kind: Kind, field: string, count: number, example?: string}} DataGap
 * @typedef {{id: string, level_m?: number, min_level_m?: number, max_level_m?: number,
 *   start_level_m?: number}} ModelTank
 * @typedef {{method: Method, start_clock_s: number, tanks: ModelTank[],
 *   limits: {max_duration_h: number}}} HydraulicModel
 * @typedef {{method: Method, missing?: DataGap[], times_h?: number[],
 *   pressure_m?: (number | null)[], min_level_m?: number, max_level_m?: number}} NormalDay
 */

/**
 * @typedef {{id: string, lowest_pressure_m: number, baseline_pressure_m: number, first_h: number,
 *   out?: boolean}} LowCustomer
 * @typedef {{id: string, lowest_level_m?: number, baseline_level_m?: number, empty_h?: number,
 *   baseline_empty_h?: number, storage_h?: number}} TankResult
 * @typedef {{id: string, min_level_m: number, max_level_m: number, level_m: number[],
 *   baseline_level_m: number[]}} TankSeries
 * @typedef {{times_h: number[], customers_out: number[], customers_low?: number[],
 *   lowest_pressure_m?: number[], baseline_pressure_m?: number[], tanks?: TankSeries[]}} PressureChart
 * @typedef {{lng: number, lat: number, count: number, pressure_m: (number | null)[]}} PressurePoint
 * @typedef {{times_h: number[], count: number, points: PressurePoint[]}} PressureMap
 */

/**
 * If `error` is set, only `method` is present.
 * @typedef {{method: Method, error?: {detail: string}, min_pressure_m: number,
 *   missing?: DataGap[], estimated?: DataGap[], low_count?: number, low?: LowCustomer[],
 *   summary?: AssetTotals, connected?: AssetTotals,
 *   tanks?: TankResult[], unserved_m3?: number,
 *   baseline_unserved_m3?: number, chart?: PressureChart, map?: PressureMap}} Pressure
 */

export {};

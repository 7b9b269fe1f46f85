// One SVG path per asset type, centered on the origin, with a radius of at most 10 units.

const VALVE_PATH = "M-8-5.5 8 5.5V-5.5L-8 5.5Z";

const SYMBOL_PATHS = new Map(
  Object.entries({
    TreatmentPlant: "M-9 8V-3l5-3.5V-3l5-3.5V-3h3v-6h5V8Z",
    Reservoir: "M-10-6H10L6 7H-6Z",
    Well: "M-8-7H8L0 9Z",
    Tank: "M-7-5a7 3 0 0 1 14 0V5a7 3 0 0 1-14 0ZM-7-5a7 3 0 0 0 14 0",
    Pump: "M0-7H9.5v5H6.7A7 7 0 1 1 0-7Z",
    Valve: VALVE_PATH,
    ControlValve: `${VALVE_PATH}M0 0V-6M-3.5-6a3.5 3.5 0 0 1 7 0Z`,
    Hydrant: "M-2.3-6.5h4.6v4.2h4.2v4.6H2.3v4.2h-4.6V2.3h-4.2v-4.6h4.2Z",
    ServiceConnection: "M-6 6V-1L0-7 6-1V6Z",
    Junction: "M-4.5 0a4.5 4.5 0 1 0 9 0 4.5 4.5 0 1 0-9 0Z",
  }),
);

const DEFAULT_PATH = "M0-7 7 0 0 7-7 0Z";

/** Drawn over the symbol of a closed asset. */
export const CLOSED_PATH = "M-7 9 7-9";

export const ASSET_TYPES = [...SYMBOL_PATHS.keys()];

const FACILITY_TYPES = new Set(["TreatmentPlant", "Reservoir", "Well", "Tank", "Pump"]);

/** @param {string} type */
export function getSymbolPath(type) {
  return SYMBOL_PATHS.get(type) ?? DEFAULT_PATH;
}

/**
 * Returns whether `type` is a source, tank or pump, which stay prominent at low zoom.
 * @param {string} type
 */
export function isFacility(type) {
  return FACILITY_TYPES.has(type);
}

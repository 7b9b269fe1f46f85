/** @param {string} text */
const parseList = (text) =>
  text
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);

/**
 * Parses `a=b, c=d`. An incomplete pair keeps its key, so that the server rejects it.
 * @param {string} text
 */
const parsePairs = (text) =>
  Object.fromEntries(
    parseList(text).map((pair) => {
      const [key, ...value] = pair.split("=");
      return [key.trim(), value.join("=").trim()];
    }),
  );

/** @type {Record<string, (text: string) => unknown>} */
const PARSERS = {
  snap: Number,
  sources: parseList,
  columns: parsePairs,
  types: parsePairs,
  units: parsePairs,
  skip_bad_rows: Boolean,
  merge: Boolean,
  refresh: Boolean,
};

/**
 * Converts field values to API import options. Blank fields are omitted, so defaults apply.
 * @param {Record<string, string>} fieldValues
 */
export function parseOptions(fieldValues) {
  const filled = Object.entries(fieldValues).filter(([, text]) => text.trim());
  return Object.fromEntries(
    filled.map(([name, text]) => [name, (PARSERS[name] ?? String)(text.trim())]),
  );
}

/**
 * The inverse of {@link parseOptions}: returns the field value of each option.
 * @param {Record<string, unknown>} options
 * @returns {Record<string, string>}
 */
export function formatOptions(options) {
  return Object.fromEntries(
    Object.entries(options).map(([name, value]) => [name, formatValue(value)]),
  );
}

/**
 * Returns whether two sets of field values give the same options, in any order.
 * @param {Record<string, string>} first
 * @param {Record<string, string>} second
 */
export function haveSameOptions(first, second) {
  /** @param {Record<string, string>} fields */
  const serializeFields = (fields) =>
    JSON.stringify(Object.entries(parseOptions(fields)).sort(([a], [b]) => a.localeCompare(b)));
  return serializeFields(first) === serializeFields(second);
}

/** @param {unknown} value */
function formatValue(value) {
  if (typeof value === "boolean") return value ? "on" : "";
  if (Array.isArray(value)) return value.join(", ");
  if (typeof value !== "object") return String(value);
  return Object.entries(value ?? {})
    .map((pair) => pair.join("="))
    .join(", ");
}

/**
 * Returns every candidate asset id in `value`, at any depth: vertices, edge endpoints, the `id` of
 * a map, and strings. The caller verifies them against the graph.
 * @param {unknown} value
 * @returns {{id: string, isVertex: boolean}[]} `isVertex` is false for a plain string
 */
export function collectIds(value, isVertex = false) {
  if (typeof value === "string") return [{ id: value, isVertex }];
  if (typeof value !== "object" || value === null) return [];
  const label = "label" in value && value.label;
  if (label === "feeds") {
    return "from" in value && "to" in value ? collectIds([value.from, value.to], true) : [];
  }
  if ("id" in value) return collectIds(value.id, label === "asset");
  return Object.values(value).flatMap((field) => collectIds(field, isVertex));
}

const EDGE_STEP = /\b(E|outE|inE|bothE|toE)\s*\(/;

/** Matches the `id` step or token, `pipe_id`, or a step that reads all properties; not `'id'`. */
const EDGE_ID_READ =
  /(?<!['"])\bid\b|pipe_id|elementMap|\b(values|valueMap|properties|propertyMap)\s*\(\s*[^'"\s]|WithOptions|tokens/;

/**
 * Returns whether a string in the result of `script` can be a pipe id. May give false positives.
 * @param {string} script
 */
export function canReturnPipeIds(script) {
  return EDGE_STEP.test(script) && EDGE_ID_READ.test(script);
}

/**
 * Formats `value` like JSON, without quotes and with spaces that allow line wrapping.
 * @param {unknown} value
 * @returns {string}
 */
export function formatValue(value) {
  if (Array.isArray(value)) return `[${value.map(formatValue).join(", ")}]`;
  if (typeof value !== "object" || value === null) return String(value);
  const fields = Object.entries(value).map(([key, field]) => `${key}:\u00a0${formatValue(field)}`);
  return `{${fields.join(", ")}}`;
}

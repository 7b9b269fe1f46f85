/**
 * A mistake in a query. `line` and `column` start at 1, and are 0 if the position is unknown.
 * @typedef {object} Diagnostic
 * @property {string} code
 * @property {string} token
 * @property {string | null} [suggestion]
 * @property {number} line
 * @property {number} column
 */

export {};

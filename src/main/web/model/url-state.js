/** @import { Target } from "./target.js" */

/**
 * The immutable query in the URL fragment, such as `#break?pipe=L-5&skip=V-2`. Parameters keep
 * their insertion order, so undo works from the URL alone.
 */
export class Query {
  /**
   * @param {string} tool
   * @param {string[][]} params key-value pairs
   */
  constructor(tool, params = []) {
    this.tool = tool;
    this.params = params;
  }

  /** @param {string} hash */
  static parse(hash) {
    const [tool, ...queryString] = hash.replace(/^#/, "").split("?");
    return new Query(tool, [...new URLSearchParams(queryString.join("?"))]);
  }

  get hash() {
    const queryString = String(new URLSearchParams(this.params)).replaceAll("%2C", ",");
    return queryString ? `#${this.tool}?${queryString}` : `#${this.tool}`;
  }

  /** @param {string} key */
  get(key) {
    return this.getAll(key).at(0);
  }

  /** @param {string} key */
  getAll(key) {
    return this.filterParams(key).map(([, value]) => value);
  }

  /**
   * Returns the parameters with any of `keys`, in order.
   * @param {...string} keys
   */
  filterParams(...keys) {
    return this.params.filter(([key]) => keys.includes(key));
  }

  /**
   * Returns a copy with the values of `key` replaced, or removed if `values` is empty.
   * @param {string} key
   * @param {...string} values
   */
  withParam(key, ...values) {
    const others = this.params.filter(([k]) => k !== key);
    return new Query(this.tool, [...others, ...values.map((value) => [key, value])]);
  }

  /**
   * Returns a copy with the parameter appended, or removed if it is present.
   * @param {string} key
   * @param {string} value
   */
  toggleParam(key, value) {
    const others = this.params.filter(([k, v]) => k !== key || v !== value);
    const isPresent = others.length < this.params.length;
    return new Query(this.tool, isPresent ? others : [...others, [key, value]]);
  }

  removeLastParam() {
    return new Query(this.tool, this.params.slice(0, -1));
  }
}

/**
 * An action on a target, as the query that it navigates to.
 * @typedef {object} Choice
 * @property {string} label
 * @property {Query} query
 * @property {boolean} [isDefault] applied without a menu, on a map click or a search selection
 * @property {boolean} [isClickDefault] likewise, but only on a click: a search must not edit a plan
 */

/**
 * Returns the parameter that identifies `target` in the API and in the URL.
 * @param {Target} target
 * @returns {[key: string, id: string]}
 */
export function toParam({ kind, id }) {
  return [kind === "pipe" ? "pipe" : "id", id];
}

/**
 * Returns the target that `param` identifies.
 * @param {string[]} param
 * @returns {Target}
 */
export function toTarget([key, id]) {
  return { kind: key.endsWith("pipe") ? "pipe" : "asset", id };
}

/**
 * Returns a query of `tool` for `target`.
 * @param {string} tool
 * @param {Target} target
 */
export function createTargetQuery(tool, target) {
  return new Query(tool, [toParam(target)]);
}

/** @param {Query} query */
export function navigateTo(query) {
  location.hash = query.hash;
}

// DOM construction. Strings become text nodes and are never parsed as HTML.

/** @typedef {Node | string | false | 0 | undefined | Children} Child */
/** @typedef {Child[]} Children */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function createElement(tag, properties = {}, ...children) {
  return setChildren(Object.assign(document.createElement(tag), properties), children);
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...Child} children
 */
export function createSvgElement(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return setChildren(element, children);
}

/**
 * Replaces an element's children.
 * @template {Element} E
 * @param {E} element
 * @param {...Child} children
 */
export function setChildren(element, ...children) {
  element.replaceChildren(...flattenChildren(children));
  return element;
}

/**
 * Replaces an element's children, preserving the focus and the state of each `<details>`. Elements
 * are matched by `id`.
 * @param {HTMLElement} element
 * @param {...Child} children
 */
export function updateChildren(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement;
  const open = new Map([...element.querySelectorAll("details")].map((d) => [d.id, d.open]));
  setChildren(element, children);
  for (const details of element.querySelectorAll("details")) {
    details.open = open.get(details.id) ?? details.open;
  }
  if (focused) (document.getElementById(focused.id) ?? element).focus({ preventScroll: true });
}

/**
 * Returns an element that is known to exist.
 * @param {string} id
 */
export function getElement(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {Child} child
 * @returns {(Node | string)[]}
 */
function flattenChildren(child) {
  if (Array.isArray(child)) return child.flatMap(flattenChildren);
  return child ? [child] : [];
}

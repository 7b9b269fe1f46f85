// Affected customers, and the values derived from their contact details.

/**
 * @typedef {{address?: string, account?: string, phone?: string, properties?: number}} Contact
 * @typedef {Contact & {id: string, reason: string, critical: boolean, name?: string}} Customer
 * @typedef {{count: number, properties: number, customers: Customer[]}} CustomerList
 */

/** Digits with the usual separators. A slash, a comma or a letter ends the number. */
const PHONE_PATTERN = /\+?\(?\d[\d\s().-]{3,}\d/g;

/** E.164 allows no more. */
const MAX_PHONE_DIGITS = 15;

const LEADING_NUMBER_PATTERN = /^#?\d+[a-z]?(?:[/-]\d+[a-z]?)?\s+(?=\S)/i;

/** Without a marker such as "#", two words must remain, so that "Calle 5" keeps its number. */
const TRAILING_NUMBER_PATTERN = /(?:\s+(?:#|n[oº°]\.?)\s*|(?<=\S\s+\S+)\s+)\d+[a-z]?$/i;

/**
 * Splits a phone field, which may hold several numbers and notes, into parts. Each dialable number
 * has a `tel:` URL.
 * @param {string} phone
 * @returns {{label: string, url?: string}[]}
 */
export function parsePhone(phone) {
  const parts = [];
  let offset = 0;
  for (const { 0: label, index } of phone.matchAll(PHONE_PATTERN)) {
    // In "+44 (0)20", the trunk prefix is not dialed.
    const number = label.replace(/^(\+\d+\s*)\(0\)/, "$1").replace(/[^\d+]/g, "");
    if (number.replace("+", "").length > MAX_PHONE_DIGITS) continue;
    parts.push({ label: phone.slice(offset, index) }, { label, url: `tel:${number}` });
    offset = index + label.length;
  }
  return [...parts, { label: phone.slice(offset) }].filter(({ label }) => label);
}

/**
 * Returns the distinct streets of `customers`, without house numbers, the most frequent first.
 * @param {Contact[]} customers
 */
export function listStreets(customers) {
  const streets = customers.map(({ address = "" }) => extractStreet(address)).filter(Boolean);
  return [...Map.groupBy(streets, (street) => street.toLowerCase()).values()]
    .toSorted((a, b) => b.length - a.length)
    .map(([street]) => street);
}

/** @param {string} address */
function extractStreet(address) {
  const parts = address
    .split(/[,\n]/)
    .map((part) => part.trim())
    .filter((part) => /\p{L}{2}/u.test(part));
  const numbered = parts.find((part) => LEADING_NUMBER_PATTERN.test(part));
  return numbered
    ? numbered.replace(LEADING_NUMBER_PATTERN, "")
    : (parts[0] ?? "").replace(TRAILING_NUMBER_PATTERN, "");
}

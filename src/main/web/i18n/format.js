// Language selection, and locale-specific formatting.

const LANGUAGES = /** @type {const} */ (["en", "es"]);

/** In order of precedence: the `lang` parameter, the stored preference, the browser's languages. */
export const language =
  [
    new URLSearchParams(globalThis.location?.search).get("lang"),
    globalThis.window?.localStorage.getItem("language"),
    ...navigator.languages,
  ]
    .map((tag) => LANGUAGES.find((supported) => tag?.startsWith(supported)))
    .find(Boolean) ?? "en";

const locale = navigator.languages.find((tag) => tag.startsWith(language)) ?? `${language}-US`;

/** @param {Intl.NumberFormatOptions} options */
const createFormatter = (options) => new Intl.NumberFormat(locale, options).format;

export const formatNumber = createFormatter({ maximumFractionDigits: 1 });
export const formatPercent = createFormatter({ style: "percent" });
export const formatDollars = createFormatter({
  style: "currency",
  currency: "USD",
  maximumFractionDigits: 0,
});

export const formatCoefficient = createFormatter({ maximumSignificantDigits: 4 });

const formatSmallNumber = createFormatter({ maximumSignificantDigits: 2 });

/** @param {number} litersPerSecond */
export function formatFlow(litersPerSecond) {
  return `${(Math.abs(litersPerSecond) < 1 ? formatSmallNumber : formatNumber)(litersPerSecond)}\u00a0L/s`;
}

/** @param {number} meters */
export function formatDistance(meters) {
  return meters < 1000 ? `${formatNumber(meters)} m` : `${formatNumber(meters / 1000)} km`;
}

/**
 * Formats latitude first, as navigation apps expect.
 * @param {number[]} lngLat
 */
export function formatPosition([lng, lat]) {
  return `${lat.toFixed(6)}, ${lng.toFixed(6)}`;
}

/** @param {Date} date */
export function formatDateTime(date) {
  return date.toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
}

/** @param {Date} date */
export function formatTime(date) {
  return date.toLocaleTimeString(locale, { timeStyle: "short" });
}

/** @param {Date} start @param {Date} end */
export function formatDateTimeRange(start, end) {
  return new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" }).formatRange(
    start,
    end,
  );
}

const listFormat = new Intl.ListFormat(locale);

/**
 * Compiles a message template. `{0}` is the first argument: a string unchanged, a number formatted,
 * an array joined. `{0|# pipe|# pipes}` selects a plural form by the argument's count, which
 * replaces `#`; with three forms, the first is for zero.
 * @param {string} template
 * @returns {(...values: (string | number | string[])[]) => string}
 */
export function compileMessage(template) {
  return (...values) =>
    template.replace(/\{(\d)(?:\|([^}]*))?\}/g, (_, index, pluralForms) => {
      const value = values[index];
      if (typeof value === "string") return value;
      if (!pluralForms)
        return Array.isArray(value) ? listFormat.format(value) : formatNumber(value);
      const count = Array.isArray(value) ? value.length : value;
      const forms = pluralForms.split("|");
      const form = count === 1 ? -2 : count === 0 && forms.length === 3 ? 0 : -1;
      return forms.at(form).replace("#", formatNumber(count));
    });
}

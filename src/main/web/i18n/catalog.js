import { en } from "./en/index.js";
import { es } from "./es/index.js";
import { language } from "./format.js";

/** The message catalog of the active language. */
export const text = { en, es }[language];

const TYPE_NAMES = new Map(Object.entries(text.types));

/**
 * Returns the localized name of `type`. Custom types are returned unchanged.
 * @param {string} type
 */
export function getTypeName(type) {
  return TYPE_NAMES.get(type) ?? type;
}

/** Reloads the page in the other language. The URL preserves all other state. */
export function switchLanguage() {
  const other = language === "en" ? "es" : "en";
  localStorage.setItem("language", other);
  const url = new URL(location.href);
  url.searchParams.set("lang", other);
  location.replace(url);
}

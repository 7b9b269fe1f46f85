/** @import { Diagnostic } from "../../model/gremlin-types.js" */

import { text } from "../../i18n/catalog.js";
import { createNotice } from "../../ui/components.js";
import { createElement } from "../../ui/dom.js";

const messages = text.console;
const CONTEXT_LENGTH = 20;

/**
 * Returns the translated explanation of `diagnostic`, with its position marked in `script`.
 * @param {"warning" | "error"} severity
 * @param {Diagnostic} diagnostic
 * @param {string} script
 */
export function createDiagnosticNotice(severity, diagnostic, script) {
  const { code, token, suggestion, line, column } = diagnostic;
  // The server counts columns in code points.
  const characters = [...(script.split("\n")[line - 1] ?? "")];
  const excerpt = createElement(
    "code",
    {},
    characters.slice(Math.max(0, column - 1 - CONTEXT_LENGTH), column - 1).join(""),
    createElement("mark", {}, characters[column - 1]),
    characters.slice(column, column + CONTEXT_LENGTH).join(""),
  );
  return createNotice(
    severity,
    line > 0 && createElement("b", {}, messages.position(line, column)),
    createElement(
      "p",
      {},
      messages.diagnostics[/** @type {keyof typeof messages.diagnostics} */ (code)](token),
      suggestion ? ` ${messages.suggestion(suggestion)}` : "",
    ),
    line > 0 && excerpt,
  );
}

/** @import { Query } from "../model/url-state.js" */
/** @import { Shape } from "../geo/shape.js" */

import { parseShape, withShape } from "../geo/shape.js";
import { text } from "../i18n/catalog.js";
import { getViewShape, toggleDrawing } from "../map/shape-editor.js";
import { navigateTo } from "../model/url-state.js";
import { createButton, createButtonRow, createRemoveButton } from "../ui/components.js";
import { createElement } from "../ui/dom.js";

/**
 * Returns the buttons that draw or clear the shape of `query`.
 * @param {Query} query
 * @param {Shape["kind"][]} kinds
 */
export function createShapeControls(query, kinds) {
  const drawButtons = kinds.map((kind) => {
    const drawButton = createButton(text.shapes[kind], () => toggleDrawing(kind), { icon: kind });
    drawButton.dataset.draws = kind;
    return drawButton;
  });
  const view = createButton(text.shapes.view, () => navigateTo(withShape(query, getViewShape())), {
    icon: "fit",
  });
  const clear = parseShape(query) && createRemoveButton(text.shapes.clear, withShape(query));
  const hints = kinds.map((kind) =>
    createElement("p", { className: `note draw-hint ${kind}` }, text.shapes.hints[kind]),
  );
  return [
    createElement("div", { className: "toolbar" }, createButtonRow(drawButtons, view), clear),
    hints,
  ];
}

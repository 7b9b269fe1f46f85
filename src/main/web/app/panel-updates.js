// Keeps a live update of the panel from losing a click, or moving a button under the pointer.

import { sleep } from "../api/timers.js";
import { getElement } from "../ui/dom.js";

const MAX_PRESS_MS = 1000;

/** @type {Promise<unknown> | undefined} */
let pointerRelease;

export function trackPanelPresses() {
  getElement("result").addEventListener("pointerdown", () => {
    const released = new Promise((resolve) => {
      for (const type of ["click", "pointercancel"])
        addEventListener(type, () => setTimeout(resolve), { once: true, capture: true });
    });
    pointerRelease = Promise.race([released, sleep(MAX_PRESS_MS)]);
  });
}

/** A click fires only if its element is not replaced between the press and the release. */
export function waitForPointerRelease() {
  return pointerRelease;
}

/**
 * Runs `update`, then scrolls the first visible card back to its earlier position. The browser's
 * own scroll anchoring is lost when the nodes are replaced.
 * @param {() => void} update
 */
export function preserveScrollAnchor(update) {
  const panel = getElement("panel-body");
  const getTop = (/** @type {Element} */ element) => element.getBoundingClientRect().top;
  const anchor = [...panel.querySelectorAll("details[open] .card[id]")].find(
    (card) => getTop(card) >= getTop(panel),
  );
  const previousTop = anchor && panel.scrollTop > 0 ? getTop(anchor) : undefined;
  update();
  const replacement = anchor && panel.querySelector(`details[open] #${CSS.escape(anchor.id)}`);
  if (replacement && previousTop !== undefined)
    panel.scrollTop += getTop(replacement) - previousTop;
}

import { text } from "../../i18n/catalog.js";
import { animateWaves } from "../../map/map-controller.js";
import { createButton } from "../../ui/components.js";
import { createElement, createSvgElement } from "../../ui/dom.js";
import { getWaveColor } from "../../ui/palette.js";

const MAX_BARS = 60;

/**
 * Returns a bar chart of the asset count per wave, in the map's colors.
 * @param {number[]} waves
 */
export function createWaveChart(waves) {
  const wavesPerBar = Math.ceil(waves.length / MAX_BARS);
  const bars = Array.from({ length: Math.ceil(waves.length / wavesPerBar) }, (_, i) =>
    waves.slice(i * wavesPerBar, (i + 1) * wavesPerBar).reduce((sum, count) => sum + count),
  );
  const maxCount = Math.max(...bars);
  const rectangles = bars.map((count, x) => {
    const height = Math.max(count / maxCount, 0.04);
    const fill = getWaveColor(x * wavesPerBar + 1, waves.length);
    const title = createSvgElement("title", {}, text.assets(count));
    return createSvgElement("rect", { x, y: 1 - height, width: 0.86, height, fill }, title);
  });
  const viewBox = `0 0 ${Math.max(bars.length, 8)} 1`;
  return createElement(
    "figure",
    { className: "wave-chart" },
    createSvgElement(
      "svg",
      { viewBox, preserveAspectRatio: "none", "aria-hidden": "true" },
      rectangles,
    ),
    createElement(
      "figcaption",
      {},
      text.explore.waves(waves.length),
      createButton(text.explore.replay, animateWaves, { variant: "borderless" }),
    ),
  );
}

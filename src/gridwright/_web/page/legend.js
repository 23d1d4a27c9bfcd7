// The words around the map: the answer, the legend and the cursor's place.

import { byId, chip, element, setText } from "./dom.js";
import { INK, colourOf, drawSymbol, fill, sprite, stroke, trace } from "./inks.js";
import { style } from "./setup.js";
import { fittingScene, state, watch } from "./state.js";
import { say, told } from "./words.js";

function drawSwatch(context, ink) {
  if (ink in style.symbols) return drawSymbol(context, ink);
  if (ink === INK.route || ink === INK.wire) {
    trace(context, [
      [-0.4, 0],
      [0.4, 0],
    ]);
    return stroke(context, ink, style.lineWidth);
  }
  context.rect(-0.47, -0.47, 0.94, 0.94);
  fill(context, ink);
  stroke(context, INK.grid, 0.07);
}

function key([ink, meaning]) {
  return element(
    "li",
    {},
    sprite(20, 14, (context) => drawSwatch(context, ink)),
    told(meaning),
  );
}

function scaleBar(title, scale) {
  const steps = scale.map(([ink, textInk, label]) => chip(label, colourOf(ink), colourOf(textInk)));
  return element("li", { className: "scale" }, element("span", {}, told(title)), ...steps);
}

let shownLegend;

function showAnswer() {
  const { caption, legend = [], scaleTitle, scale = [], notes = [] } = fittingScene() ?? {};
  setText(byId("caption"), caption ? told(caption) : "");
  const wanted = JSON.stringify([legend, scaleTitle, scale, notes, state.theme, state.lang]);
  if (wanted === shownLegend) return;
  shownLegend = wanted;
  byId("legend").replaceChildren(
    ...(scale.length ? [scaleBar(scaleTitle, scale)] : []),
    ...legend.map(key),
    ...notes.map((note) => element("li", { className: "note" }, told(note))),
  );
}

export function startLegend() {
  watch(["work", "answer", "theme", "lang"], showAnswer);
  watch(["cursor", "lang"], () => {
    byId("place").textContent = state.cursor ? say("place", state.cursor) : "";
  });
}

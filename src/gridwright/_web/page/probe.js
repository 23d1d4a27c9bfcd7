// Pointing at a wall shows the regions that breaking it would join, and their sum under the map.

import { ask, bytesOf } from "./api.js";
import { CELL, isWall } from "./board.js";
import { byId, chip, element } from "./dom.js";
import { PART_COLOURS } from "./ground.js";
import { INK, colourOf } from "./inks.js";
import { newestOnly } from "./newest.js";
import { boardOf, state, update, watch } from "./state.js";
import { told } from "./words.js";

const box = byId("probe");

/** Whether pointing at a cell asks what breaking it would do. */
export function pointsAtWall(cursor = state.cursor) {
  if (state.work.problem !== "walls" || !cursor || !boardOf().holds(cursor)) return false;
  const cell = boardOf().at(cursor);
  return isWall(cell) || cell === CELL.core;
}

async function request(signal) {
  const { work, cursor } = state;
  const found = pointsAtWall() ? await (await ask("probe", work, cursor, signal)).json() : null;
  return { work, cursor, probe: found && { ...found, parts: bytesOf(found.parts) } };
}

/** The regions' sizes in their colours, then the broken cells. The smallest share one term. */
function terms({ regions, opened }) {
  const sizes = regions.slice(0, PART_COLOURS.length - 1);
  const others = regions.slice(sizes.length).reduce((sum, size) => sum + size, 0);
  return [
    ...(others ? [...sizes, others] : sizes).map((size, index) =>
      chip(size.toLocaleString("en"), PART_COLOURS[index], colourOf(INK.black)),
    ),
    chip(opened, colourOf(INK.wall), colourOf(INK.white)),
  ];
}

function showProbe() {
  const { probe } = state;
  box.hidden = !probe;
  if (!probe) return;
  const sum = terms(probe).flatMap((term, index) => (index ? [" + ", term] : [term]));
  box.replaceChildren(
    element("p", { className: "sum" }, ...sum, ` = ${probe.size.toLocaleString("en")}`),
    element("p", {}, told(probe.effect)),
  );
}

export function startProbe() {
  const follow = newestOnly({
    request,
    succeed({ work, cursor, probe }) {
      if (work === state.work && cursor === state.cursor) update({ probe });
    },
    fail() {}, // The same question fails for the answer too, which says why.
  });
  watch(["work"], () => update({ probe: null }));
  watch(["work", "cursor"], () => {
    // From one wall to the next, the last probe stays until the new one comes: nothing flickers.
    if (!pointsAtWall()) update({ probe: null });
    follow();
  });
  watch(["probe", "lang", "theme"], showProbe);
}

// The mouse, pen and fingers on the map.

import { byId } from "./dom.js";
import { startStroke, undo } from "./editing.js";
import { pointsAtWall } from "./probe.js";
import { boardOf, state, update, watch } from "./state.js";
import { cellAt, pan, zoom } from "./view.js";

const ZOOM_PER_WHEEL_PIXEL = 1.002;
const PIXELS_PER_WHEEL_LINE = 30;

const canvas = byId("map");
const pressed = new Map(); // Where each pointer that is down was last.
let stroke = null;
let workBeforeStroke;

const pointOf = (event) => ({ x: event.offsetX, y: event.offsetY });
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y) || 1;

function pointAt(point) {
  const cell = cellAt(point);
  if (cell.row === state.cursor?.row && cell.col === state.cursor?.col) return;
  update({ cursor: boardOf().holds(cell) ? cell : null });
}

/** A stroke that paints nothing until it has left its first cell. */
function strokeOnceMoved(first) {
  let begun = null;
  return (cell) => {
    if (!begun && cell.row === first.row && cell.col === first.col) return;
    update({ cursor: null });
    (begun ??= startStroke(first))(cell);
  };
}

function press(event) {
  const point = pointOf(event);
  canvas.setPointerCapture(event.pointerId);
  pressed.set(event.pointerId, point);
  if (stroke && state.work !== workBeforeStroke) undo(); // That was the first finger of a pinch.
  workBeforeStroke = state.work;
  const paints = event.button === 0 && pressed.size === 1 && state.brush !== "pan";
  // A finger cannot hover, so its tap on a wall asks about the wall, and must not erase it.
  const asks = event.pointerType !== "mouse" && state.brush === "wall" && pointsAtWall(cellAt(point));
  stroke = paints ? (asks ? strokeOnceMoved : startStroke)(cellAt(point)) : null;
  if (paints && !asks) update({ cursor: null });
  else pointAt(point);
}

function move(event) {
  const [point, last] = [pointOf(event), pressed.get(event.pointerId)];
  if (!last) return pointAt(point);
  pressed.set(event.pointerId, point);
  if (stroke) return stroke(cellAt(point));
  const otherFinger = [...pressed.values()].find((other) => other !== point);
  if (otherFinger) zoom(distance(point, otherFinger) / distance(last, otherFinger), otherFinger);
  else pan(point.x - last.x, point.y - last.y);
}

function release(event) {
  pressed.delete(event.pointerId);
  stroke = null;
}

function leave(event) {
  if (event.pointerType !== "touch") update({ cursor: null }); // A finger cannot hover.
}

function wheel(event) {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode ? PIXELS_PER_WHEEL_LINE : 1);
  zoom(ZOOM_PER_WHEEL_PIXEL ** -pixels, pointOf(event));
}

export function startPointer() {
  canvas.addEventListener("pointerdown", press);
  canvas.addEventListener("pointermove", move);
  canvas.addEventListener("lostpointercapture", release);
  canvas.addEventListener("pointerleave", leave);
  canvas.addEventListener("wheel", wheel, { passive: false });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  watch(["brush"], () => canvas.classList.toggle("panning", state.brush === "pan"));
}
